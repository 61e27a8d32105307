// A statement file of any kind to its lines.
import type { StatementChoices, StatementLine } from "../../domain/bank.ts";
import { Failure } from "../../domain/failure.ts";
import { csvReadings, sheetRows } from "../../tables/read.ts";
import { decodeText, refuseOversize } from "../../tables/text.ts";
import { type Recall, readTable, type TableSeen } from "./table.ts";
import { openingKey } from "./text.ts";

export interface Statement {
  format: "csv" | "xlsx" | "ofx" | "camt";
  /** Statements of one source word the same payment alike. */
  source: string;
  lines: StatementLine[];
  /** Payments that are pending, declined or cancelled, or that the bank counts as neither in nor out. */
  unbooked: number;
  /** Choices to remember, by key. */
  lessons: Record<string, StatementChoices>;
  /** Choices that this file left open and an earlier one settled. */
  recalled: StatementChoices;
}

function refuseOtherFormats(start: string): void {
  const refuse = (what: string) =>
    new Failure("statementFormat", `This is ${what}. Download the statement as CSV, XLSX, OFX or CAMT.053.`);
  if (start.startsWith("%PDF")) throw refuse("a PDF");
  if (start.startsWith("\xD0\xCF\x11\xE0")) throw refuse("an old or password-protected Excel file");
  if (/^(\xFF\xD8\xFF|\x89PNG)/.test(start)) throw refuse("a picture");
  if (/^\s*(!Type:|:20:|\{1:)/.test(start)) throw refuse("a QIF or MT940 file");
}

/** `seen` is told what a table looks like as soon as that is known, so that a question about it can show it. */
export async function readStatement(
  bytes: Buffer,
  choices: StatementChoices = {},
  recall: Recall = () => ({}),
  seen: (table: TableSeen) => void = () => {},
): Promise<Statement> {
  refuseOversize(bytes.length);
  const start = bytes.toString("latin1", 0, 16);
  refuseOtherFormats(start);
  if (start.startsWith("PK")) {
    return { format: "xlsx", ...readTable(await sheetRows(bytes), choices, recall, seen) };
  }
  const opening = openingKey(bytes);
  const text = decodeText(bytes, choices.encoding ?? recall(opening).encoding);
  const head = text.slice(0, 4096);
  const lessons = choices.encoding ? { [opening]: { encoding: choices.encoding } } : {};
  if (/^\s*(OFXHEADER|<)/i.test(head)) {
    const format = /<OFX>/i.test(head) ? "ofx" : "camt";
    const read = format === "ofx" ? (await import("./ofx.ts")).readOfx : (await import("./camt.ts")).readCamt;
    const { lines, unbooked } = read(text);
    const named = lines.map((line) => ({ ...line, account: choices.account ?? line.account }));
    return { format, source: format, lines: named, unbooked, lessons, recalled: {} };
  }
  const table = readTable(csvReadings(text), choices, recall, seen);
  return { format: "csv", ...table, lessons: { ...lessons, ...table.lessons } };
}
