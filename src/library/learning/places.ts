// Where a supplier prints a field: learnt as the label that it stands beside or below, and found again by that label.

import { parseAmount } from "../../domain/amounts.ts";
import { type DateOrder, dateReadings, isDate } from "../../domain/dates.ts";
import type { Box, DocumentLine, FieldName } from "../../domain/document.ts";
import { centreOf, distance, type Point } from "../../domain/geometry.ts";
import { equal } from "../../domain/money.ts";
import { type FieldPlace, PLACE_RELATIONS } from "../../domain/stored.ts";
import { foldText } from "../search.ts";
import { likeness } from "../similarity.ts";

const AMOUNT_FIELDS: FieldName[] = ["total", "tax", "subtotal"];
const DATE_FIELDS: FieldName[] = ["date", "dueDate"];
export const PLACED_FIELDS: FieldName[] = [...AMOUNT_FIELDS, ...DATE_FIELDS, "number"];

/** In heights of the label's line. */
const SAME_ROW = 0.7;
const NEXT_ROW = 2.5;
const SAME_LABEL = 0.85;
const MAX_DATE_WORDS = 4;
/** A label or a value that is printed more often than this belongs to the rows of a table. */
const MAX_REPEATS = 8;

interface Found {
  value: string;
  box: Box;
}

const lettersOf = (text: string) => foldText(text).replace(/\P{L}/gu, "");

/** A line's words up to its first figure, and the rest. A rate, as in "VAT 19%", belongs to the label. */
function partLine(text: string): { label: string; rest: string } {
  const label = /^(?:\D|\d+(?:[.,]\d+)? ?%)*/.exec(text)?.[0] ?? "";
  // Letters or a sign that touch the figure are its own, as in "INV0042" or "-4.50".
  const end = label.length === text.length ? label.length : label.search(/[A-Za-z$€£¥₩(/-]*$/);
  return { label: text.slice(0, end).trim(), rest: text.slice(end) };
}

/** Where `other` lies as seen from `line`, along its print and across it, in its heights. A page may be turned. */
function offset({ quad }: DocumentLine, other: Point): Point {
  const [start, end, , below] = quad;
  const [length, height] = [distance(start, end) || 1, distance(start, below) || 1];
  const [ux, uy] = [(end[0] - start[0]) / length, (end[1] - start[1]) / length];
  const [dx, dy] = [other[0] - centreOf(quad)[0], other[1] - centreOf(quad)[1]];
  return [(dx * ux + dy * uy) / height, (dy * ux - dx * uy) / height];
}

/** The nearest first. */
function neighbours(lines: DocumentLine[], line: DocumentLine, relation: FieldPlace["relation"]): DocumentLine[] {
  const reach = offset(line, line.quad[1])[0] + 1;
  return lines
    .filter((other) => other !== line && other.page === line.page)
    .map((other) => ({ other, at: offset(line, centreOf(other.quad)) }))
    .filter(({ other, at: [along, across] }) =>
      relation === "beside"
        ? along > 0 && Math.abs(across) < SAME_ROW
        : across >= SAME_ROW &&
          across < NEXT_ROW &&
          offset(line, other.quad[0])[0] < reach &&
          offset(line, other.quad[1])[0] > -reach,
    )
    .sort((a, b) => Math.hypot(...a.at) - Math.hypot(...b.at))
    .map(({ other }) => other);
}

function valueIn(text: string, field: FieldName, order: DateOrder | null): string | undefined {
  const words = text.split(/\s+/).filter(Boolean);
  if (AMOUNT_FIELDS.includes(field)) return words.flatMap((word) => parseAmount(word) ?? []).at(-1);
  if (!DATE_FIELDS.includes(field)) return words.find((word) => /\d/.test(word));
  for (let count = Math.min(words.length, MAX_DATE_WORDS); count > 0; count--) {
    const readings = dateReadings(words.slice(0, count).join(" "));
    const [only, ...others] = new Set(Object.values(readings));
    const date = others.length === 0 ? only : order && readings[order];
    if (date && isDate(date)) return date;
  }
  return undefined;
}

/** Undefined unless the label leads to exactly one value. */
export function valueAt(
  lines: DocumentLine[],
  { field, label, relation }: FieldPlace,
  order: DateOrder | null,
): Found | undefined {
  const wanted = lettersOf(label);
  const labelled = lines.filter(({ text }) => likeness(wanted, lettersOf(partLine(text).label)) >= SAME_LABEL);
  if (labelled.length > MAX_REPEATS) return undefined;
  const found = labelled.flatMap((line): Found[] => {
    const own = partLine(line.text);
    const places = [
      ...(relation === "beside" ? [{ ...line, text: own.rest }] : []),
      ...neighbours(lines, line, relation),
    ];
    return places
      .flatMap(({ text, page, quad }) => {
        const value = valueIn(text, field, order);
        return value === undefined ? [] : { value, box: { page, quad } };
      })
      .slice(0, 1);
  });
  return found.every(({ value }) => isSameValue(field, value, found[0]?.value ?? value)) ? found[0] : undefined;
}

export function isSameValue(field: FieldName, a: string, b: string): boolean {
  return AMOUNT_FIELDS.includes(field) ? equal(a, b) : a === b;
}

/** A place that leads to `value` on this document. Where the person pointed, the label nearest to that is taken. */
export function placeOf(
  lines: DocumentLine[],
  field: FieldName,
  value: string,
  pointedAt: Box | undefined,
  order: DateOrder | null,
): FieldPlace | undefined {
  const isIt = (found: string | undefined) => found !== undefined && isSameValue(field, found, value);
  const gap = (line: DocumentLine) => (pointedAt ? distance(centreOf(line.quad), centreOf(pointedAt.quad)) : 0);
  const holders = lines.filter(
    ({ text }) => isIt(valueIn(partLine(text).rest, field, order)) || isIt(valueIn(text, field, order)),
  );
  for (const relation of PLACE_RELATIONS) {
    for (const holder of holders.sort((a, b) => gap(a) - gap(b)).slice(0, MAX_REPEATS)) {
      const isNear = (line: DocumentLine) =>
        line.page === holder.page && Math.abs(offset(line, centreOf(holder.quad))[1]) < NEXT_ROW;
      const labels = lines.filter(
        (line) => isNear(line) && (line === holder || neighbours([holder], line, relation).length > 0),
      );
      for (const line of labels.reverse()) {
        const place = { field, label: partLine(line.text).label, relation };
        if (lettersOf(place.label).length >= 2 && isIt(valueAt(lines, place, order)?.value)) return place;
      }
    }
  }
  return undefined;
}
