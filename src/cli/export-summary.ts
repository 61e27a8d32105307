// An export's preview, in words for a terminal.
import type { ExportFile, ExportPreview, FileRole, Group, Omission, Remark } from "../domain/exports.ts";
import { count } from "./count.ts";
import { type Column, printable, tableRow } from "./table.ts";

const OMISSIONS: Record<Omission, string> = {
  doubtful: "in doubt (--include-doubtful takes them)",
  duplicate: "possible duplicates (--include-duplicates takes them)",
  undated: "no date",
  noTotal: "no total",
  notBooked: "not a receipt or an invoice, attached to one, or marked not to be booked",
  exported: "exported before",
  noCurrency: "no currency, which a ledger needs",
  noHomeAmount: "foreign, with no home amount (match a bank line, or give one with `counterfoil books`)",
  unpaid: "unpaid, so not for a bank file",
  zeroTotal: "a total of 0, which this format cannot hold",
  tooManyLines: "more lines than one file may hold",
};

const REMARKS: Record<Remark, string> = {
  late: "arrived after their period was exported",
  changed: "edited since they were exported; correct them in the books too",
  removed: "exported, and since trashed or no longer booked; remove them from the books too",
  again: "in an earlier export too (--new leaves them out)",
  notConverted: "in a foreign currency, with no home amount",
  foreignTax: "foreign tax is booked as cost",
  noAccount: "no account that this format can take, so a general one is used",
  noTaxCode: "a tax rate has no tax code",
  numberChanged: "the number is changed to fit",
  textChanged: "the supplier's name is changed to fit",
  longNumber: "Excel will alter an identifier if it opens this CSV file; --format xlsx keeps it",
  asPayment: "already paid, so written as payments and not as bills",
  asJournal: "credit notes, written as journal entries",
  asCreditNote: "credit notes, written as bills with a negative total",
  withoutTax: "already paid, so written to a bank file, which holds no account or tax",
};

const ROLES: Record<FileRole, string> = {
  table: "",
  ledger: "",
  pack: "",
  bills: ", to import as bills with tax included",
  payments: ", to import as a bank statement for",
  journal: ", to import as journal entries",
  batch: ", for the fiscal year from",
};

const REMARKS_NAMED = 10;
const documents = (number: number) => count(number, "document");

function groupText(heading: string, { count, documents: named }: Group<string>, limit: number): string {
  const lines = named.slice(0, limit).map(({ id, date, supplier, total, currency, detail }) => {
    const parts = [`#${id}`, date, supplier, total && `${total} ${currency ?? ""}`.trim(), detail && `-> ${detail}`];
    return `  ${printable(parts.filter(Boolean).join("  "))}\n`;
  });
  return `${heading}\n${lines.join("")}${count > lines.length ? `  and ${count - lines.length} more\n` : ""}`;
}

/** Every document left out is named, except those that an earlier export holds. */
export function findingsText({ omitted, remarks }: ExportPreview): string {
  const left = omitted.map((group) =>
    groupText(
      `Left out, ${documents(group.count)}: ${OMISSIONS[group.reason]}`,
      group,
      group.reason === "exported" ? REMARKS_NAMED : group.count,
    ),
  );
  const noted = remarks.map((group) =>
    groupText(`Note, ${documents(group.count)}: ${REMARKS[group.reason]}`, group, REMARKS_NAMED),
  );
  return [...left, ...noted].join("");
}

const COLUMNS: Column[] = [
  { title: "Currency", width: 8 },
  { title: "Rate", width: 8 },
  ...["Net", "Tax", "Total"].map((title) => ({ title, width: 14, isFigure: true })),
];

export function totalsText({ totals, booked }: ExportPreview, showsBooked: boolean): string {
  const printed = totals.flatMap(({ currency, rates, ...whole }) =>
    [
      ...rates.map((sums) => ({ ...sums, rate: sums.rate ? `${sums.rate}%` : "no rate" })),
      { ...whole, rate: "all" },
    ].map((sums) => ({ currency, ...sums })),
  );
  const rows = [...printed, ...(showsBooked ? booked.map((sums) => ({ ...sums, rate: "booked" })) : [])];
  const cells = rows.map(({ currency, rate, net, tax, gross }) => [currency ?? "?", rate, net, tax, gross]);
  return cells.length === 0
    ? ""
    : [COLUMNS.map(({ title }) => title), ...cells].map((row) => tableRow(COLUMNS, row)).join("");
}

export function fileText(path: string, { role, label, documentCount }: ExportFile): string {
  return `${printable(`${path}: ${documents(documentCount)}${ROLES[role]} ${label}`.trimEnd())}\n`;
}
