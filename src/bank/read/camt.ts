// ISO 20022 statements (CAMT.053) and account reports (CAMT.052), in any version.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import type { StatementLine } from "../../domain/bank.ts";
import { isDate } from "../../domain/dates.ts";
import { Failure } from "../../domain/failure.ts";
import { equal, isAmount, negate, sum } from "../../domain/money.ts";
import { tidy } from "../../tables/text.ts";
import { joinTexts } from "./text.ts";

/** Every element at the end of a path such as `NtryDtls/TxDtls`. */
function all(node: unknown, path: string): unknown[] {
  const step = (nodes: unknown[], name: string) => nodes.flatMap((each) => Object(each)[name] ?? []);
  return path.split("/").reduce(step, [node]);
}

const textOf = (node: unknown) => tidy(typeof node === "string" ? node : (Object(node)["#text"] ?? ""));
const texts = (node: unknown, ...paths: string[]) =>
  paths.flatMap((path) => all(node, path).map(textOf)).filter(Boolean);
const first = (node: unknown, ...paths: string[]) => texts(node, ...paths)[0] ?? "";

function moneyOf(
  node: unknown,
  direction: string,
  ...paths: string[]
): { amount: string; currency: string | null } | undefined {
  const [element] = paths.flatMap((path) => all(node, path));
  const amount = textOf(element).replace(/^\./, "0.");
  if (!isAmount(amount)) return undefined;
  const isOut = (first(node, "CdtDbtInd") || direction) === "DBIT";
  return { amount: isOut ? negate(amount) : sum([amount]), currency: first(element, "@_Ccy") || null };
}

function linesOf(entry: unknown, account: string): StatementLine[] {
  const direction = first(entry, "CdtDbtInd");
  const whole = moneyOf(entry, direction, "Amt");
  const date = first(entry, "BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm").slice(0, 10);
  const reference = texts(entry, "AcctSvcrRef", "NtryRef").find((id) => !/^(NONREF|NOTPROVIDED)$/i.test(id)) ?? null;
  if (!whole || !isDate(date) || !/^(DBIT|CRDT)$/.test(direction)) {
    throw new Failure("statementRow", `The entry "${reference ?? date}" has no readable date, amount and direction.`);
  }
  const details = all(entry, "NtryDtls/TxDtls");

  function line(money: NonNullable<typeof whole>, parts: unknown[], id: string | null): StatementLine {
    // A reversal keeps the parties of the payment that it undoes.
    const isPayment = money.amount.startsWith("-") !== (first(entry, "RvslInd") === "true");
    const party = isPayment ? "Cdtr" : "Dbtr";
    const names = [`RltdPties/Ultmt${party}`, `RltdPties/${party}`].flatMap((path) => [`${path}/Nm`, `${path}/Pty/Nm`]);
    const payees = parts.flatMap((part) => texts(part, ...names));
    const purposes = parts.flatMap((part) => texts(part, "RmtInf/Ustrd", "RmtInf/Strd/CdtrRefInf/Ref", "AddtlTxInf"));
    const text = joinTexts([...payees, ...purposes, first(entry, "AddtlNtryInf")]);
    const asked =
      parts.length > 1
        ? undefined
        : [...parts, entry].map((node) => moneyOf(node, "", "AmtDtls/InstdAmt/Amt")).find(Boolean);
    const original = asked?.currency && asked.currency !== money.currency ? asked : undefined;
    const abroad = {
      originalAmount: original?.amount.replace("-", "") ?? null,
      originalCurrency: original?.currency ?? null,
    };
    return { date, ...money, account, payee: payees[0] ?? text, text, reference: id, ...abroad };
  }

  // A batch is one booking of several payments, each with a receipt of its own.
  const parts = details.flatMap((part) => moneyOf(part, direction, "Amt", "AmtDtls/TxAmt/Amt") ?? []);
  const isBatch =
    details.length > 1 && parts.length === details.length && parts.every(({ currency }) => currency === whole.currency);
  if (!isBatch || !equal(sum(parts.map(({ amount }) => amount)), whole.amount))
    return [line(whole, details, reference)];
  return parts.map((money, index) => line(money, [details[index]], reference && `${reference}/${index + 1}`));
}

export function readCamt(xml: string): { lines: StatementLine[]; unbooked: number } {
  if (!/BkToCstmr(?:Stmt|AcctRpt)/.test(xml) || /<!DOCTYPE/i.test(xml)) {
    throw new Failure("statementFormat", "This is XML or a web page, but no CAMT.053 statement.");
  }
  const validity = XMLValidator.validate(xml.trimStart());
  if (validity !== true)
    throw new Failure("statementDamaged", `Line ${validity.err.line}: the XML is damaged or cut short.`);
  const root = new XMLParser({
    removeNSPrefix: true,
    ignoreAttributes: false,
    parseTagValue: false,
    htmlEntities: true,
  }).parse(xml);
  const statements = [...all(root, "Document/BkToCstmrStmt/Stmt"), ...all(root, "Document/BkToCstmrAcctRpt/Rpt")];
  const isBooked = (entry: unknown) => ["BOOK", ""].includes(first(entry, "Sts/Cd", "Sts"));
  const lines = statements.flatMap((statement) => {
    const account = first(statement, "Acct/Id/IBAN", "Acct/Id/Othr/Id");
    return all(statement, "Ntry").flatMap((entry) => (isBooked(entry) ? linesOf(entry, account) : []));
  });
  return {
    lines,
    unbooked: statements.flatMap((statement) => all(statement, "Ntry")).filter((entry) => !isBooked(entry)).length,
  };
}
