// Quantity times price against an item's amount.

import { checkSums } from "../../domain/checks.ts";
import type { Field, Item } from "../../domain/document.ts";
import { doubted, proven } from "../fields/paper.ts";

const FACTORS = ["quantity", "unitPrice", "total"] as const;

export function withProductChecked(item: Item): Item {
  const [check] = checkSums({ fields: {}, taxes: [], items: [item] });
  if (!check || item.total?.reason === "inferred") return item;
  const result = { ...item };
  for (const name of FACTORS) {
    const field = item[name] as Field;
    if (field.state === "proven" || field.reason === "repaired") continue;
    if (check.passed && item.total?.reason !== "repaired") result[name] = proven(field, "sumsAgree");
    else if (!check.passed && !item.discount) result[name] = doubted(field, "sumsDisagree");
  }
  // The column's sum made the repair, so the line's own product is a second, independent check.
  if (check.passed && item.total?.reason === "repaired") result.total = proven(item.total, "repaired");
  return result;
}
