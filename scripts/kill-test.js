// Kills the core at random moments, and checks that nothing it acknowledged is lost or doubled.
// Usage, after a build: node scripts/kill-test.js [ROUNDS]
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { invoicePdf } from "../dist/bench/library/invoices.js";
import { inScratchFolder } from "../dist/bench/library/scratch.js";
import { serve } from "../dist/bench/library/served.js";
import { listRuns, storedBytes } from "../dist/export/runs.js";
import { isEncrypted } from "../dist/library/folder.js";
import { openLibrary } from "../dist/library/library.js";
import { MIGRATIONS } from "../dist/library/migrations/index.js";
import { unlockKey } from "../dist/library/vault/keyring.js";
import { verify } from "../dist/library/verify.js";

const ROUNDS = Number(process.argv[2] ?? 200);
const FILES_A_ROUND = 2;
const LONGEST_LIFE_MS = 1500;
const PASSPHRASE = "a passphrase for the test";
/** Stands for a future upgrade: it rewrites a table, and takes long enough to be hit. */
const UPGRADE = `
  CREATE TABLE moved AS SELECT * FROM typed_values; DELETE FROM typed_values;
  CREATE TABLE filler AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 300000) SELECT i FROM n;
  INSERT INTO typed_values SELECT * FROM moved;`;

/** What the core has answered for. Each edit types the next number into a field, so a later one is a higher one. */
const acknowledged = { files: new Set(), edits: new Map(), exports: new Set() };
const tally = { import: 0, upgrade: 0, passphrase: 0, edits: 0, jobsResumed: 0, cutMidway: 0 };
let serial = 0;

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];
const count = (library, table) => library.ids(`SELECT count(*) FROM ${table}`)[0];

/** A file that was cut off is sent again, as a person would. */
async function importNext(served) {
  const number = acknowledged.files.size + 1;
  await served.json(`/api/files?name=${number}.pdf`, await invoicePdf(number));
  acknowledged.files.add(`${number}.pdf`);
}

async function importFiles(served) {
  for (let n = 0; n < FILES_A_ROUND; n++) {
    await sleep((Math.random() * LONGEST_LIFE_MS) / FILES_A_ROUND);
    await importNext(served);
  }
}

async function warmUp(served) {
  await importNext(served);
  await served.drained();
}

async function edit(served) {
  const ids = await served.json("/api/documents/ids", {});
  while (ids.length > 0) {
    const [id, value] = [anyOf(ids), ++serial];
    await served.json(`/api/documents/${id}/edits`, { edits: [{ op: "field", name: "number", value: String(value) }] });
    acknowledged.edits.set(id, value);
    tally.edits++;
    await sleep(10);
  }
}

async function exportAll(served) {
  await sleep((Math.random() * LONGEST_LIFE_MS) / 2);
  while ((await served.json("/api/documents/list", { limit: 0 })).total > 0) {
    acknowledged.exports.add(
      (
        await served.json("/api/exports/runs", {
          format: "csv",
          includeDoubtful: true,
          includeDuplicates: true,
          onlyNew: false,
        })
      ).id,
    );
    await sleep(200);
  }
}

async function killWhileWorking(folder) {
  const served = await serve(folder);
  // On a slow machine the reader would otherwise never have started before the kill, and no result be stored.
  if (tally.import % 3 === 0) await warmUp(served);
  let isKilled = false;
  const clients = [importFiles, edit, exportAll].map((client) =>
    client(served).catch((error) => (isKilled ? undefined : error)),
  );
  await sleep(Math.random() * LONGEST_LIFE_MS);
  isKilled = true;
  await served.stop("SIGKILL");
  for (const error of await Promise.all(clients)) assert.ifError(error);
  const library = openLibrary(folder);
  tally.jobsResumed += count(library, "jobs WHERE holder IS NOT NULL");
  expectAcknowledged(library);
  library.close();
}

function expectAcknowledged(library) {
  const names = library.sql("SELECT name FROM files").pluck().all();
  assert.equal(new Set(names).size, names.length, "a file is doubled");
  for (const name of acknowledged.files) assert.ok(names.includes(name), `${name} is lost`);
  assert.deepEqual(
    library.ids("SELECT file_id FROM documents GROUP BY file_id HAVING count(*) > 1"),
    [],
    "a document is doubled",
  );
  const accounted =
    "SELECT file_id FROM documents UNION SELECT file_id FROM jobs UNION SELECT file_id FROM file_failures";
  assert.deepEqual(
    library.ids(`SELECT id FROM files EXCEPT SELECT * FROM (${accounted})`),
    [],
    "a file has left the queue unread",
  );
  for (const [id, value] of acknowledged.edits) {
    const [typed] = library.ids("SELECT CAST(value AS INTEGER) FROM typed_values WHERE document_id = ?", id);
    assert.ok(typed >= value, `edit ${value} of document ${id} is lost`);
  }
  const runs = new Set(listRuns(library).map(({ id }) => id));
  for (const id of acknowledged.exports) assert.ok(runs.has(id), `export ${id} is lost`);
  const latest = [...acknowledged.exports].at(-1);
  if (latest) assert.ok([...storedBytes(library, latest, 0)].length > 0, `export ${latest} is empty`);
}

/** Runs `call` of a built module in a process of its own. Gives how long it took, unless it was killed first. */
async function runAlone(module, call, killAfterMs) {
  const url = new URL(`../dist/${module}`, import.meta.url);
  const code = `import * as m from "${url}"; console.log(); await m.${call};`;
  const child = spawn(process.execPath, ["--input-type=module"], { stdio: ["pipe", "pipe", "inherit"] });
  child.stdin.end(code);
  const exited = once(child, "exit");
  await once(child.stdout, "data");
  const started = Date.now();
  const timer = killAfterMs === undefined ? undefined : setTimeout(() => child.kill("SIGKILL"), killAfterMs);
  const [status] = await exited;
  clearTimeout(timer);
  assert.ok(!status, `${module} failed`);
  if (status === null) tally.cutMidway++;
  return Date.now() - started;
}

/** Times the work on one copy of the library, and kills it on another at a random point within that time. */
async function killOnCopy(folder, module, call, open) {
  const copy = `${folder}-copy`;
  const run = (killAfterMs) => {
    rmSync(copy, { recursive: true, force: true });
    cpSync(folder, copy, { recursive: true });
    return runAlone(module, call(JSON.stringify(copy)), killAfterMs);
  };
  await run(Math.random() * (await run()));
  const library = await open(copy);
  expectAcknowledged(library);
  assert.deepEqual((await verify(library)).problems, []);
  assert.ok(!readdirSync(copy).includes(library.key ? "originals" : "vault"), "both forms of the originals are left");
  library.close();
}

const KILLS = {
  import: killWhileWorking,
  upgrade: (folder) => {
    const migrations = [...MIGRATIONS, UPGRADE];
    const call = (path) => `openLibrary(${path}, undefined, ${JSON.stringify(migrations)}).close()`;
    return killOnCopy(folder, "library/library.js", call, (copy) => openLibrary(copy, undefined, migrations));
  },
  passphrase: (folder) => {
    const open = async (copy) => openLibrary(copy, isEncrypted(copy) ? await unlockKey(copy, PASSPHRASE) : undefined);
    return killOnCopy(
      folder,
      "library/vault/convert.js",
      (path) => `setPassphrase(${path}, undefined, "${PASSPHRASE}")`,
      open,
    );
  },
};
// biome-ignore format: one turn of the cycle
const CYCLE = ["import", "import", "upgrade", "import", "passphrase", "import", "import", "upgrade", "import", "import"];

await inScratchFolder(async (scratch) => {
  const folder = join(scratch, "library");
  for (let round = 0; round < ROUNDS; round++) {
    const kind = CYCLE[round % CYCLE.length];
    await KILLS[kind](folder);
    tally[kind]++;
    if (round % 20 === 19) console.error(`${round + 1}/${ROUNDS} kills`);
  }
  const served = await serve(folder);
  await served.drained();
  // A file that was being read at five kills in a row waits in the inbox, and needs only to be tried again.
  const heldBack = await served.json("/api/files");
  for (const { id } of heldBack) await served.json(`/api/files/${id}/retry`, {});
  await served.drained();
  await served.stop();
  const library = openLibrary(folder);
  expectAcknowledged(library);
  assert.equal(count(library, "documents"), count(library, "files"), "a file was not read");
  assert.deepEqual((await verify(library)).problems, []);
  const totals = { files: count(library, "files"), exports: acknowledged.exports.size, heldBack: heldBack.length };
  console.log(JSON.stringify({ kills: ROUNDS, ...tally, ...totals }));
  library.close();
});
