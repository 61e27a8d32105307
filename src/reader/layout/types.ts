// What the layout model says of a document's tokens. The fields stage weighs it with wordings, geometry and sums.
import { FIELD_NAMES, ITEM_FIELD_NAMES, TAX_FIELD_NAMES } from "../../domain/document.ts";
import type { Token } from "./tokens.ts";

/** A field's label goes on its value only; the printed label before it is a `question`. */
export const LABELS = [
  "other",
  "header",
  "question",
  "answer",
  ...FIELD_NAMES,
  ...ITEM_FIELD_NAMES.map((name) => `item.${name}` as const),
  ...TAX_FIELD_NAMES.map((name) => `tax.${name}` as const),
] as const;
export type Label = (typeof LABELS)[number];

/** Between two tokens, by their indexes. */
export interface Link {
  from: number;
  to: number;
  probability: number;
}

export interface Layout {
  tokens: Token[];
  /** For each token, a probability for each of `LABELS`. */
  labels: Float32Array[];
  /** From the first token of an entity to each of its other tokens, which may be in other rows. */
  entities: Link[];
  /** From the first token of a question to the first token of each segment of its answer. */
  answers: Link[];
  /** From the first token of a cell to the first token of its item's name. */
  cells: Link[];
  /** From the last token of a segment to the first token of each segment that is read right after it. */
  order: Link[];
}

export function bestLabel(odds: Float32Array): Label {
  return LABELS[odds.indexOf(Math.max(...odds))] ?? "other";
}
