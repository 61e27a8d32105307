import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { markRepaid, match, matchAutomatically, setNeedsReceipt, unmatch } from "../../src/bank/matches.ts";
import { bankLines, employeeDebts, receiptsWithoutLines } from "../../src/bank/overview.ts";
import { bankReport } from "../../src/bank/reports.ts";
import { importStatement, listStatements, removeStatement } from "../../src/bank/statements.ts";
import type { StatementChoices } from "../../src/domain/bank.ts";
import { addPaidFrom } from "../../src/library/categories.ts";
import { step } from "../../src/library/changes.ts";
import { changeBookings, editDocument, setSplit } from "../../src/library/edits.ts";
import type { Library } from "../../src/library/library.ts";
import { booksIn, buy, exported } from "../export/books.ts";

const books = () => booksIn("DE", "EUR");
const load = (library: Library, rows: string[], choices?: StatementChoices) =>
  importStatement(library, "bank.csv", Buffer.from(["Date,Description,Amount", ...rows].join("\n")), choices);
const outcomes = (library: Library) =>
  bankLines(library)
    .sort((a, b) => a.id - b.id)
    .map(({ state, documents, suggestions }) =>
      [state, ...documents.map(({ id }) => id), ...suggestions.map(({ id, doubt }) => `${id} ${doubt}`)].join(" "),
    );
const booked = async (library: Library) =>
  JSON.parse((await exported(library, { format: "json", includeDoubtful: true })).bytes.toString());

test("only a unique pair of amount, date and name is matched; the rest is suggested", async () => {
  const library = books();
  buy(library, { merchant: "Bäckerei Müller GmbH", total: "4.20" });
  buy(library, { merchant: "Cafe Ono", total: "3.80", time: "09:14" });
  buy(library, { merchant: "Cafe Ono", total: "3.80", time: "15:40" });
  buy(library, { merchant: "Trattoria Roma", total: "62.00" });
  buy(library, { merchant: "Papier Nord", number: "RE-1042", date: "2026-02-01" }, { kind: "invoice" });
  buy(library, { merchant: "Kiosk Lind", total: "9.99" });
  buy(library, { merchant: "Elektro Sand", total: "-24.99" });
  buy(library, { merchant: "Tankhof", total: "50.00", paymentMethod: "cash" });
  await load(library, [
    "2026-03-06,BAECKEREI MUELLER//BERLIN,-4.20",
    "2026-03-05,CAFE ONO,-3.80",
    "2026-03-05,TRATTORIA ROMA,-70.00",
    "2026-03-10,Transfer RE1042,-119.00",
    "2026-03-05,SUMUP *XY,-9.99",
    "2026-03-07,ELEKTRO SAND,24.99",
    "2026-03-05,TANKHOF,-50.00",
    "2026-05-05,KIOSK LIND,-9.99",
  ]);
  expect(outcomes(library)).toEqual([
    "matched 1",
    "suggested 2 ambiguous 3 ambiguous",
    "suggested 4 otherAmount",
    "matched 5",
    "suggested 6 otherName",
    "matched 7",
    "missing",
    "missing",
  ]);
  expect(receiptsWithoutLines(library, { from: "2026-03-01", to: "2026-03-31" }).map(({ id }) => id)).toEqual([
    2, 3, 4, 6,
  ]);
  expect([...bankReport(library, "lines", {}).rows]).toHaveLength(5);
});

test("overlapping statements add no line twice, in any format, and equal payments stay apart", async () => {
  const library = books();
  const coffee = "2026-03-04,CAFE ONO 0042,-3.80";
  expect((await load(library, [coffee, coffee])).added).toBe(2);
  expect((await load(library, [coffee, coffee, coffee, "2026-03-04,OTHER SHOP,-3.80"])).added).toBe(2);
  const ofx =
    "<OFX><STMTRS><CURDEF>EUR<STMTTRN><DTPOSTED>20260304<TRNAMT>-3.8<FITID>1<NAME>Cafe Ono Berlin</STMTTRN></STMTRS></OFX>";
  expect((await importStatement(library, "a.ofx", Buffer.from(ofx))).added).toBe(0);
  removeStatement(library, listStatements(library)[0]!.id);
  expect(bankLines(library)).toHaveLength(2);
  for (const account of ["Visa", "Giro"])
    expect((await load(library, ["2026-03-09,FEE,-5.00"], { account })).added).toBe(1);
});

test("a bank's choices are remembered, and what a file shows outranks them", async () => {
  const library = books();
  const file = (row: string) => iconv.encode(`Buchungstag;Empfänger;Betrag\n${row}`, "windows-1252");
  await importStatement(library, "1.csv", file("03/04/2026;Müller;12,00"), {
    encoding: "windows-1252",
    dateOrder: "dmy",
    purchases: "positive",
  });
  expect((await importStatement(library, "2.csv", file("05/04/2026;Söhne;7,00"))).recalled).toEqual({
    dateOrder: "dmy",
    purchases: "positive",
  });
  await importStatement(library, "3.csv", file("04/25/2026;Süd;1,00"));
  expect(bankLines(library).map(({ date, amount, payee }) => `${date} ${amount} ${payee}`)).toEqual([
    "2026-04-25 -1.00 Süd",
    "2026-04-05 -7.00 Söhne",
    "2026-04-03 -12.00 Müller",
  ]);
});

test("a foreign receipt keeps the bank's amount beside its own, until its total is corrected", async () => {
  const library = books();
  const id = buy(library, { merchant: "Oak Hardware", currency: "USD", total: "40.00" });
  await load(library, ["2026-03-06,OAK HARDWARE USD 40.00,-36.90"]);
  expect(await booked(library)).toMatchObject([{ total: "40.00", home: { total: "36.90", source: "bank" } }]);
  editDocument(library, id, [{ op: "field", name: "total", value: "400.00" }]);
  expect(await booked(library)).toMatchObject([{ home: null }]);
  matchAutomatically(library);
  expect(outcomes(library)).toEqual([`suggested ${id} otherCurrency`]);
});

test("a person matches one to many either way, records a tip, and unmatches for good", async () => {
  const library = books();
  const ids = ["62.00", "10.00", "20.00", "100.00", "5.00"].map((total) => buy(library, { merchant: "Roma", total }));
  await load(library, [
    "2026-03-05,A,-70.00",
    "2026-03-05,B,-30.00",
    "2026-03-05,C,-60.00",
    "2026-03-06,C,-40.00",
    "2026-03-05,ROMA,-5.00",
  ]);
  expect(() => match(library, [1], [ids[0]!])).toThrow("tip or a fee");
  expect(() => match(library, [1], [ids[1]!], "tip")).toThrow("too far apart");
  match(library, [1], [ids[0]!], "tip");
  match(library, [2], [ids[1]!, ids[2]!]);
  match(library, [3, 4], [ids[3]!]);
  expect(() => match(library, [1], [ids[3]!])).toThrow("already matched");
  expect((await booked(library))[0]).toMatchObject({
    total: "62.00",
    booked: { total: "70.00", lines: [{ gross: "62.00" }, { gross: "8.00", extra: "tip" }] },
  });
  unmatch(library, 5);
  matchAutomatically(library);
  expect(outcomes(library)).toEqual(["matched 1", "matched 2 3", "matched 4", "matched 4", "missing"]);
  step(library, "undo");
  expect(outcomes(library)[4]).toBe("matched 5");
});

test("a payee that needs no receipt is remembered", async () => {
  const library = books();
  await load(library, ["2026-03-28,Wages A Lind 03/2026,-2000.00", "2026-03-28,Rent,-900.00"]);
  setNeedsReceipt(library, 1, false, true);
  await load(library, ["2026-04-28,Wages A Lind 04/2026,-2100.00"]);
  expect(outcomes(library)).toEqual(["exempt", "missing", "exempt"]);
  setNeedsReceipt(library, 3, true, true);
  expect(outcomes(library)).toEqual(["missing", "missing", "missing"]);
});

test("an employee is owed their outlays, less private shares, until they are paid back", async () => {
  const library = books();
  const ids = ["10.00", "20.00", "40.00"].map((total) => buy(library, { total }));
  changeBookings(library, ids, { paidFromId: addPaidFrom(library, { kind: "employee", name: "Driver" }) });
  setSplit(library, ids[2]!, {
    method: "amount",
    parts: [{ categoryId: null, isPrivate: true, value: "15.00", items: [] }],
  });
  expect(employeeDebts(library)).toMatchObject([{ employee: "Driver", currency: "EUR", total: "55.00" }]);
  await load(library, ["2026-03-20,Expenses,-35.00"]);
  match(library, [1], [ids[0]!, ids[2]!]);
  expect((await booked(library))[2]).toMatchObject({ payment: "employee", booked: { total: "40.00" } });
  expect(employeeDebts(library)).toMatchObject([{ total: "20.00" }]);
  markRepaid(library, [ids[1]!]);
  expect(employeeDebts(library)).toEqual([]);
});
