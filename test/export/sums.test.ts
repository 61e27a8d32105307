import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { EXPORT_FORMATS, type ExportFormat, ROW_KINDS } from "../../src/domain/exports.ts";
import { addCategory } from "../../src/library/categories.ts";
import { setSplit } from "../../src/library/edits.ts";
import type { Library } from "../../src/library/library.ts";
import { tempFolder, textReader } from "../support/library.ts";
import { findProgram } from "../support/programs.ts";
import { booksIn, buy, datevFields, exported, records } from "./books.ts";

const cents = (text: unknown) => Math.round(Number(String(text ?? "").replace(",", ".")) * 100);
const money = (units: number) => (units / 100).toFixed(2);
const total = (values: unknown[]) => values.reduce<number>((all, value) => all + cents(value), 0);

const AWKWARD = ["=SUM(A1)", 'Müller; "Söhne" \\ Co', "(주)한빛 | 분식", "康宁药房", "Two\nlines", "@home", "-"];
const purchase = fc.record({
  merchant: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "grapheme", minLength: 1, maxLength: 70 })),
  number: fc.option(fc.oneof(fc.constantFrom("1", "RE 2026.14_b", "26000000000000001234567"), fc.string()), {
    nil: undefined,
  }),
  date: fc.constantFrom("2025-12-31", "2026-01-01", "2026-03-04"),
  kind: fc.constantFrom("receipt" as const, "invoice" as const),
  sign: fc.constantFrom(1, 1, -1),
  nets: fc.uniqueArray(fc.tuple(fc.constantFrom(19, 7, 0), fc.integer({ min: 1, max: 9_999_999 })), {
    minLength: 1,
    selector: ([rate]) => rate,
  }),
  tip: fc.constantFrom(0, 0, 150),
  privatePercent: fc.constantFrom(0, 0, 33),
});
type Purchase = typeof purchase extends fc.Arbitrary<infer Value> ? Value : never;

function fill(purchases: Purchase[]): { library: Library; gross: number; tax: number } {
  const library = booksIn("DE", "EUR");
  const categoryId = addCategory(library, { name: "사무용품 & more" });
  let [gross, tax] = [0, 0];
  for (const { merchant, number, date, kind, sign, nets, tip, privatePercent } of purchases) {
    const parts = nets.map(([rate, net]) => ({ rate, net: sign * net, tax: sign * Math.round((net * rate) / 100) }));
    const ownTax = parts.reduce((all, part) => all + part.tax, 0);
    const own = parts.reduce((all, part) => all + part.net, ownTax + sign * tip);
    const taxes = parts.map((part) => ({ rate: String(part.rate), net: money(part.net), amount: money(part.tax) }));
    const items = parts.map((part) => ({ name: merchant, total: money(part.net) }));
    const fields = {
      merchant,
      number,
      date,
      total: money(own),
      tax: money(ownTax),
      tip: tip ? money(sign * tip) : undefined,
    };
    const id = buy(library, fields, { kind, taxes, items });
    const share = { value: String(privatePercent), items: [] };
    const split = [
      { ...share, categoryId: null, isPrivate: true },
      { ...share, categoryId, isPrivate: false },
    ];
    if (privatePercent) setSplit(library, id, { method: "percent", parts: split });
    gross += own;
    tax += ownTax;
  }
  return { library, gross, tax };
}

type File = Awaited<ReturnType<typeof exported>>["files"][number];
const column = (file: File, name: string, separator?: string) => records(file.bytes, separator).map((row) => row[name]);

async function sheetTotal(bytes: Uint8Array, sheet: string): Promise<number> {
  const [titles, ...rows] = await readSheet(Buffer.from(bytes), sheet);
  return total(rows.map((row) => row[titles!.indexOf("Total")]));
}

const ledgerTotal = ({ bytes }: File) =>
  total(
    [...bytes.toString().matchAll(/^ {2}(?:Expenses|Equity|Assets:Input)\S* +(\S+) EUR$/gm)].map((match) => match[1]),
  );

function quickbooksTotal(file: File): number {
  if (file.role === "bills") return total(column(file, "Line Amount"));
  if (file.role === "payments") return -total(column(file, "Amount"));
  expect(total(column(file, "Debits"))).toBe(total(column(file, "Credits")));
  return -total(records(file.bytes).map((row) => (row["Account Name"]!.includes("Payable") ? row.Debits : 0)));
}

const TOTALS: Record<ExportFormat, (file: File) => number | Promise<number>> = {
  csv: (file) => total(column(file, "Total", ";")),
  xlsx: ({ bytes }) => sheetTotal(bytes, "Items"),
  json: ({ bytes }) =>
    total(
      JSON.parse(bytes.toString()).flatMap((document: any) => document.booked.lines.map((line: any) => line.gross)),
    ),
  xero: (file) => (file.role === "bills" ? total(column(file, "*UnitAmount")) : -total(column(file, "*Amount"))),
  quickbooks: quickbooksTotal,
  "quickbooks-bank": quickbooksTotal,
  datev: ({ bytes }) =>
    total(
      datevFields(bytes)
        .slice(2)
        .map(([amount, side]) => (side === '"H"' ? `-${amount}` : amount)),
    ),
  beancount: ledgerTotal,
  hledger: ledgerTotal,
  pack: ({ bytes }) => sheetTotal(unzipSync(bytes)["documents.xlsx"]!, "Tax"),
};

test("every format's sums equal the library's to the cent, with refunds, mixed rates, tips and splits", async () => {
  const { default: sharp } = await import("sharp");
  const jpeg = await sharp({ create: { width: 6, height: 9, channels: 3, background: "white" } })
    .jpeg()
    .toBuffer();
  const reader = { ...textReader(), renderPage: async () => jpeg };
  const property = fc.asyncProperty(fc.array(purchase, { minLength: 1, maxLength: 8 }), async (purchases) => {
    const { library, gross, tax } = fill(purchases);
    for (const format of EXPORT_FORMATS) {
      for (const rowKind of format === "csv" ? ROW_KINDS : ["document" as const]) {
        const { files, preview } = await exported(
          library,
          { format, includeDuplicates: true, layout: { rowKind } },
          reader,
        );
        const sums = await Promise.all(files.map(TOTALS[format]));
        const unpaid = total(preview.omitted.flatMap(({ documents }) => documents.map((document) => document.total)));
        expect(sums.reduce((a, b) => a + b) + unpaid, `${format} by ${rowKind}`).toBe(gross);
        if (format === "quickbooks-bank") continue;
        expect(preview.count).toBe(purchases.length);
        expect([
          cents(preview.totals[0]!.gross),
          cents(preview.totals[0]!.tax),
          cents(preview.booked[0]!.gross),
        ]).toEqual([gross, tax, gross]);
        if (format === "csv" && rowKind !== "item") expect(total(column(files[0]!, "Tax", ";"))).toBe(tax);
      }
    }
  });
  await fc.assert(property, { seed: 9, numRuns: 8, endOnFailure: true });
});

async function sampleFile(format: ExportFormat, name: string) {
  const { library, gross } = fill(fc.sample(purchase, { seed: 4, numRuns: 60 }));
  const path = join(tempFolder(), name);
  writeFileSync(path, (await exported(library, { format, includeDuplicates: true })).bytes);
  return { path, gross };
}

const run = (program: string, ...input: string[]) =>
  execFileSync(program, input, { encoding: "utf8", env: { ...process.env, LC_ALL: "C.UTF-8" } });

test.skipIf(!findProgram("hledger"))("hledger accepts the journal strictly, and adds it up alike", async () => {
  const { path, gross } = await sampleFile("hledger", "books.journal");
  run("hledger", "-f", path, "check", "--strict", "ordereddates");
  const rows = records(run("hledger", "-f", path, "balance", "Expenses", "Equity", "Input-Tax", "-O", "csv"));
  expect(cents(rows.at(-1)!.balance!.replace(" EUR", ""))).toBe(gross);
});

test.skipIf(!findProgram("bean-check"))("bean-check accepts the ledger", async () => {
  const { path } = await sampleFile("beancount", "books.beancount");
  expect(run("bean-check", path)).toBe("");
});

test.skipIf(!findProgram("xlsx2csv"))("xlsx2csv reads the workbook, and adds it up alike", async () => {
  const { path, gross } = await sampleFile("xlsx", "books.xlsx");
  const rows = records(run("xlsx2csv", path));
  expect(total(rows.map((row) => row.Total))).toBe(gross);
  expect(rows.map((row) => row.Number)).toContain("26000000000000001234567");
  expect(rows[0]!.Date).toBe("2025-12-31");
});
