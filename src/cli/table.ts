// Rows of a table on a terminal, with fixed columns so that each can be printed as soon as it is known.
import stringWidth from "string-width";

/** Parting text into graphemes is most of the work of a long list, and Latin letters need none. */
export const displayWidth = (text: string) => (/^[ -~\u00C0-\u024F]*$/.test(text) ? text.length : stringWidth(text));

export interface Column {
  title: string;
  /** In terminal cells, of which a Chinese or Korean character takes two. */
  width: number;
  isFigure?: boolean;
  /** Whether longer text is shortened. Otherwise it pushes the rest of its row along. */
  isCut?: boolean;
}

/** Text from a document or a file name must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, " ");
}

export function tableRow(columns: Column[], cells: string[]): string {
  const padded = columns.map(({ width, isFigure, isCut }, index) => {
    const whole = printable(cells[index] ?? "");
    const text = isCut ? cut(whole, width) : whole;
    const padding = " ".repeat(Math.max(0, width - displayWidth(text)));
    return isFigure ? padding + text : text + padding;
  });
  return `${padded.join("  ").trimEnd()}\n`;
}

export const titleRow = (columns: Column[]) =>
  tableRow(
    columns,
    columns.map(({ title }) => title),
  );

function cut(text: string, width: number): string {
  if (displayWidth(text) <= width) return text;
  const characters = [...text].slice(0, width);
  while (displayWidth(characters.join("")) >= width) characters.pop();
  return `${characters.join("")}…`;
}
