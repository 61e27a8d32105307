// The promise behind `ready`, and the confidence that goes with each state.
import type { CheckName } from "../../domain/checks.ts";
import type { Check, Field, Fields, Reading, Status } from "../../domain/document.ts";

/** A misread item does not change what is booked; a fault in these does. */
const BOOKED_CHECKS: string[] = ["subtotalAddsUpToTotal", "taxFitsRate", "taxRowsSumToTax"] satisfies CheckName[];

/** Listed among the checks where all tax that the paper speaks of was read and proven. */
export const ALL_TAX_READ: Check = { name: "allTaxRead", passed: true };

export function statusOf({ kind, fields, checks }: Pick<Reading, "kind" | "fields" | "checks">): Status {
  const { date, currency, tax, total } = fields;
  const isSure = (field: Field | undefined) => field !== undefined && field.state !== "doubtful";
  const isBookable = kind === "receipt" || kind === "invoice";
  const isTaxSure = checks.some(({ name }) => name === ALL_TAX_READ.name) && (tax === undefined || isSure(tax));
  const addsUp = checks.every(({ name, passed }) => passed || !BOOKED_CHECKS.includes(name));
  return isBookable && addsUp && total?.state === "proven" && isSure(date) && isSure(currency) && isTaxSure
    ? "ready"
    : "review";
}

/** The search forgives a few cents of rounding, but a total that its own subtotal misses is not proven. */
export function withTotalChecked(fields: Fields, checks: Reading["checks"]): Fields {
  const { total } = fields;
  const fails = checks.some(({ name, passed }) => name === "subtotalAddsUpToTotal" && !passed);
  return total?.state === "proven" && fails && (total.reason === "sumsAgree" || total.reason === "printedTwice")
    ? { ...fields, total: { ...total, state: "likely", reason: "sumsDisagree" } }
    : fields;
}

/** Until now a field's confidence is its print's; from here on it is the chance that its value is right. */
export function calibrated(field: Field): Field {
  const [least, most] = { proven: [0.95, 0.99], typed: [1, 1], likely: [0.5, 0.96], doubtful: [0.42, 0.85] }[
    field.state
  ] as [number, number];
  return { ...field, confidence: Math.round(1000 * (least + (most - least) * field.confidence ** 2)) / 1000 };
}
