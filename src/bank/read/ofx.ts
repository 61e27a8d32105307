// OFX, QFX and QBO. Version 1 leaves its leaf tags open, so it is not XML; both versions close their aggregates.
import type { StatementLine } from "../../domain/bank.ts";
import { isoDate } from "../../domain/dates.ts";
import { Failure } from "../../domain/failure.ts";
import { isAmount, minorUnits, multiply, sum } from "../../domain/money.ts";
import { tidy } from "../../tables/text.ts";
import { joinTexts } from "./text.ts";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " };

function leaf(block: string, tag: string): string {
  const [, wrapped, plain = ""] =
    new RegExp(`<${tag}>\\s*(?:<!\\[CDATA\\[(.*?)\\]\\]>|([^<]*))`, "is").exec(block) ?? [];
  const entity = (whole: string, name: string) =>
    ENTITIES[name] ?? (name.startsWith("#") ? String.fromCharCode(Number(`0${name.slice(1)}`)) : whole);
  return tidy(wrapped ?? plain.replace(/&(#?\w+);/g, entity));
}

const decimal = (text: string) =>
  text
    .replace(",", ".")
    .replace(/^\+/, "")
    .replace(/^(-?)\./, "$10.");

function lineOf(block: string, account: string, currency: string | null): StatementLine {
  const [posted, written] = [leaf(block, "DTPOSTED"), decimal(leaf(block, "TRNAMT"))];
  const date = isoDate(Number(posted.slice(0, 4)), Number(posted.slice(4, 6)), Number(posted.slice(6, 8)));
  if (!date || !isAmount(written)) {
    throw new Failure("statementRow", `The transaction "${leaf(block, "FITID")}" has no readable date and amount.`);
  }
  // Under CURRENCY the amount is still foreign, and its rate gives the account's.
  const rate = decimal(leaf(block, "CURRATE"));
  const isForeign = /<CURRENCY>/i.test(block) && isAmount(rate) && leaf(block, "CURSYM") !== currency;
  const [payee, memo] = [leaf(block, "NAME"), leaf(block, "MEMO")];
  return {
    date,
    amount: isForeign ? multiply(written, rate, minorUnits(currency ?? undefined)) : sum([written]),
    currency,
    account,
    payee: payee || memo,
    text: joinTexts([payee, memo]),
    reference: leaf(block, "FITID") || null,
    originalAmount: isForeign ? written.replace("-", "") : null,
    originalCurrency: isForeign ? leaf(block, "CURSYM") : null,
  };
}

export function readOfx(text: string): { lines: StatementLine[]; unbooked: number } {
  if (!/<\/OFX>/i.test(text)) throw new Failure("statementDamaged", "The OFX file is cut short. Download it again.");
  const statements = text.split(/<(?:CC)?STMTRS>/i).slice(1);
  if (statements.length === 0) throw new Failure("statementEmpty", "The OFX file holds no bank or card statement.");
  const lines = statements.flatMap((statement) => {
    const [head = "", ...blocks] = statement.split(/<STMTTRN>/i);
    const [account, currency] = [leaf(head, "ACCTID"), leaf(head, "CURDEF").toUpperCase() || null];
    return blocks.map((block) => lineOf(block.split(/<\/(?:STMTTRN|BANKTRANLIST)>/i)[0] ?? "", account, currency));
  });
  return { lines, unbooked: text.match(/<STMTTRNP>/gi)?.length ?? 0 };
}
