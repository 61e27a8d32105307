// A bank's table to statement lines. A row is read, or known to be no payment, or the file is refused.
import type { ColumnRole, StatementChoices, StatementLine } from "../../domain/bank.ts";
import { Failure } from "../../domain/failure.ts";
import { absolute, equal, isNegative, isZero, negate, subtract, sum } from "../../domain/money.ts";
import type { Reading, Row } from "../../tables/read.ts";
import { cellReadings, isBlank, settleAmount, sharedDecimalMark } from "./amounts.ts";
import { type DatedCell, dateCellReadings, settleDateOrder } from "./dates.ts";
import { findGrid, type Grid, guessRoles, hasNeededRoles, type Roles } from "./header.ts";
import type { Statement } from "./statement.ts";
import { joinTexts, layoutKey } from "./text.ts";
import { currencyIn, letters, means, mentionsBalance, rolesOf, textColumns } from "./words.ts";

export type Recall = (key: string) => StatementChoices;

export interface TableSeen {
  header: string[];
  rows: string[][];
  columns: Roles;
}

const SHOWN_ROWS = 6;
const MONEY_ROLES = ["amount", "debit", "credit"] as const;

interface Payment extends DatedCell {
  of(role: ColumnRole): string;
  texts: string[];
  payee: string;
}

function settleRoles(grid: Grid, given?: Roles): { roles: Roles; isSure: boolean } {
  if (given) return { roles: given, isSure: hasNeededRoles(given) };
  const named = rolesOf(grid.header);
  if (!hasNeededRoles(named)) return guessRoles(grid);
  const guessed = named.includes("text") || named.includes("payee") ? [] : guessRoles(grid).roles;
  // A column of any name, such as Type, gives the direction if it holds nothing but DR and CR or the like.
  const isFlags = (column: number) => {
    const cells = grid.rows
      .map(({ cells }) => cells[column] ?? "")
      .filter((cell) => cell && cell !== grid.header[column]);
    return cells.some((cell) => means(cell, "out")) && cells.every((cell) => means(cell, "out") || means(cell, "in"));
  };
  const flags = named.includes("direction") ? -1 : named.findIndex((role, column) => !role && isFlags(column));
  // Valuta is a date in German and the currency in Swedish or Dutch, so that column is known by its cells too.
  const isCurrency = (column: number) =>
    letters(grid.header[column] ?? "") === "valuta" && grid.rows.some(({ cells }) => currencyIn(cells[column] ?? ""));
  const roles = named.map((role, column) => {
    if (column === flags) return "direction";
    return role ?? (isCurrency(column) ? "currency" : guessed[column] === "text" ? "text" : null);
  });
  return { roles, isSure: roles.includes("text") || roles.includes("payee") };
}

const badRow = (line: number, fault: string) => new Failure("statementRow", `Line ${line}: ${fault}`);

function paymentsOf({ header, rows }: Grid, roles: Roles): { payments: Payment[]; unbooked: number } {
  const payments: Payment[] = [];
  const known = new Map<string, DatedCell["readings"]>();
  const titles = letters(header.join());
  const payeeColumns = [roles.indexOf("payee"), ...textColumns(header, roles)];
  let unbooked = 0;
  for (const { number, cells } of rows) {
    const of = (role: ColumnRole) => cells[roles.indexOf(role)] ?? "";
    const cell = of("date");
    const readings = known.get(cell) ?? dateCellReadings(cell);
    known.set(cell, readings);
    const isDated = Object.keys(readings).length > 0;
    const money = MONEY_ROLES.map(of).filter((text) => !isBlank(text));
    const texts = cells.filter((_, column) => roles[column] === "text");
    const isNeither = means(of("direction"), "neither") || of("direction") === "/";
    if (isNeither || means(of("status"), "unbooked") || (!isDated && means(cell, "unbooked"))) unbooked++;
    else if (!isDated) refuseUnlessAside({ number, cells }, cell, money, titles);
    else if (![of("payee"), ...texts].some((text) => means(text, "summary") && mentionsBalance(text))) {
      if (header.length > 0 && cells.slice(header.length).some(Boolean)) {
        throw badRow(
          number,
          `it has ${cells.length} cells under ${header.length} titles. A separator inside a value needs quotes.`,
        );
      }
      const payee = payeeColumns.map((column) => cells[column]).find(Boolean) ?? "";
      if (money.length > 0) payments.push({ line: number, cell, readings, of, texts, payee });
      else if (!texts.concat(of("payee")).some(mentionsBalance)) throw badRow(number, "it has a date and no amount.");
    }
  }
  return { payments, unbooked };
}

/** A row without a date may be empty, a title, a note or a total. With an amount and none of these, it would be lost. */
function refuseUnlessAside({ number, cells }: Row, date: string, money: string[], titles: string): void {
  if (cells.some((cell) => means(cell, "summary")) || letters(cells.join()) === titles) return;
  const others = cells.filter((cell) => cell && !cellReadings(cell));
  if (money.some((cell) => cellReadings(cell)) && others.length > 0) {
    throw badRow(number, date ? `"${date}" is not a date.` : "it has an amount and no date.");
  }
  // A whole row in one cell, or parted by another separator.
  if (others.some((cell) => /^"?\d+[-./]\d+[-./]\d+"?[,;\t|].*\d/.test(cell)))
    throw badRow(number, "its cells are parted otherwise than the header's.");
}

type Money = (payment: Payment, role: ColumnRole) => string | undefined;

function signedAmount(payment: Payment, money: Money, hasSides: boolean, isDebitNegative: boolean): string {
  if (hasSides) {
    const debit = money(payment, "debit") ?? "0";
    return sum([money(payment, "credit") ?? "0", isDebitNegative ? debit : negate(debit)]);
  }
  const amount = money(payment, "amount") ?? "0";
  const direction = payment.of("direction");
  if (means(direction, "out")) return negate(absolute(amount));
  if (means(direction, "in")) return absolute(amount);
  if (!direction) return amount;
  throw badRow(payment.line, `"${direction}" says neither money in nor money out.`);
}

/** A card's statement may mark its credits with CR, and nothing else with any sign. */
function withBarePurchases(payments: Payment[], amounts: string[]): string[] {
  const marked = payments.map(({ of }) => Boolean(of("direction") || cellReadings(of("amount"))?.isFlagged));
  if (!marked.includes(true) || amounts.some(isNegative)) return amounts;
  return amounts.map((amount, index) => (marked[index] ? amount : negate(amount)));
}

/** A card's statement may show purchases as positive, and a shop's account may be mostly takings. */
function isSignInDoubt(payments: Payment[], amounts: string[], money: Money): boolean {
  if (payments.some((payment) => payment.of("direction") || cellReadings(payment.of("amount"))?.isFlagged))
    return false;
  const outgoing = amounts.filter(isNegative).length;
  if (outgoing * 2 >= amounts.length) return false;
  const balances = payments.map((payment) =>
    cellReadings(payment.of("balance")) ? money(payment, "balance") : undefined,
  );
  const agrees = (step: number) =>
    amounts.filter((amount, index) => {
      const [now, before] = [balances[index], balances[index - step]];
      return now && before && equal(subtract(now, before), amount);
    }).length;
  return outgoing === 0 || Math.max(agrees(1), agrees(-1)) * 2 < amounts.length;
}

export function readTable(
  readings: Reading[],
  choices: StatementChoices,
  recall: Recall,
  seen: (table: TableSeen) => void,
): Omit<Statement, "format"> {
  const grid = findGrid(readings);
  const source = layoutKey("table", letters(grid.header.join()) || "x".repeat(grid.rows[0]?.cells.length ?? 0));
  const past = recall(source);
  const { roles, isSure } = settleRoles(grid, choices.columns ?? past.columns);
  const shown = grid.rows.filter(({ cells }) => cells.some(Boolean)).slice(0, SHOWN_ROWS);
  seen({ header: grid.header, rows: shown.map(({ cells }) => cells), columns: roles });
  if (!isSure) {
    const cells = (grid.header.length > 0 ? grid.header : (shown[0]?.cells ?? [])).join(" | ");
    throw new Failure(
      "askColumns",
      `It is not clear which columns hold the date, the text and the amount: ${cells}. Choose the columns.`,
    );
  }

  const { payments, unbooked } = paymentsOf(grid, roles);
  const dates = settleDateOrder(payments, choices.dateOrder, past.dateOrder);
  const moneyCells = payments.flatMap(({ of }) => [...MONEY_ROLES, "balance" as const].map(of)).filter(Boolean);
  const evidentMark = choices.decimalMark ?? sharedDecimalMark(moneyCells);
  const moneyTitles = MONEY_ROLES.map((role) => grid.header[roles.indexOf(role)]).join(" ");
  const usualCurrency =
    choices.currency ?? currencyIn(moneyTitles) ?? (/\p{Script=Hangul}/u.test(moneyTitles) ? "KRW" : null);
  const currencyOf = ({ of }: Payment) =>
    currencyIn(of("currency")) ?? currencyIn(MONEY_ROLES.map(of).join(" ")) ?? usualCurrency;
  const money: Money = (payment, role) => {
    const cell = payment.of(role);
    if (isBlank(cell)) return undefined;
    const { readings } = cellReadings(cell) ?? {};
    if (!readings) throw badRow(payment.line, `"${cell}" is not an amount.`);
    const currency = role === "originalAmount" ? currencyIn(payment.of("originalCurrency")) : currencyOf(payment);
    return settleAmount(readings, `Line ${payment.line}: "${cell}"`, evidentMark ?? past.decimalMark, currency);
  };

  const hasSides = roles.includes("debit") && roles.includes("credit");
  const debits = hasSides
    ? payments.map((payment) => money(payment, "debit") ?? "0").filter((debit) => !isZero(debit))
    : [];
  const isDebitNegative = debits.filter(isNegative).length * 2 > debits.length;
  const signedAmounts = payments.map((payment) => signedAmount(payment, money, hasSides, isDebitNegative));
  const amounts = hasSides ? signedAmounts : withBarePurchases(payments, signedAmounts);
  const isInDoubt = !hasSides && isSignInDoubt(payments, amounts, money);
  const purchases = choices.purchases ?? (isInDoubt ? past.purchases : "negative");
  if (!purchases) {
    throw new Failure(
      "askPurchases",
      "Most amounts are positive: they may be purchases on a card, or money coming in. Choose the sign of purchases.",
    );
  }

  const lines = payments.map((payment, index): StatementLine => {
    const amount = amounts[index] ?? "0";
    const signed = purchases === "positive" && !hasSides && !payment.of("direction") ? negate(amount) : amount;
    const originalCurrency = currencyIn(`${payment.of("originalCurrency")} ${payment.of("originalAmount")}`.trim());
    const isForeign =
      originalCurrency !== undefined &&
      originalCurrency !== currencyOf(payment) &&
      cellReadings(payment.of("originalAmount"));
    return {
      date: payment.readings[dates.order] as string,
      amount: subtract(signed, absolute(money(payment, "fee") ?? "0")),
      currency: currencyOf(payment),
      account: choices.account ?? payment.of("account"),
      payee: payment.payee,
      text: joinTexts([payment.of("payee"), ...payment.texts]),
      reference: payment.of("reference") || null,
      originalAmount: isForeign ? absolute(money(payment, "originalAmount") ?? "0") : null,
      originalCurrency: isForeign ? originalCurrency : null,
    };
  });

  const lesson: StatementChoices = {
    columns: choices.columns ?? past.columns,
    dateOrder: dates.basis === "same" ? past.dateOrder : dates.order,
    decimalMark: evidentMark ?? past.decimalMark,
    purchases: choices.purchases ?? past.purchases,
  };
  const recalled: StatementChoices = {
    ...(dates.basis === "recalled" && { dateOrder: dates.order }),
    ...(isInDoubt && !choices.purchases && { purchases }),
  };
  return { source, lines, unbooked, lessons: { [source]: lesson }, recalled };
}
