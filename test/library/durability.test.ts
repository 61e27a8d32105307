import { appendFileSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3-multiple-ciphers";
import { describe, expect, test } from "vitest";
import { backUp, backupRoot, chooseFolder, isBackupDue, usualRoot } from "../../src/library/backup/backup.ts";
import { findSnapshots, restore } from "../../src/library/backup/restore.ts";
import { snapshotsToKeep } from "../../src/library/backup/snapshots.ts";
import { trashDocuments } from "../../src/library/confirm.ts";
import { getDocument } from "../../src/library/documents.ts";
import { editDocument } from "../../src/library/edits.ts";
import { eraseDocuments } from "../../src/library/erase.ts";
import { addFile } from "../../src/library/files.ts";
import { type Library, openLibrary } from "../../src/library/library.ts";
import { listDocumentIds } from "../../src/library/lists.ts";
import { MIGRATIONS } from "../../src/library/migrations/index.ts";
import { keptOriginals, originalPath } from "../../src/library/originals.ts";
import { verify } from "../../src/library/verify.ts";
import { addDocument, filesUnder, tempFolder, tempLibrary } from "../support/library.ts";

function stocked(): Library {
  const library = tempLibrary();
  for (const total of ["1.00", "2.00", "3.00"]) addDocument(library, { merchant: "Cafe Ono", total });
  editDocument(library, 2, [{ op: "field", name: "total", value: "2.50" }]);
  return library;
}

const codesOf = async (library: Library) => (await verify(library)).problems.map(({ code }) => code);
const databaseOf = ({ folder }: Library) => join(folder, "library.sqlite");
const everything = (library: Library) => listDocumentIds(library).map((id) => getDocument(library, id));

describe("verify", () => {
  test("finds a changed and a missing original, and adding the file again mends it", async () => {
    const library = stocked();
    const [changed, lost] = keptOriginals(library).map((sha256) => originalPath(library, sha256)) as [string, string];
    const bytes = readFileSync(lost);
    appendFileSync(changed, "x");
    rmSync(lost);
    expect(await codesOf(library)).toEqual(["originalChanged", "originalMissing"]);
    await addFile(library, "again.jpg", { bytes }, "test");
    expect(await codesOf(library)).toEqual(["originalChanged"]);
  });

  test.each([
    "UPDATE history SET actor = 'someone' WHERE id = 2",
    "UPDATE history_details SET after = '9.99' WHERE subject = 'total'",
    "DELETE FROM history_details WHERE subject = 'total'",
    "DELETE FROM history_details WHERE history_id = 7; DELETE FROM history_salts WHERE history_id = 7",
    "DELETE FROM history WHERE id = 4; DELETE FROM history_salts WHERE history_id = 4",
    "DELETE FROM history_details WHERE history_id = 7; DELETE FROM history_salts WHERE history_id = 7; DELETE FROM history WHERE id = 7",
  ])("history refuses, and then shows: %s", async (statement) => {
    const library = stocked();
    expect(() => library.write(() => library.db.exec(statement))).toThrow("append-only");
    for (const { name } of library.sql<any>("SELECT name FROM sqlite_schema WHERE type = 'trigger'").all())
      library.db.exec(`DROP TRIGGER ${name}`);
    library.db.exec(`PRAGMA foreign_keys = OFF; ${statement}`);
    editDocument(library, 1, [{ op: "field", name: "total", value: "1.50" }]);
    expect(await codesOf(library)).toEqual(["historyChanged"]);
  });
});

describe("opening", () => {
  test("a library from a newer version is refused untouched", () => {
    const library = stocked();
    library.db.pragma(`user_version = ${MIGRATIONS.length + 1}`);
    library.close();
    const contents = () => filesUnder(library.folder).map((path) => [path, readFileSync(path, "hex")]);
    const before = contents();
    expect(() => openLibrary(library.folder)).toThrow("newer Counterfoil");
    expect(contents()).toEqual(before);
  });

  test("a backup precedes an upgrade, and one that fails changes nothing", () => {
    const library = stocked();
    library.close();
    expect(() =>
      openLibrary(library.folder, undefined, [...MIGRATIONS, "DELETE FROM typed_values; SELECT nonsense"]),
    ).toThrow();
    const upgraded = openLibrary(library.folder, undefined, [...MIGRATIONS, "CREATE TABLE later (a TEXT)"]);
    expect(getDocument(upgraded, 2).fields.total?.value).toBe("2.50");
    upgraded.close();
    const backup = new Sqlite(join(library.folder, "backups", `before-upgrade-from-${MIGRATIONS.length}.sqlite`));
    expect([
      backup.pragma("user_version", { simple: true }),
      backup.prepare("SELECT count(*) FROM documents").pluck().get(),
    ]).toEqual([MIGRATIONS.length, 3]);
    backup.close();
  });

  test.each([
    ["overwritten", (path: string) => writeFileSync(path, "x".repeat(5000))],
    ["cut short", (path: string) => truncateSync(path, 6000)],
    ["cut to nothing", (path: string) => truncateSync(path, 0)],
    ["deleted", (path: string) => rmSync(path)],
  ])("a database that is %s is named as damaged, and not taken for a new one", (_, damage) => {
    const library = stocked();
    library.close();
    damage(databaseOf(library));
    expect(() => openLibrary(library.folder)).toThrow("is damaged");
  });
});

describe("backups", () => {
  test("copy only what is new, and restore with the same documents and hashes", async () => {
    const [library, drive] = [stocked(), tempFolder()];
    expect(await backUp(library, backupRoot(library, drive))).toMatchObject({ documents: 3, copied: 3 });
    addDocument(library, { total: "4.00" });
    expect(await backUp(library, backupRoot(library, drive))).toMatchObject({ documents: 4, originals: 4, copied: 1 });
    const folder = join(tempFolder(), "restored");
    openLibrary(folder).close();
    await restore(findSnapshots(drive)[0]!, folder);
    const restored = openLibrary(folder);
    expect(everything(restored)).toEqual(everything(library));
    expect(await verify(restored)).toEqual(await verify(library));
    restored.close();
    await expect(restore(findSnapshots(drive)[1]!, folder)).rejects.toThrow("already holds a library");
  });

  test("name what is damaged, in the library or in the backup", async () => {
    const [library, drive] = [stocked(), tempFolder()];
    appendFileSync(originalPath(library, keptOriginals(library)[0]!), "x");
    const root = backupRoot(library, drive);
    expect(await backUp(library, root)).toMatchObject({ copied: 2, problems: [{ code: "originalChanged" }] });
    await backUp(library, root);
    const [latest, earlier] = findSnapshots(drive);
    appendFileSync(join(latest!.folder, "library.sqlite"), "x");
    await expect(restore(latest!, tempFolder())).rejects.toThrow(`The one before it is ${earlier!.id}`);
    expect(await restore(earlier!, tempFolder())).toMatchObject({
      originals: 2,
      problems: [{ code: "originalMissing" }],
    });
  });

  test("mend a copy that was cut short, and never replace a good copy by a damaged original", async () => {
    const library = stocked();
    const root = backupRoot(library, tempFolder());
    await backUp(library, root);
    const [first, second] = keptOriginals(library) as [string, string];
    truncateSync(originalPath({ folder: root }, first), 3);
    truncateSync(originalPath(library, second), 3);
    expect(await backUp(library, root)).toMatchObject({ copied: 1, problems: [{ code: "originalChanged" }] });
    expect(await restore(findSnapshots(root)[0]!, tempFolder())).toMatchObject({ originals: 3, problems: [] });
  });

  test("drop an erased original once its last snapshot has been rotated out", async () => {
    const [library, drive] = [stocked(), tempFolder()];
    const root = backupRoot(library, drive);
    await backUp(library, root);
    trashDocuments(library, [1]);
    await eraseDocuments(library);
    const counts = [];
    for (let run = 0; run < 3; run++)
      counts.push(await backUp(library, root).then(() => filesUnder(join(root, "originals")).length));
    expect(counts).toEqual([3, 3, 2]);
  });

  test("keep a week of days and half a year of months", () => {
    const daily = Array.from({ length: 400 }, (_, day) => ({
      createdAt: new Date(Date.UTC(2026, 8, 15 - day)).toISOString(),
    }));
    expect([...snapshotsToKeep(daily)].map(({ createdAt }) => createdAt.slice(5, 10)).join(" ")).toBe(
      "09-15 09-14 09-13 09-12 09-11 09-10 09-09 08-31 07-31 06-30 05-31 04-30",
    );
  });

  test("are due by default, and fall back to the library's folder while their drive is away", async () => {
    expect(isBackupDue(tempLibrary())).toBe(false);
    const library = stocked();
    chooseFolder(library, join(tempFolder(), "unplugged"));
    expect(usualRoot(library)).toMatchObject({
      root: join(library.folder, "backups"),
      problem: { code: "backupFolderMissing" },
    });
    expect(isBackupDue(library)).toBe(true);
    await Promise.all([backUp(library), backUp(library)]);
    expect(isBackupDue(library)).toBe(false);
  });

  test("of two libraries on one drive are told apart", async () => {
    const drive = tempFolder();
    for (const library of [stocked(), stocked()]) await backUp(library, backupRoot(library, drive));
    expect(() => findSnapshots(drive)).toThrow("several libraries");
    expect(() => findSnapshots(tempFolder())).toThrow("no Counterfoil backup");
  });
});
