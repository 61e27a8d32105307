// What is still missing after matching, as tables to send to whoever must find it.
import type { BankReport } from "../domain/bank.ts";
import type { Period } from "../domain/exports.ts";
import type { Library } from "../library/library.ts";
import type { CellType, Table } from "../tables/table.ts";
import { dropLapsedMatches } from "./matches.ts";
import { bankLines, employeeDebts, type Receipt, receiptsWithoutLines } from "./overview.ts";

const columnsOf = (types: Record<string, CellType>) => Object.entries(types).map(([title, type]) => ({ title, type }));

const RECEIPT_COLUMNS = {
  Document: "number",
  Date: "date",
  Supplier: "text",
  Number: "text",
  Currency: "text",
  Total: "number",
} as const;
const receiptCells = ({ id, date, supplier, number, currency, total }: Receipt) => [
  String(id),
  date,
  supplier,
  number,
  currency,
  total,
];

const REPORTS: Record<BankReport, (library: Library, period: Period) => Table> = {
  lines: (library, period) => ({
    name: "Lines without a receipt",
    columns: columnsOf({
      Date: "date",
      Amount: "number",
      Currency: "text",
      Payee: "text",
      Text: "text",
      Account: "text",
    }),
    rows: bankLines(library, period)
      .filter(({ state }) => state === "missing" || state === "suggested")
      .map(({ date, amount, currency, payee, text, account }) => [date, amount, currency, payee, text, account]),
  }),
  receipts: (library, period) => ({
    name: "Receipts without a line",
    columns: columnsOf(RECEIPT_COLUMNS),
    rows: receiptsWithoutLines(library, period).map(receiptCells),
  }),
  employees: (library) => ({
    name: "Owed to employees",
    columns: columnsOf({ Employee: "text", ...RECEIPT_COLUMNS, Owed: "number", "Owed in": "text", "In doubt": "text" }),
    rows: employeeDebts(library).flatMap(({ employee, currency, documents }) =>
      documents.map((outlay) => [
        employee,
        ...receiptCells(outlay),
        outlay.owed,
        currency,
        outlay.isDoubtful ? "yes" : null,
      ]),
    ),
  }),
};

export function bankReport(library: Library, report: BankReport, period: Period): Table {
  dropLapsedMatches(library);
  return REPORTS[report](library, period);
}
