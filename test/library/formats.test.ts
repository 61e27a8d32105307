import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { getDocument } from "../../src/library/documents.ts";
import { editDocument } from "../../src/library/edits.ts";
import { type Library, openLibrary } from "../../src/library/library.ts";
import { listDocumentIds } from "../../src/library/lists.ts";
import { unlockKey } from "../../src/library/vault/keyring.ts";
import { verify } from "../../src/library/verify.ts";
import { tempFolder, tempLibrary } from "../support/library.ts";

const FORMATS = join(import.meta.dirname, "formats");

const schemaOf = (library: Library) => library.sql("SELECT name, sql FROM sqlite_schema ORDER BY name").all();

test.each(readdirSync(FORMATS))("a library of format %s opens, plain and encrypted", async (name) => {
  const scratch = tempFolder();
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(FORMATS, name))))) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), bytes);
  }
  const key = await unlockKey(join(scratch, "encrypted"), "correct horse");
  for (const library of [openLibrary(join(scratch, "plain")), openLibrary(join(scratch, "encrypted"), key)]) {
    expect(
      schemaOf(library),
      "A saved migration was edited. Add a new one; if it is unreleased, run scripts/save-format.js",
    ).toEqual(schemaOf(tempLibrary()));
    expect(getDocument(library, 1)).toMatchObject({
      status: "confirmed",
      categoryId: 1,
      fields: { merchant: { value: "한빛 Müller" }, total: { value: "1.50" } },
    });
    expect(listDocumentIds(library, { search: "screws 한빛" })).toEqual([2, 1]);
    editDocument(library, 2, [{ op: "field", name: "total", value: "9.00" }]);
    expect(await verify(library)).toMatchObject({ files: 2, problems: [] });
    library.close();
  }
});
