import { readSheet } from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { addStarterSet, importCategories } from "../../src/export/categories.ts";
import { setHomeAmount } from "../../src/export/rates.ts";
import { addCategory, addPaidFrom, listCategories } from "../../src/library/categories.ts";
import { changeBookings } from "../../src/library/edits.ts";
import { tempLibrary } from "../support/library.ts";
import { AT_19, booksIn, buy, datevFields, exported, MIXED, records, setSettings } from "./books.ts";

const INVOICE = { ...AT_19, kind: "invoice" as const };
const REFUND = { kind: "invoice" as const, taxes: [{ rate: "19", net: "-100.00", amount: "-19.00" }] };

describe("tables", () => {
  test("CSV has a byte order mark, keeps every script, and runs no formula", async () => {
    const library = tempLibrary();
    buy(library, { merchant: '=HYPERLINK("x")', total: "-24.99" });
    buy(library, { merchant: "Müller 康宁 한빛", number: "003170" });
    const { bytes, remarks } = await exported(library, { format: "csv" });
    expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(records(bytes)).toMatchObject([
      { Supplier: `'=HYPERLINK("x")`, Total: "-24.99" },
      { Supplier: "Müller 康宁 한빛", Number: "003170" },
    ]);
    expect(remarks.longNumber).toEqual([2]);
  });

  test("CSV takes chosen columns, separator, decimal mark and date form", async () => {
    const library = tempLibrary();
    buy(library, {}, AT_19);
    const layout = {
      columns: ["total", "date", "rate"] as ["total", "date", "rate"],
      separator: ",",
      decimalMark: ",",
      dateForm: "DD.MM.YYYY",
    } as const;
    expect((await exported(library, { format: "csv", layout })).bytes.toString()).toBe(
      '\uFEFFTotal,Date,Rate %\r\n"119,00",04.03.2026,19\r\n',
    );
  });

  test("XLSX has real numbers and dates, and identifiers as text", async () => {
    const library = tempLibrary();
    buy(
      library,
      { number: "26000000000000001234" },
      {
        items: [
          { name: "=1+1", code: "constructor", unit: "_x0041_", lot: "003170", expiry: "2028-05", total: "119.00" },
        ],
      },
    );
    const [, row] = await readSheet((await exported(library, { format: "xlsx" })).bytes, "Items");
    expect(row).toEqual([
      1,
      new Date("2026-03-04"),
      "Papier Nord",
      "26000000000000001234",
      "EUR",
      "=1+1",
      "constructor",
      null,
      "_x0041_",
      null,
      null,
      119,
      "003170",
      "2028-05",
    ]);
  });
});

describe("Xero", () => {
  test("an invoice is a bill, and what was paid at the till goes to a statement for its means of payment", async () => {
    const library = booksIn("GB", "GBP");
    const taxes = [{ rate: "20", net: "100.00", amount: "20.00" }];
    buy(
      library,
      { currency: "GBP", total: "120.00", number: "A-1", dueDate: "2026-04-03" },
      { kind: "invoice", taxes },
    );
    const lunch = buy(library, { currency: "GBP", total: "6.00", tax: "1.00", merchant: "Cafe Ono" });
    changeBookings(library, [lunch], { paidFromId: addPaidFrom(library, { kind: "card", name: "Visa" }) });
    const { files } = await exported(library, { format: "xero" });
    expect(files.map(({ suffix }) => suffix)).toEqual([".csv", "-2-payments-Visa.csv"]);
    expect(records(files[0]!.bytes)).toMatchObject([
      {
        "*InvoiceNumber": "A-1",
        "*InvoiceDate": "04/03/2026",
        "*DueDate": "03/04/2026",
        "*UnitAmount": "120.00",
        TaxAmount: "20.00",
        "*TaxType": "20% (VAT on Expenses)",
      },
    ]);
    expect(records(files[1]!.bytes)).toMatchObject([
      { "*Amount": "-6.00", Payee: "Cafe Ono", Reference: "CF-2", TaxType: "20% (VAT on Expenses)" },
    ]);
    setSettings(library, { paidAsBills: true });
    expect((await exported(library, { format: "xero" })).files).toMatchObject([{ role: "bills", documentCount: 2 }]);
  });

  test("files hold 500 rows and cut no bill; a repeated number does not merge two bills", async () => {
    const library = booksIn("DE", "EUR");
    buy(library, { number: "7", date: "2026-01-01" }, INVOICE);
    library.write(() => {
      for (let n = 0; n < 250; n++) buy(library, { number: String(n), total: "129.70" }, { ...MIXED, kind: "invoice" });
    });
    const { files, preview } = await exported(library, { format: "xero" });
    expect(files.map(({ bytes }) => records(bytes).length)).toEqual([499, 2]);
    expect(preview.remarks.find(({ reason }) => reason === "numberChanged")).toMatchObject({
      count: 1,
      documents: [{ detail: "7-CF-9" }],
    });
    expect((await exported(library, { format: "quickbooks" })).files.map(({ documentCount }) => documentCount)).toEqual(
      [100, 100, 51],
    );
  });
});

test("QuickBooks gets credit notes as a journal, and payments as plain ASCII", async () => {
  const library = booksIn("DE", "EUR");
  buy(library, { total: "-119.00", number: "G-1" }, REFUND);
  buy(library, { merchant: "Bäckerei 한빛", total: "3.80" });
  const { files, remarks } = await exported(library, { format: "quickbooks" });
  expect(records(files[0]!.bytes).map((row) => [row["Account Name"], row.Debits, row.Credits])).toEqual([
    ["Accounts Payable (A/P)", "119.00", ""],
    ["Uncategorized Expense", "", "100.00"],
    ["VAT Control", "", "19.00"],
  ]);
  expect(files[1]!.bytes.toString()).toBe("Date,Description,Amount\r\n04/03/2026,Backerei ?? CF-2,-3.80\r\n");
  expect(remarks).toMatchObject({ asJournal: [1], withoutTax: [2], textChanged: [2] });
  expect((await exported(library, { format: "quickbooks-bank" })).omitted).toEqual({ unpaid: [1] });
});

describe("DATEV", () => {
  const text = (length: number) => new RegExp(`^("([^"]|""){0,${length}}")?$`);
  // biome-ignore format: the 31 fields of the header, in order
  const HEADER = [
    /^"EXTF"$/, /^700$/, /^21$/, /^"Buchungsstapel"$/, /^13$/, /^20\d{15}$/, /^$/, text(2), text(25), text(25),
    /^\d{4,7}$/, /^\d{1,5}$/, /^20\d{6}$/, /^[4-8]$/, /^20\d{6}$/, /^20\d{6}$/, text(30), text(2), /^1$/, /^0$/, /^0$/, /^"EUR"$/,
    /^$/, text(1), /^$/, /^$/, /^"0[34]"$/, /^$/, /^$/, text(0), text(16),
  ];
  // biome-ignore format: by column number; all others stay empty
  const BOOKING: Record<number, RegExp> = {
    1: /^(?!0,00)\d{1,10},\d\d$/, 2: /^"[SH]"$/, 3: /^"EUR"$/, 7: /^\d{4,5}$/, 8: /^\d{4,5}$/, 9: /^"\d{0,4}"$/, 10: /^[0-3]\d[01]\d$/,
    11: /^"[A-Za-z\d$&%*+\-/]{1,36}"$/, 12: text(12), 14: text(60), 21: text(20), 22: text(210), 23: text(20), 24: text(210),
    114: /^0$/, 117: /^(\d{8})?$/,
  };

  test("every field keeps to its rule, and no file mixes fiscal years", async () => {
    const library = booksIn("DE", "EUR");
    addStarterSet(library, "skr04", "de");
    const office = listCategories(library).find(({ name }) => name === "Bürobedarf")!.id;
    changeBookings(
      library,
      [buy(library, { number: "RE 2026.14_b", total: "129.70", dueDate: "2026-04-03" }, { ...MIXED, kind: "invoice" })],
      { categoryId: office },
    );
    buy(
      library,
      {
        merchant: `"Müller"; Łódź 康宁 ${"x".repeat(70)}`,
        total: "-119.00",
        date: "2025-12-31",
        paymentMethod: "cash",
      },
      REFUND,
    );
    setHomeAmount(
      library,
      buy(library, { merchant: "Oak", currency: "USD", total: "40.00", tax: "3.00", date: "2026-03-05" }),
      "36.90",
    );
    const waiting = buy(library, { currency: "KRW", total: "8000" });
    const { files, preview, omitted } = await exported(library, { format: "datev" });
    const [old, current] = files.map(({ bytes }) => datevFields(bytes));
    for (const [header, titles, ...rows] of [old!, current!]) {
      expect(header).toHaveLength(31);
      for (const [index, field] of header!.entries())
        expect(field, `header field ${index + 1}`).toMatch(HEADER[index]!);
      expect([titles!.length, titles![113], titles![116]]).toEqual([125, "Festschreibung", "Fälligkeit"]);
      for (const row of rows) {
        expect(row).toHaveLength(125);
        for (const [index, field] of row.entries())
          expect(field, `column ${index + 1}`).toMatch(BOOKING[index + 1] ?? /^$/);
      }
    }
    expect([old![0]!.slice(12, 16), current![0]![12]]).toEqual([["20250101", "4", "20250101", "20251231"], "20260101"]);
    expect(old![2]!.slice(0, 10).join(";")).toBe('119,00;"H";"EUR";;;;6300;1600;"9";3112');
    expect(old![2]![13]).toContain('""Müller""; ?ódz ??');
    expect(current!.slice(2).map((row) => row.slice(0, 11).join(";"))).toEqual([
      '119,00;"S";"EUR";;;;6815;70000;"9";0403;"RE-2026-14-b"',
      '10,70;"S";"EUR";;;;6815;70000;"8";0403;"RE-2026-14-b"',
      '36,90;"S";"EUR";;;;6300;1460;"";0503;"CF-3"',
    ]);
    expect(omitted).toEqual({ noHomeAmount: [waiting] });
    expect(preview.remarks.find(({ reason }) => reason === "numberChanged")!.documents[0]!.detail).toBe("RE-2026-14-b");
  });

  test("a category's ordinary tax code yields to the printed rate, and a special one does not", async () => {
    const library = booksIn("DE", "EUR");
    for (const taxCode of ["9", "94"]) {
      const id = buy(library, { merchant: taxCode, number: taxCode, total: "129.70" }, MIXED);
      changeBookings(library, [id], { categoryId: addCategory(library, { name: taxCode, account: "4930", taxCode }) });
    }
    const rows = datevFields((await exported(library, { format: "datev" })).bytes).slice(2);
    expect(rows.map((row) => row[8])).toEqual(['"9"', '"8"', '"94"', '"94"']);
  });
});

test("a chart is read as accounting software saves it", async () => {
  const library = tempLibrary();
  const chart =
    "Chart of accounts\r\n\r\n*Code;*Name;*Type;*Tax Code\r\n0400;Advertising;Expense;No VAT\r\n;;;\r\n401;Advertising;Expense;\r\n";
  expect(await importCategories(library, Buffer.from(chart))).toBe(2);
  expect(listCategories(library)).toMatchObject([
    { name: "Advertising", account: "0400", taxCode: "No VAT" },
    { name: "Advertising (401)", account: "401" },
  ]);
  await expect(importCategories(library, Buffer.from("a,b\n1,2"))).rejects.toMatchObject({ code: "categoryColumns" });
});
