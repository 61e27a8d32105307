// Beancount and hledger: the same postings in two syntaxes.
import { isZero, negate } from "../../domain/money.ts";
import { chartOf } from "../accounts.ts";
import type { Booking } from "../booking.ts";
import type { Format } from "../format.ts";
import { numberOf, oneLine, supplierOf } from "./wording.ts";

interface Syntax {
  preamble: string;
  heading(booking: Booking): string;
  tag(name: string, value: string): string;
  declareAccount(account: string, firstUse: string): string;
  declareCurrency(currency: string): string;
}

const ROOTED = /^(Assets|Liabilities|Equity|Income|Expenses):./i;

/** Beancount wants each part of a name to start with a capital or a digit, which Chinese and Korean lack. */
function namePart(text: string): string {
  const words = text.match(/[\p{L}\p{Nd}]+/gu) ?? [];
  const part = words.map((word) => word.replace(/^./u, (first) => first.toUpperCase().normalize("NFC"))).join("-");
  const plain = part.replace(/\p{M}/gu, "");
  return /^[\p{Lu}\d]/u.test(plain) ? plain : `X${plain && "-"}${plain}`;
}

function adapt(account: string): string | undefined {
  if (!ROOTED.test(account)) return undefined;
  const [root = "", ...parts] = account.split(":");
  return [root.toLowerCase(), ...parts].map(namePart).join(":");
}

function ledgerFormat(extension: string, syntax: Syntax): Format {
  return {
    extension,
    writer(job) {
      const chart = chartOf("ledger", job, adapt);

      function postings(booking: Booking): [account: string, amount: string][] {
        const costs = booking.lines.flatMap((line): [string, string][] => {
          const account = chart.ownAccount(line) ?? (line.category ? `Expenses:${namePart(line.category)}` : undefined);
          const cost: [string, string] = [account ?? chart.account("expense"), line.net];
          return isZero(line.tax) ? [cost] : [cost, [chart.account("inputTax"), line.tax]];
        });
        const { paidFrom } = booking.purchase;
        const owner = paidFrom?.name && !adapt(paidFrom.account ?? "") ? `:${namePart(paidFrom.name)}` : "";
        return [...costs, [chart.paymentAccount(booking) + owner, negate(booking.total)]];
      }

      return {
        inspect(booking, remark) {
          if (!booking.currency) return "noCurrency";
          if (booking.hasForeignTax) remark("foreignTax");
          return undefined;
        },
        write(bookings, open) {
          const file = open("ledger");
          const firstUses = new Map<string, string>();
          const currencies = new Set<string>();
          file.write(syntax.preamble);
          for (const booking of bookings) {
            const { purchase, home, currency } = booking;
            const lines = [syntax.heading(booking), syntax.tag("counterfoil", String(purchase.id))];
            if (home)
              lines.push(
                syntax.tag("printed", `${purchase.total} ${purchase.currency}`),
                syntax.tag("converted", home.source),
              );
            for (const [account, amount] of postings(booking)) {
              if (!firstUses.has(account)) firstUses.set(account, purchase.date);
              lines.push(`  ${account.padEnd(40)}  ${amount.padStart(12)} ${currency}`);
            }
            if (currency) currencies.add(currency);
            file.write(`${lines.join("\n")}\n\n`);
            file.count();
          }
          file.write("; Remove these declarations if your own ledger already has them.\n");
          for (const [account, date] of [...firstUses].sort()) file.write(syntax.declareAccount(account, date));
          for (const currency of currencies) file.write(syntax.declareCurrency(currency));
        },
      };
    },
  };
}

const flagOf = ({ purchase }: Booking) => (purchase.status === "review" ? "!" : "*");
const narrationOf = (booking: Booking) => oneLine(`${numberOf(booking)} ${booking.purchase.note}`);
const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`;

export const beancount = ledgerFormat("beancount", {
  preamble: "",
  heading: (booking) =>
    `${booking.purchase.date} ${flagOf(booking)} ${quoted(supplierOf(booking))} ${quoted(narrationOf(booking))}`,
  tag: (name, value) => `  ${name}: ${quoted(value)}`,
  declareAccount: (account, firstUse) => `${firstUse} open ${account}\n`,
  declareCurrency: () => "",
});

/** A semicolon starts a comment, a bar ends the payee, and an opening bracket starts a code. */
const bare = (text: string) =>
  text
    .replaceAll(";", ",")
    .replaceAll("|", "/")
    .replace(/^\(([^)]*)\)?/, "[$1]");

export const hledger = ledgerFormat("journal", {
  preamble: "decimal-mark .\n\n",
  heading: (booking) =>
    `${booking.purchase.date} ${flagOf(booking)} ${bare(supplierOf(booking))} | ${bare(narrationOf(booking))}`,
  tag: (name, value) => `  ; ${name}: ${value}`,
  declareAccount: (account) => `account ${account}\n`,
  declareCurrency: (currency) => `commodity ${currency}\n`,
});
