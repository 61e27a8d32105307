// Cells of a CSV file that a spreadsheet will open.

/** A spreadsheet runs a cell that starts with one of these, full-width forms and leading blanks included. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const PLAIN_NUMBER = /^-?\d+(?:[.,]\d+)?$/;
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** Text that no spreadsheet runs as a formula. A negative amount is left as it is. */
export function defuseFormula(text: string): string {
  return FORMULA_START.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
}

/** Quoted around any usual separator: a spreadsheet that expects another one must not find a cell's start inside. */
export function csvCell(text: string): string {
  const safe = defuseFormula(text);
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function csvRow(cells: readonly string[], separator = ","): string {
  return `${cells.map(csvCell).join(separator)}\r\n`;
}

const MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])";
const NOT_KEPT_AS_TEXT = new RegExp(
  `^(?:${[
    "\\d{12,}|0\\d+",
    "\\d+(?:[.,]\\d+)?E[-+]?\\d+",
    "\\d+[.,]\\d+",
    "\\d{1,4}(?:[-/.]\\d{1,4}){1,2}",
    `(?:\\d{1,2}[-/ .]?)?${MONTH}[-/ .]?\\d{1,4}|\\d{1,4}[-/ .]?${MONTH}`,
  ].join("|")})$`,
  "i",
);

/** Whether a spreadsheet that opens a CSV file may take this identifier for a number or a date, and show another. */
export function isAlteredBySpreadsheet(identifier: string | null | undefined): identifier is string {
  return Boolean(identifier && NOT_KEPT_AS_TEXT.test(identifier));
}
