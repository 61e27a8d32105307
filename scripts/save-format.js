// Saves a small library of the present format, plain and encrypted, for the test that every format still opens.
// Run it after a build, before releasing a new migration: node scripts/save-format.js
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { invoicePdf } from "../dist/bench/library/invoices.js";
import { inScratchFolder } from "../dist/bench/library/scratch.js";
import { addCategory } from "../dist/library/categories.js";
import { confirmDocuments } from "../dist/library/confirm.js";
import { changeBookings, editDocument } from "../dist/library/edits.js";
import { addFile } from "../dist/library/files.js";
import { openLibrary } from "../dist/library/library.js";
import { MIGRATIONS } from "../dist/library/migrations/index.js";
import { Queue } from "../dist/library/queue.js";
import { setPassphrase } from "../dist/library/vault/convert.js";
import { createReader } from "../dist/reader/reader.js";

await inScratchFolder(async (scratch) => {
  const library = openLibrary(join(scratch, "plain"));
  const reader = createReader();
  const queue = new Queue(library, reader);
  for (const serial of [1, 2]) {
    await addFile(library, `${serial}.pdf`, { bytes: await invoicePdf(serial) }, "import");
    await queue.drain();
  }
  queue.stop();
  await reader.close();
  editDocument(library, 1, [{ op: "field", name: "merchant", value: "한빛 Müller" }]);
  changeBookings(library, [1], { categoryId: addCategory(library, { name: "Tools" }) });
  confirmDocuments(library, [1]);
  library.close();
  cpSync(library.folder, join(scratch, "encrypted"), { recursive: true });
  await setPassphrase(join(scratch, "encrypted"), undefined, "correct horse");

  const names = readdirSync(scratch, { recursive: true }).filter((name) => statSync(join(scratch, name)).isFile());
  const zip = zipSync(
    Object.fromEntries(names.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(scratch, name))])),
  );
  writeFileSync(new URL(`../test/library/formats/${MIGRATIONS.length}.zip`, import.meta.url), zip);
});
