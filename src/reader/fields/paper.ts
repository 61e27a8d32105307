// All that is known of a document before any field is chosen, and the making of a field from print.
import type { Business, Field, Reason } from "../../domain/document.ts";
import type { Label } from "../layout/types.ts";
import { boxesOf, confidenceOf, glyphsOf, type Print, printedText, type Span } from "../text/print.ts";
import type { Locale } from "./locale.ts";

/** How sure the layout model is that a stretch of print has a label, from 0 to 1. */
export type Belief = (span: Span, label: Label) => number;

export interface Paper extends Print {
  locale: Locale;
  business: Business;
  belief: Belief;
}

/** A character less sure than this is worth a person's look, unless other evidence vouches for it. */
export const CLEAR_PRINT = 0.8;

export function fieldOf(spans: readonly Span[], value = printedText(spans), confidence = confidenceOf(spans)): Field {
  const isClear = confidence >= CLEAR_PRINT;
  return {
    value,
    text: printedText(spans),
    confidence,
    state: isClear ? "likely" : "doubtful",
    reason: isClear ? "clearPrint" : "unclearPrint",
    boxes: boxesOf(spans),
  };
}

/** For a date or an amount only the digits matter, and only doubt between one digit and another. */
export function digitsField(spans: readonly Span[], value: string): Field {
  const digits = spans
    .flatMap(glyphsOf)
    .map(({ character }) => character)
    .filter(({ text }) => /\d/.test(text));
  const sureness = digits.map(({ confidence, runnersUp = [] }) =>
    runnersUp.reduce((sure, other) => sure + (/^\d?$/.test(other.text) ? 0 : other.confidence), confidence),
  );
  return fieldOf(spans, value, Math.min(1, ...sureness));
}

export const proven = (field: Field, reason: Reason): Field => ({ ...field, state: "proven", reason });

export const doubted = (field: Field, reason: Reason): Field => ({ ...field, state: "doubtful", reason });

export function withRunnersUp(field: Field, others: readonly Pick<Field, "value" | "boxes">[]): Field {
  const byValue = new Map(others.toReversed().map(({ value, boxes }) => [value, { value, boxes }]));
  const values = new Set(others.map(({ value }) => value).filter((value) => value !== field.value));
  const runnersUp = [...values].slice(0, 3).flatMap((value) => byValue.get(value) ?? []);
  return runnersUp.length > 0 ? { ...field, runnersUp } : field;
}

/** Leaves out what was not found, as the printed form of a document does. */
export function present<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}
