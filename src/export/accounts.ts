// Which account and tax code a line goes to in each kind of accounting software.
import type { AccountRole, Target } from "../domain/exports.ts";
import { isWithin, isZero, minorUnits, multiply, taxInGross } from "../domain/money.ts";
import type { Booking, Books, Line } from "./booking.ts";

type Accounts = Partial<Record<AccountRole, string>>;
type TaxCodes = Record<string, string>;
type Setup = Pick<Books, "business" | "settings">;

// biome-ignore format: a table
const ACCOUNTS = {
  xero: { expense: "429", private: "880", fee: "404" },
  xeroGB: { expense: "429", private: "835", fee: "404" },
  quickbooks: { expense: "Uncategorized Expense", private: "Owner's Draw", fee: "Bank Charges", inputTax: "VAT Control", unpaid: "Accounts Payable (A/P)" },
  // 1360 and 1460 hold money in transit, which the bank's own statement then clears.
  datev03: { expense: "4900", private: "1800", fee: "4970", cash: "1000", card: "1360", bank: "1360", paid: "1360", employee: "1700", unpaid: "70000" },
  datev04: { expense: "6300", private: "2100", fee: "6855", cash: "1600", card: "1460", bank: "1460", paid: "1460", employee: "3500", unpaid: "70000" },
  ledger: {
    expense: "Expenses:Uncategorized", private: "Equity:Drawings", fee: "Expenses:Bank-Fees", inputTax: "Assets:Input-Tax",
    cash: "Assets:Cash", card: "Liabilities:Card", bank: "Assets:Bank", paid: "Assets:Clearing",
    employee: "Liabilities:Employees", unpaid: "Liabilities:Payable",
  },
} satisfies Record<string, Accounts>;

// biome-ignore format: a table, by target and perhaps country
const TAX_CODES: Record<string, TaxCodes> = {
  xero: { none: "Tax Exempt" },
  xeroGB: { 20: "20% (VAT on Expenses)", 5: "5% (VAT on Expenses)", 0: "Zero Rated Expenses", none: "No VAT" },
  xeroAU: { 10: "GST on Expenses", 0: "GST Free Expenses", none: "BAS Excluded" },
  xeroNZ: { 15: "15% GST on Expenses", 0: "Zero Rated", none: "No GST" },
  quickbooks: { none: "No Tax" },
  quickbooksGB: { 20: "20.0% S", 5: "5.0% R", 0: "0.0% Z", none: "No VAT" },
  datev: { 19: "9", 7: "8", none: "" },
};

export function defaultAccounts(target: Target, { business, settings }: Setup): Accounts {
  if (target === "xero") return business.country === "GB" ? ACCOUNTS.xeroGB : ACCOUNTS.xero;
  if (target !== "datev") return ACCOUNTS[target];
  const { chart, accountLength } = settings.datev;
  const widened = Object.entries(ACCOUNTS[`datev${chart}`]).map(([role, account]) => [
    role,
    account + "0".repeat(accountLength - 4),
  ]);
  return Object.fromEntries(widened);
}

export function defaultTaxCodes(target: Target, { business }: Setup): TaxCodes {
  return TAX_CODES[`${target}${business.country}`] ?? TAX_CODES[target] ?? {};
}

export interface Chart {
  account(role: AccountRole): string;
  /** The line's own account, if it has one that the target can take. */
  ownAccount(line: Line): string | undefined;
  lineAccount(line: Line): string;
  paymentAccount(booking: Booking): string;
  /** Undefined for a rate that has no code. */
  taxCode(line: Line, currency: string | null): string | undefined;
}

/** A till rounds the tax of each item, so its sum may be this many cents off the rate's. */
const ROUNDING_CENTS = 2;

/** `adapt` gives an account's name as the target wants it, or nothing if it is of another kind of chart. */
export function chartOf(target: Target, setup: Setup, adapt: (account: string) => string | undefined = String): Chart {
  const defaults = defaultAccounts(target, setup);
  const codes = { ...defaultTaxCodes(target, setup), ...setup.settings.taxCodes[target] };
  const ordinaryCodes = new Set(Object.values(codes));
  const fitting = (name?: string | null) => (name ? adapt(name) : undefined);
  const account = (role: AccountRole) => fitting(setup.settings.accounts[target]?.[role]) ?? defaults[role] ?? "";
  const ownAccount = (line: Line) => {
    if (line.isPrivate) return account("private");
    return line.extra === "fee" ? account("fee") : fitting(line.account);
  };

  /** Where only the sum of tax is printed, the one known rate that gives that sum. */
  function impliedRate({ gross, tax }: Line, currency: string | null): string | undefined {
    const places = minorUnits(currency ?? undefined);
    const tolerance = multiply(String(ROUNDING_CENTS), (10 ** -places).toFixed(places));
    const rates = Object.keys(codes).filter((rate) => Number(rate) > 0);
    const fitted = rates.filter((rate) => isWithin(taxInGross(gross, rate, places), tax, tolerance));
    return fitted.length === 1 ? fitted[0] : undefined;
  }

  return {
    account,
    ownAccount,
    lineAccount: (line) => ownAccount(line) ?? account("expense"),
    paymentAccount: ({ purchase, payment }) => fitting(purchase.paidFrom?.account) ?? account(payment),
    taxCode(line, currency) {
      // A category's ordinary code yields to the printed rate, or the 7% on a mixed receipt would be claimed at 19%.
      if (line.taxCode && !line.isPrivate && !ordinaryCodes.has(line.taxCode)) return line.taxCode;
      const isUntaxed = isZero(line.tax);
      const rate = line.rate ?? (isUntaxed ? "none" : impliedRate(line, currency));
      const code = rate === undefined ? undefined : codes[rate === "none" ? rate : String(Number(rate))];
      return code ?? (isUntaxed ? codes.none : undefined);
    },
  };
}
