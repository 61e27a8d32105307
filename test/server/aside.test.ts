import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { previewExport } from "../../src/export/export.ts";
import { spendingOf } from "../../src/library/charts.ts";
import { holdAlone } from "../../src/library/database.ts";
import { keptOriginals, originalPath } from "../../src/library/originals.ts";
import { aside, stopAside } from "../../src/server/aside.ts";
import { addDocument, tempFolder, tempLibrary } from "../support/library.ts";

function stocked() {
  const library = tempLibrary();
  for (const total of ["1.00", "2.00"]) addDocument(library, { merchant: "Cafe Ono", currency: "EUR", total });
  return library;
}

test("a thread sums, previews and verifies the library as it stands", async () => {
  const library = stocked();
  rmSync(originalPath(library, keptOriginals(library)[0]!));
  expect(await aside(library, "spending", {})).toEqual(spendingOf(library));
  const request = { format: "csv", includeDoubtful: true } as const;
  expect(await aside(library, "exportPreview", request)).toEqual(await previewExport(library, request));
  expect(await aside(library, "verify", null)).toMatchObject({ files: 2, problems: [{ code: "originalMissing" }] });
});

test("a failure in the thread keeps its cause", async () => {
  const file = join(tempFolder(), "file");
  writeFileSync(file, "");
  await expect(aside(stocked(), "backUp", join(file, "backups"))).rejects.toMatchObject({ code: "notAFolder" });
});

test("once stopped, no thread holds the library", async () => {
  const library = stocked();
  const backup = aside(library, "backUp", tempFolder()).catch(() => "stopped");
  await stopAside(library);
  expect(await backup).toBe("stopped");
  expect(() => holdAlone(library.db)).not.toThrow();
});
