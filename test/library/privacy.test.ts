import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { backUp, backupRoot, chooseFolder } from "../../src/library/backup/backup.ts";
import { findSnapshots, restore } from "../../src/library/backup/restore.ts";
import { maskText } from "../../src/library/cards.ts";
import { step } from "../../src/library/changes.ts";
import { confirmDocuments, reopenDocuments, trashDocuments } from "../../src/library/confirm.ts";
import { copyDatabase } from "../../src/library/database.ts";
import { getDocument } from "../../src/library/documents.ts";
import { changeBookings, editDocument } from "../../src/library/edits.ts";
import { eraseDocuments } from "../../src/library/erase.ts";
import { addFile } from "../../src/library/files.ts";
import { historyOf } from "../../src/library/history.ts";
import { openLibrary } from "../../src/library/library.ts";
import { listDocumentIds } from "../../src/library/lists.ts";
import { Queue } from "../../src/library/queue.ts";
import { mergeDocuments, regroupSheets } from "../../src/library/regroup.ts";
import { wordsOf } from "../../src/library/sheets.ts";
import { removePassphrase, setPassphrase } from "../../src/library/vault/convert.ts";
import { unlockKey } from "../../src/library/vault/keyring.ts";
import { verify } from "../../src/library/verify.ts";
import {
  addDocument,
  filesHolding,
  filesUnder,
  readingOf,
  tempFolder,
  tempLibrary,
  textReader,
} from "../support/library.ts";

const SECRET = { merchant: "Zqxjkv Clinic", date: "2026-05-02", total: "8712.43", phone: "0113 496 0871" };
const TEXT = { text: "Zqxjkv Clinic\nWvfgyh treatment\t8712.43" };
const TRACES = ["zqxjkv", "wvfgyh", "8712.43", "4960871"];

describe("card numbers", () => {
  test.each([
    ["VISA 4111 1111 1111 1111", "VISA **** **** **** 1111"],
    ["Card No: 4111111111111112", "Card No: ************1112"],
    ["Kartennummer\n5555-5555-5555-4444", "Kartennummer\n****-****-****-4444"],
    ["카드번호 9410-1234-5678-9012", "카드번호 ****-****-****-9012"],
    ["AMEX 3782 822463 10005 09/27", "AMEX **** ****** *0005 09/27"],
    ["MASTERCARD\nAcct 5555555555554444", "MASTERCARD\nAcct ************4444"],
    ["Invoice 12 paid by card 4111111111111111", "Invoice 12 paid by card ************1111"],
  ])("%j is masked", (text, masked) => expect(maskText(text)).toBe(masked));

  test.each([
    "4111111111111111",
    "VISA\nInvoice No 4111111111111111",
    "Paid by card\nLot 4111111111111111",
    "VISA\n批号 4111111111111111",
    "Credit note 4111111111111111",
    "VAT 4111111111111111\nCard",
    "Birthday card 4012345678901 2.50",
    "Card No 4111********1111",
    "Visa ref 4111111111111111",
  ])("%j is not", (text) => expect(maskText(text)).toBe(text));

  test("are masked in all that is stored, while the original and the invoice number stay", () => {
    const library = tempLibrary();
    const text = "Invoice 5555555555554444\nVISA\t4111111111111111";
    const id = addDocument(library, { number: "5555555555554444", paymentMethod: "VISA 4111111111111111" }, { text });
    changeBookings(library, [id], { note: "card 4111111111111111" });
    const stored = JSON.stringify([getDocument(library, id), wordsOf(library, id), historyOf(library, id)]);
    expect(stored).not.toContain("4111111111111111");
    expect(listDocumentIds(library, { search: "5555555555554444" })).toEqual([id]);
    library.close();
    expect(filesHolding(library.folder, "4111111111111111")).toEqual(filesUnder(join(library.folder, "originals")));
  });
});

test.skipIf(process.platform === "win32")("nobody but its owner can read a library or its backup", async () => {
  const library = tempLibrary();
  await addFile(library, "a.jpg", { bytes: Buffer.from("a") }, "test");
  const root = backupRoot(library, tempFolder());
  await backUp(library, root);
  const paths = [library.folder, root].flatMap((folder) => [folder, ...filesUnder(folder)]);
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

describe("erasing", () => {
  test("leaves no trace in the folder, and a history that verifies", async () => {
    const library = tempLibrary();
    const other = addDocument(library, { merchant: "Cafe Ono" });
    const [id, page] = [addDocument(library, SECRET, TEXT), addDocument(library, SECRET, TEXT)];
    editDocument(library, id, [{ op: "field", name: "merchant", value: "Zqxjkv Clinic Ltd" }]);
    changeBookings(library, [page], { note: "wvfgyh" });
    await mergeDocuments(library, textReader(), [id, page]);
    const splitOff = { ...textReader(), understand: async (sheets: any) => readingOf(sheets, SECRET, {}) };
    await regroupSheets(library, splitOff, id, [[2], [3]]);
    step(library, "undo");
    await backUp(library);
    trashDocuments(library, [id]);
    expect(await eraseDocuments(library)).toEqual({ erased: [id], kept: [], sharedFiles: [] });
    expect(step(library, "undo")).toBeNull();
    expect(historyOf(library, id)[0]).toMatchObject({ action: "erase", details: [] });
    expect(await verify(library)).toMatchObject({ files: 1, problems: [] });
    expect(listDocumentIds(library, { search: "cafe" })).toEqual([other]);
    expect(findSnapshots(library.folder)).toMatchObject([{ documents: 1 }]);
    // With the library still open, so that its log is looked at too. The index holds three letters at a time.
    expect(filesHolding(library.folder, ...TRACES, "zqx", "wvf")).toEqual([]);
  });

  test("a record that was confirmed needs an override until its keep-until date", async () => {
    const library = tempLibrary();
    const year = new Date().getFullYear();
    const [recent, old, live] = ["2001-01-03", "2001-01-01", "2001-01-02"].map((date) =>
      addDocument(library, { date }),
    ) as [number, number, number];
    vi.setSystemTime("2001-06-01");
    confirmDocuments(library, [old]);
    vi.useRealTimers();
    confirmDocuments(library, [recent]);
    reopenDocuments(library, [recent]);
    trashDocuments(library, [recent, old]);
    expect(await eraseDocuments(library, [recent, old, live])).toMatchObject({
      erased: [old],
      kept: [{ id: recent, keepUntil: `${year + 5}-12-31` }],
    });
    expect((await eraseDocuments(library, undefined, true)).erased).toEqual([recent]);
    expect(historyOf(library, recent)[1]?.action).toBe("overrideKeepUntil");
    expect(listDocumentIds(library)).toEqual([live]);
  });

  test("an original that another document needs stays, and is named", async () => {
    const library = tempLibrary();
    const queue = new Queue(library, textReader());
    await queue.add("stack.pdf", { bytes: Buffer.from("total: 1.00\ftotal: 2.00") }, "test");
    await queue.drain();
    queue.stop();
    trashDocuments(library, [1]);
    expect((await eraseDocuments(library)).sharedFiles).toEqual(["stack.pdf"]);
    expect(await verify(library)).toMatchObject({ files: 1, problems: [] });
    trashDocuments(library, [2]);
    await eraseDocuments(library);
    expect(filesUnder(join(library.folder, "originals"))).toEqual([]);
  });
});

describe("a passphrase", () => {
  function stocked() {
    const library = tempLibrary();
    addDocument(library, SECRET, TEXT);
    return library;
  }

  async function expectWhole(folder: string, key?: Buffer) {
    const library = openLibrary(folder, key);
    expect(listDocumentIds(library, { search: "wvfgyh" })).toEqual([1]);
    expect((await verify(library)).problems).toEqual([]);
    library.close();
  }

  test("encrypts the library and its backups, is changed, is recovered, and is removed", async () => {
    const [library, drive] = [stocked(), tempFolder()];
    const { folder } = library;
    const hash = basename(filesUnder(join(folder, "originals"))[0]!);
    await backUp(library);
    chooseFolder(library, drive);
    await backUp(library);
    copyDatabase(library.db, join(folder, "backups", "before-upgrade-from-1.sqlite"));
    library.close();

    const { key, recoveryKey } = await setPassphrase(folder, undefined, "correct horse");
    expect(() => openLibrary(folder)).toThrow("locked");
    const open = openLibrary(folder, key);
    await addFile(open, "wvfgyh.jpg", { bytes: Buffer.from("zqxjkv") }, "test");
    await backUp(open);
    open.close();
    for (const place of [folder, drive]) {
      expect(filesHolding(place, ...TRACES, hash, "SQLite format")).toEqual([]);
      expect(filesUnder(place).join()).not.toContain(hash);
    }

    await setPassphrase(folder, key, "battery staple 한글");
    await expect(unlockKey(folder, "correct horse")).rejects.toThrow("not this library's passphrase");
    expect(await unlockKey(folder, recoveryKey!.toLowerCase().replaceAll("-", " "))).toEqual(key);
    const restored = join(tempFolder(), "restored");
    await restore(findSnapshots(drive).at(-1)!, restored);
    await expectWhole(restored, await unlockKey(restored, "battery staple 한글".normalize("NFD")));

    await removePassphrase(folder, key);
    await expectWhole(folder);
    expect(existsSync(join(folder, "vault"))).toBe(false);
  });

  test("a damaged snapshot or a half-written copy does not stop later backups, or stay readable", async () => {
    const library = stocked();
    await backUp(library);
    truncateSync(join(findSnapshots(library.folder)[0]!.folder, "library.sqlite"), 9000);
    writeFileSync(join(library.folder, "backups", "before-upgrade-from-1.sqlite.7.part"), "zqxjkv");
    library.close();
    const open = openLibrary(library.folder, (await setPassphrase(library.folder, undefined, "correct horse")).key);
    expect(await backUp(open)).toMatchObject({ documents: 1, problems: [] });
    open.close();
    expect(filesHolding(library.folder, ...TRACES, "SQLite format")).toEqual([]);
  });

  test("is refused when short, or while the library is open elsewhere", async () => {
    const library = stocked();
    await expect(setPassphrase(library.folder, undefined, "short")).rejects.toThrow("8 characters");
    await expect(setPassphrase(library.folder, undefined, "correct horse")).rejects.toThrow("open in another window");
    library.close();
    await expectWhole(library.folder);
  });

  test("a crash on either side of the switch leaves one whole library", async () => {
    const library = stocked();
    const [database, keyring] = [join(library.folder, "library.sqlite"), join(library.folder, "keys.json")];
    library.close();
    const plain = readFileSync(database);
    const [original] = filesUnder(join(library.folder, "originals"));
    const bytes = readFileSync(original!);
    const { key } = await setPassphrase(library.folder, undefined, "correct horse");
    const rewind = () => {
      copyFileSync(database, `${database}.sealed`);
      writeFileSync(database, plain);
      mkdirSync(dirname(original!), { recursive: true });
      writeFileSync(original!, bytes);
    };
    rewind();
    await expectWhole(library.folder, key);
    expect(filesHolding(library.folder, ...TRACES)).toEqual([]);
    rewind();
    rmSync(keyring);
    await expectWhole(library.folder);
    expect(existsSync(join(library.folder, "vault"))).toBe(false);
  });
});
