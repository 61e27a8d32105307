import { basename } from "node:path";
import { type Command, Option } from "commander";
import { type BankLine, bankLines } from "../bank/overview.ts";
import { type Imported, importStatement } from "../bank/statements.ts";
import { COLUMN_ROLES, PURCHASE_SIGNS, type StatementChoices } from "../domain/bank.ts";
import { DATE_ORDERS } from "../domain/dates.ts";
import { DECIMAL_MARKS } from "../domain/exports.ts";
import { Failure } from "../domain/failure.ts";
import { count } from "./count.ts";
import { libraryOption, withLibrary } from "./library-option.ts";
import { type Column, printable, tableRow, titleRow } from "./table.ts";
import { letterCode, nameAmong, readTableFile } from "./values.ts";

interface Flags extends StatementChoices {
  library?: string;
  format: "table" | "jsonl";
}

/** How to answer each question that a file can leave open. */
const ANSWERS: Record<string, string> = {
  askEncoding: "--encoding NAME",
  askColumns: "--columns with each column's role, such as date,text,,amount",
  askDateOrder: "--date-order dmy, mdy or ymd",
  askDecimalMark: '--decimal-mark "." or ","',
  askPurchases: "--purchases positive or negative",
};

const COLUMNS: Column[] = [
  { title: "Line", width: 6, isFigure: true },
  { title: "Date", width: 10 },
  { title: "Amount", width: 12, isFigure: true },
  { title: "Text", width: 40, isCut: true },
  { title: "Document", width: 30 },
];

function roleList(text: string): StatementChoices["columns"] {
  return text.split(",").map((given) => (given.trim() ? nameAmong(COLUMN_ROLES, given) : null));
}

export function register(program: Command): void {
  program
    .command("match")
    .description("Import a bank statement, and match its lines with receipts and invoices.")
    .argument("<statement>", "a CSV, XLSX, OFX or CAMT.053 file")
    .addOption(new Option("--format <format>", "how to print the lines").choices(["table", "jsonl"]).default("table"))
    .option("--account <name>", "the account that it is for, if the file does not say")
    .option(
      "--currency <code>",
      "its currency, if the file does not say and it is not the business's",
      letterCode(3, "EUR"),
    )
    .option("--encoding <name>", "if it is not UTF-8: windows-1252, gbk, euc-kr and so on")
    .option("--columns <roles>", `each column's role from the left, or nothing: ${COLUMN_ROLES.join(", ")}`, roleList)
    .addOption(new Option("--date-order <order>", "if the dates leave it open").choices(DATE_ORDERS))
    .addOption(new Option("--decimal-mark <mark>", "if the amounts leave it open").choices(DECIMAL_MARKS))
    .addOption(new Option("--purchases <sign>", "how the file shows money spent").choices(PURCHASE_SIGNS))
    .addOption(libraryOption())
    .addHelpText(
      "after",
      "\nThe last five choices are remembered for each bank.\n\nExample:\n  counterfoil match march.csv",
    )
    .action((path: string, flags: Flags) => run(path, flags).catch((error) => Promise.reject(withAnswer(error, path))));
}

function withAnswer(error: unknown, path: string): unknown {
  if (!(error instanceof Failure)) return error;
  const answer = ANSWERS[error.code];
  return new Failure(error.code, printable(`${path}: ${error.message}${answer ? ` Use ${answer}.` : ""}`));
}

async function run(path: string, flags: Flags): Promise<void> {
  const bytes = await readTableFile(path);
  await withLibrary(flags, async (library) => {
    const imported = await importStatement(library, basename(path), bytes, flags);
    const stored = new Map(bankLines(library).map((line) => [line.id, line]));
    const lines = imported.lineIds.flatMap((id) => stored.get(id) ?? []);
    const rows = flags.format === "jsonl" ? lines.map(jsonLine) : [titleRow(COLUMNS), ...lines.map(tableLine)];
    process.stdout.write(rows.join(""));
    console.error(summary(imported, lines));
  });
}

function jsonLine({ id, date, amount, currency, text, state, documents, suggestions }: BankLine): string {
  const ids = documents.map((document) => document.id);
  const suggested = suggestions.map(({ id, doubt }) => ({ document: id, doubt }));
  return `${JSON.stringify({ id, date, amount, currency, text, document: ids[0] ?? null, documents: ids, state, suggestions: suggested })}\n`;
}

function tableLine({ id, date, amount, currency, text, state, documents, suggestions }: BankLine): string {
  const named = [...documents, ...suggestions].map((document) => {
    const isOther = document.currency !== currency || state === "suggested";
    return [`#${document.id}`, document.supplier, isOther && `(${document.total} ${document.currency ?? ""})`]
      .filter(Boolean)
      .join(" ");
  });
  const outcome = {
    matched: named.join(", "),
    suggested: `perhaps ${named.join(" or ")}`,
    missing: "no receipt",
    exempt: "none needed",
  };
  return tableRow(COLUMNS, [String(id), date, amount, text, outcome[state]]);
}

function summary({ added, unbooked, recalled }: Imported, lines: BankLine[]): string {
  const having = (state: BankLine["state"]) => lines.filter((line) => line.state === state).length;
  const parts = [
    `${count(lines.length, "line")}, ${added} of them new: ${having("matched")} matched, ${having("suggested")} with suggestions, ${having("missing")} without a receipt.`,
    unbooked > 0 && `${unbooked} left out as pending, cancelled, or neither in nor out.`,
    recalled.dateOrder && `Dates are read as ${recalled.dateOrder}, as in the last statement with these columns.`,
    recalled.purchases && `Purchases are read as ${recalled.purchases}, as in the last statement with these columns.`,
  ];
  return parts.filter(Boolean).join("\n");
}
