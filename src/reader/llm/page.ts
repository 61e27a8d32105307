// The page as the model is shown it: rows in reading order, cut into words, and into windows where it is long.
import { GAP, matchesIn, type Row, type Span, textOf, wholeRow } from "../text/print.ts";

/** With three examples, this leaves room in the context for the questions and their answers. */
const WINDOW_BYTES = 3000;
/** So that a label is seen with the value below it, wherever the cut falls. */
const OVERLAP_ROWS = 2;
/** Positions are hundredths of the sheet, which cost two tokens each at most. */
const GRID = 100;
const COORDINATE_BYTES = 8;

/**
 * A value may start or end only at the edge of one of these. Figures are whole, so `12.50` cannot become `2.50`,
 * while `No.4711` and `合计12元` come apart. Chinese puts no spaces, so each of its characters is a word.
 */
const WORD = /\p{Script=Han}|\d+(?:[.,'’:/-]\d+)*|(?:(?!\p{Script=Han})[\p{L}\p{M}])+|\S/gu;

export function wordsOf(row: Row): Span[] {
  return matchesIn(wholeRow(row), new RegExp(WORD)).map(({ start, end }) => ({ row, start, end }));
}

/** Answers stand between double quotes, so the model is shown none, and nothing that is not print. */
export function shown(text: string): string {
  return text
    .replace(/["\\]/g, (character) => (character === '"' ? "'" : "/"))
    .replace(/[\p{C}\uFFFD]/gu, (character) => (character === GAP ? character : "?"))
    .replace(/\s+/g, " ");
}

export function pageText(rows: Row[], withCoordinates = false): string {
  const place = ({ segments, sheet }: Row, index: number) => {
    const [x = 0, y = 0] = segments[index]?.line.quad[0] ?? [];
    return `[${Math.round((GRID * x) / sheet.width)},${Math.round((GRID * y) / sheet.height)}] `;
  };
  const rowText = (row: Row) =>
    row.segments
      .map((segment, index) => (withCoordinates ? place(row, index) : "") + shown(textOf(segment)))
      .join("  ");
  return rows.map(rowText).join("\n");
}

export function windowsOf(rows: Row[], withCoordinates = false, mostBytes = WINDOW_BYTES): Row[][] {
  const size = (row: Row) =>
    Buffer.byteLength(row.text) + row.segments.length * (withCoordinates ? COORDINATE_BYTES : 1);
  const windows: Row[][] = [];
  let [window, bytes]: [Row[], number] = [[], 0];
  // No value is found in a row longer than a whole window.
  for (const row of rows.filter((row) => size(row) <= mostBytes)) {
    if (bytes + size(row) > mostBytes) {
      windows.push(window);
      const carried = window.slice(-OVERLAP_ROWS);
      bytes = carried.reduce((sum, row) => sum + size(row), 0);
      [window, bytes] = bytes + size(row) <= mostBytes / 2 ? [carried, bytes] : [[], 0];
    }
    window.push(row);
    bytes += size(row);
  }
  return window.length > 0 ? [...windows, window] : windows;
}
