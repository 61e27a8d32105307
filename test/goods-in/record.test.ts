import fc from "fast-check";
import { readSheet } from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { type DeliveryChange, problemsOf, shelfLifeOf } from "../../src/domain/goods-in.ts";
import { readCode } from "../../src/domain/gs1.ts";
import { changeDelivery, endStock } from "../../src/goods-in/changes.ts";
import { expiryList, recall } from "../../src/goods-in/lists.ts";
import { getDelivery } from "../../src/goods-in/record.ts";
import { registerOf, registerTable } from "../../src/goods-in/register.ts";
import { scanPack } from "../../src/goods-in/scans.ts";
import { setStaff } from "../../src/goods-in/staff.ts";
import { step } from "../../src/library/changes.ts";
import { trashDocuments } from "../../src/library/confirm.ts";
import { editDocument } from "../../src/library/edits.ts";
import { checkHistory, historyOf } from "../../src/library/history.ts";
import { listDocumentIds } from "../../src/library/lists.ts";
import { mergeDocuments } from "../../src/library/regroup.ts";
import { tableFile } from "../../src/tables/write.ts";
import { addDocument, tempLibrary, textReader } from "../support/library.ts";

const [GS, GTIN, OTHER_GTIN] = ["\x1D", "04012345678901", "06901234567892"];
const pack = (lot: string, expiry = "280500", gtin = GTIN) => `01${gtin}10${lot}${GS}17${expiry}`;

describe("codes", () => {
  const AB17 = { kind: "pack", pack: { product: GTIN, lot: "AB17", expiry: "2028-05" }, others: [] };
  test.each([pack("AB17"), `]d2${pack("AB17")}`, `(01)${GTIN}(17)280500(10)AB17`, `01${GTIN}21X1${GS}1728050010AB17`])(
    "%j",
    (text) => expect(readCode(text)).toEqual(AB17),
  );

  test("a PPN, a traceability code, and a wrong check digit", () => {
    expect(readCode(`[)>\x1E06${GS}9N111234567842${GS}1TAB17${GS}D280531${GS}S1\x1E\x04`)).toMatchObject({
      pack: { lot: "AB17", expiry: "2028-05-31" },
    });
    expect(readCode("81234560000000011234")).toEqual({ kind: "trace" });
    expect(readCode(pack("AB17", "280500", "04012345678902"))).toEqual({ kind: "unknown" });
  });

  test("any lot and serial number come back exactly, in any order", () => {
    const value = fc.stringMatching(/^[A-Za-z0-9./-]{1,20}$/);
    const property = fc.property(
      value,
      value,
      fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
      (lot, serial, order) => {
        const fields = [`10${lot}${GS}`, `21${serial}${GS}`, "17280531"];
        expect(readCode(`01${GTIN}${order.map((index) => fields[index]).join("")}`)).toMatchObject({
          pack: { lot, expiry: "2028-05-31" },
        });
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

test("a month's expiry holds through its last day", () => {
  expect(["2028-05-31", "2028-06-01", "2028-01-01", "2027-01-01"].map((on) => shelfLifeOf("2028-05", on, 180))).toEqual(
    ["shortDated", "expired", "shortDated", null],
  );
});

const ITEMS = [
  { name: "Ibuprofen", lot: "K401", expiry: "2028-05", quantity: "10" },
  { name: "Ibuprofen", lot: "K402", expiry: "2028-05", quantity: "6" },
  { name: "Amoxicillin", lot: "O03170", expiry: "2027-11-30", quantity: "40" },
];

function pharmacy() {
  const library = tempLibrary();
  setStaff(library, "Clerk", true);
  const note = (number: string, items = ITEMS, text?: string) =>
    addDocument(
      library,
      { merchant: "Nord Pharma", number, date: "2026-03-04" },
      { kind: "shippingNote", status: "review", items, text },
    );
  const id = note("LS-1001");
  const record = () => getDelivery(library, id);
  const change = (what: DeliveryChange) => changeDelivery(library, id, "Clerk", what);
  const lines = record().lines.map(({ line }) => line) as [number, number, number];
  function confirmAll() {
    change({ op: "field", name: "arrivedAt", value: "2026-03-05T09:30" });
    for (const line of record().lines)
      for (const name of ["lot", "expiry"] as const)
        change({ op: "confirm", line: line.line, name, value: line[name] });
  }
  return {
    library,
    id,
    note,
    record,
    change,
    lines,
    confirmAll,
    scan: (text: string, line?: number) => scanPack(library, id, "Clerk", text, line),
  };
}

describe("scans", () => {
  test("a pack finds its own line, and a month stays a month", () => {
    const { scan, record, lines } = pharmacy();
    expect(scan(pack("K402", "280531"))).toEqual({ outcome: "agrees", line: lines[1] });
    expect(record().lines).toMatchObject([
      { lotCheck: null },
      { lot: "K402", expiry: "2028-05", lotCheck: "scan", expiryCheck: "scan" },
      { lotCheck: null },
    ]);
  });

  test("a look-alike confirms nothing, keeps both values, and holds up signing until it is decided", () => {
    const { library, id, scan, record, change, lines, confirmAll } = pharmacy();
    expect(scan(pack("003170", "271130"))).toEqual({ outcome: "differs", line: lines[2] });
    expect(record().lines[2]).toMatchObject({ lot: "O03170", lotCheck: null });
    confirmAll();
    expect(() => change({ op: "sign" })).toThrow("undecidedScan");
    change({ op: "decide", scan: 1, decision: "pack" });
    expect(record()).toMatchObject({
      lines: [{}, {}, { lot: "003170", lotCheck: "pack", printed: { lot: { value: "O03170" } } }],
      scans: [{ lot: "003170", noteLot: "O03170" }],
    });
    expect(listDocumentIds(library, { lot: "OO3I7D" })).toEqual([id]);
  });

  test("correcting a misreading settles the difference, in the document too", () => {
    const { scan, record, change, lines } = pharmacy();
    scan(pack("003170", "271130"));
    change({ op: "cell", line: lines[2], name: "lot", value: "003170" });
    expect(record()).toMatchObject({
      lines: [{}, {}, { lotCheck: "typed", printed: { lot: { value: "003170" } } }],
      scans: [{ outcome: "agrees" }],
    });
  });

  test("another expiry, another lot of a known product, and a stranger all need a decision", () => {
    const { library, id, scan, record, change, lines } = pharmacy();
    expect(scan(pack("K401", "280600"))).toEqual({ outcome: "differs", line: lines[0] });
    scan(pack("K402"));
    expect(scan(pack("ZZ99"))).toEqual({ outcome: "differs", line: lines[1] });
    change({ op: "decide", scan: 3, decision: "ownLine" });
    expect(record().lines.map(({ name, lot }) => `${name} ${lot}`)).toEqual([
      "Ibuprofen K401",
      "Ibuprofen K402",
      "Ibuprofen ZZ99",
      "Amoxicillin O03170",
    ]);
    expect(scan(pack("X777", "280500", OTHER_GTIN))).toEqual({ outcome: "differs", line: null });
    expect(listDocumentIds(library, { lot: "X777" })).toEqual([id]);
  });

  test("lost separators are flagged and not guessed at", () => {
    const { scan, record } = pharmacy();
    expect(() => scan(`01${GTIN}10K40117280500`)).toThrow("without its separators");
    expect(() => scan(`01${GTIN}1728050010K40121ABC`)).toThrow("without its separators");
    expect(record().scans).toEqual([]);
    expect(scan(`01${GTIN}1728050010K401`).outcome).toBe("agrees");
  });

  test("a traceability code is stored as text and confirms no lot", () => {
    const { scan, record, lines } = pharmacy();
    expect(scan("81234560000000011234", lines[2])).toEqual({ outcome: "trace", line: lines[2] });
    expect(scan("81234560000000025678", lines[0])).toEqual({ outcome: "trace", line: lines[2] });
    expect(scan("81234560000000011234").outcome).toBe("repeat");
    expect(record().lines.map(({ lotCheck }) => lotCheck)).toEqual([null, null, null]);
  });
});

test("signing needs every value confirmed, and a reason for whatever is not plainly accepted", () => {
  const { library, id, record, change, lines, confirmAll } = pharmacy();
  expect(() => changeDelivery(library, id, "Stranger", { op: "add" })).toThrow("staff list");
  expect(() => change({ op: "confirm", line: lines[0], name: "lot", value: "K400" })).toThrow("has changed");
  expect(() => change({ op: "sign" })).toThrow("not complete");
  confirmAll();
  change({ op: "cell", line: lines[0], name: "accepted", value: "11" });
  change({ op: "cell", line: lines[1], name: "result", value: "onHold" });
  change({ op: "cell", line: lines[2], name: "expiry", value: "2026-02" });
  change({ op: "split", line: lines[2] });
  expect(problemsOf(record()).map(({ problem }) => problem)).toEqual([
    "tooManyAccepted",
    "noReason",
    "expiredAccepted",
    "unconfirmed",
  ]);
});

test("a signed record is locked against every way in, and each change keeps who, when and the old value", async () => {
  const { library, id, note, record, change, lines, confirmAll } = pharmacy();
  confirmAll();
  change({ op: "sign" });
  const values = () => JSON.stringify(record(), (key, value) => (key === "printed" ? undefined : value));
  const signed = values();
  const correction: DeliveryChange = { op: "cell", line: lines[0], name: "lot", value: "K407" };
  expect(() => change(correction)).toThrow("signed off");
  step(library, "undo");
  await expect(mergeDocuments(library, textReader(), [note("LS-7", []), id])).rejects.toThrow("goods-in record");
  editDocument(library, id, [
    { op: "cell", row: lines[0], name: "lot", value: "X" },
    { op: "field", name: "merchant", value: "Y" },
    { op: "removeRow", row: lines[1] },
    { op: "addRow", table: "items" },
  ]);
  trashDocuments(library, [id]);
  expect([values(), recall(library, "K402").length, registerOf(library, {}).deliveries.length]).toEqual([signed, 1, 1]);
  expect(() => change({ op: "unlock", reason: " " })).toThrow("reason");
  change({ op: "unlock", reason: "Wrong lot" });
  change(correction);
  const [latest, unlocking] = historyOf(library, id).filter(({ action }) => action === "goodsIn");
  expect(latest).toMatchObject({
    actor: "Clerk",
    details: expect.arrayContaining([{ subject: `line.${lines[0]}.lot`, before: "K401", after: "K407" }]),
  });
  expect(unlocking!.details).toContainEqual({ subject: "why", before: null, after: "Wrong lot" });
  expect(checkHistory(library).broken).toBeUndefined();
});

test("a recall finds every delivery of a lot: look-alikes, unconfirmed notes, and lots outside the table", () => {
  const { library, note } = pharmacy();
  const item = (lot: string) => [{ ...ITEMS[0]!, lot }];
  const [same, alike, part, printed] = [
    note("A-1", item("5b2g-01")),
    note("B-22", item("S8Z6DI")),
    note("C-333", item("X5B2G01")),
    note("D-4444", [], "Ch.-B. 5B2G01"),
  ];
  note("E-55555", item("5B2G02"));
  expect(recall(library, "5B2G01").map(({ id, closeness, state }) => [id, closeness, state])).toEqual([
    [same, "same", "open"],
    [alike, "lookAlike", "open"],
    [part, "part", "open"],
    [printed, "text", "open"],
  ]);
});

test("the expiry list runs soonest first, until a lot is used up, returned or rejected", () => {
  const { library, id, change, lines, confirmAll } = pharmacy();
  const lots = (isEnded?: boolean) => expiryList(library, isEnded).map(({ lot }) => lot);
  expect(lots()).toEqual(["O03170", "K401", "K402"]);
  confirmAll();
  change({ op: "cell", line: lines[1], name: "result", value: "rejected" });
  change({ op: "cell", line: lines[1], name: "reason", value: "Crushed" });
  change({ op: "sign" });
  endStock(library, id, lines[2], "Clerk", "usedUp");
  expect([lots(), lots(true)]).toEqual([["K401"], ["O03170"]]);
});

test("the register holds signed deliveries, with lots as text and months as months", async () => {
  const { library, note, change, lines, confirmAll } = pharmacy();
  const unsigned = note("LS-2002", [{ ...ITEMS[0]!, lot: "2603E12" }]);
  change({ op: "cell", line: lines[0], name: "lot", value: "003170" });
  confirmAll();
  change({ op: "sign" });
  const register = registerOf(library, { from: "2026-03-01", to: "2026-03-31" });
  expect(register.unsigned).toMatchObject([{ id: unsigned }]);
  const style = { separator: ";", decimalMark: ",", dateForm: "YYYY-MM-DD" } as const;
  expect(String(await tableFile(registerTable(register), "csv", style))).toContain(';"003170\t";');
  const [titles, ...rows] = await readSheet(await tableFile(registerTable(register), "xlsx", style));
  expect(rows).toHaveLength(3);
  expect(Object.fromEntries(titles!.map((title, index) => [title, rows[0]![index]]))).toMatchObject({
    ...{ Arrived: new Date("2026-03-05"), Lot: "003170", Expiry: "2028-05", Delivered: 10, Accepted: 10 },
    ...{ Result: "accepted", Checker: "Clerk", "Lot checked": "typed", Record: "signed" },
  });
});
