// What the wordings in a label say about the part that its amount plays.
import type { Role } from "../../domain/wordings.ts";
import { hasRole, type Phrase } from "../text/print.ts";

export type Part =
  | "item"
  | "subtotal"
  | "net"
  | "exempt"
  | "discount"
  | "service"
  | "tip"
  | "rounding"
  | "tax"
  | "total"
  | "tendered"
  | "change"
  | "deposit"
  | "balance";

// biome-ignore format: a table
const PART_OF_ROLE: Partial<Record<Role, Part>> = {
  subtotal: "subtotal", net: "net", exempt: "exempt", discount: "discount", service: "service", tip: "tip",
  rounding: "rounding", tax: "tax", taxTotal: "tax", taxIncluded: "tax", total: "total", totalDue: "total",
  tendered: "tendered", cash: "tendered", card: "tendered", transfer: "tendered", change: "change", deposit: "deposit",
  balance: "balance",
};
export const DECOYS: Role[] = ["itemCount", "otherAmount", "suggestedTip", "carriedForward"];
const SUM_ROLES = [...(Object.keys(PART_OF_ROLE) as Role[]), ...DECOYS];

export const isSumLabel = (phrase: Phrase): boolean => hasRole(phrase, ...SUM_ROLES);

/** The parts that a label names, each with how well: 1 for its plain meaning. */
export function partsNamed(phrases: Phrase[]): Partial<Record<Part, number>> {
  const has = (...roles: Role[]) => phrases.some((phrase) => hasRole(phrase, ...roles));
  const first = phrases.find(isSumLabel);
  const named = new Set(phrases.flatMap((phrase) => [...phrase.roles].flatMap((role) => PART_OF_ROLE[role] ?? [])));
  const isSum = named.has("total") || named.has("subtotal");
  // "Net total" is the sum before tax on one till, and the sum to pay on the next.
  if (first?.roles.has("net") && first.roles.has("total")) return { net: 0.95, total: 1, subtotal: 0.85 };
  if (has("excluding", "net") && (isSum || has("tax", "net")))
    return { net: 1, total: 0.2, tax: has("tax") ? 0.2 : -2 };
  if (isSum && has("including", "taxIncluded") && first && hasRole(first, "total", "totalDue", "subtotal")) {
    return { total: 1, subtotal: 0.9, tax: 0.8 };
  }
  if (has("taxIncluded")) return { tax: 1, total: 0.3 };
  if (named.has("change")) return { change: 1, tendered: named.has("tendered") ? 0.3 : -1 };
  const parts: Partial<Record<Part, number>> = {};
  const specific = [...named].filter((part) => part !== "total" && part !== "subtotal");
  for (const part of specific)
    parts[part] = first && hasRole(first, "discount", "tax") && !first.roles.has(part as Role) ? 0.8 : 1;
  if (named.has("subtotal")) Object.assign(parts, { subtotal: specific.length > 0 ? 0.6 : 1, total: 0.2 });
  if (named.has("total")) {
    const fit =
      specific.length === 0 ? 1 : has("totalDue") || named.has("rounding") || (first?.letters ?? 0) > 8 ? 0.9 : 0.5;
    Object.assign(parts, { total: fit, subtotal: Math.max(parts.subtotal ?? 0, fit - 0.15), balance: 0.8 });
  }
  if (named.has("balance") || named.has("rounding")) parts.total ??= 0.8;
  if (named.has("tendered")) parts.total ??= -0.3;
  return parts;
}

/** How strongly a label claims to be the sum that was charged, from 0 to 3. `share` of it is known words. */
export function finalityOf(phrases: Phrase[], share: number): number {
  const of = (phrase: Phrase) => {
    if (hasRole(phrase, "totalDue")) return 3;
    if (hasRole(phrase, "total") && hasRole(phrase, "net")) return 2;
    if (hasRole(phrase, "total")) return phrases.some((other) => hasRole(other, "including", "rounding")) ? 3 : 2.5;
    if (hasRole(phrase, "balance", "rounding")) return 2.3;
    return hasRole(phrase, "subtotal", "net") ? 0.7 : 0;
  };
  const isOtherSum =
    phrases.some((phrase) => hasRole(phrase, "discount", "change")) &&
    !phrases.some((phrase) => hasRole(phrase, "totalDue", "including"));
  return (isOtherSum ? 0.3 : 1) * Math.max(0, ...phrases.map(of)) * (0.4 + 0.6 * Math.sqrt(share));
}
