// The library's commands as a user runs them, on the built program and the real reader.
import { spawnSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { invoicePdf } from "../../src/bench/library/invoices.ts";
import { serve } from "../../src/bench/library/served.ts";
import { packagePath } from "../../src/paths.ts";
import { addDocument, filesHolding, filesUnder, tempFolder, tempLibrary } from "../support/library.ts";

const BIN = packagePath("bin", "counterfoil.js");

function run(words: string[], { env = {}, input = "" } = {}) {
  return spawnSync(process.execPath, [BIN, ...words], { encoding: "utf8", input, env: { ...process.env, ...env } });
}

const listed = (library: string, words: string[] = [], env = {}) =>
  run(["list", "--format", "jsonl", "--library", library, ...words], { env })
    .stdout.split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function invoices(...serials: number[]): Promise<string> {
  const folder = tempFolder();
  for (const serial of serials) writeFileSync(join(folder, `${serial}.pdf`), await invoicePdf(serial));
  return folder;
}

test("import, list, back up, restore and verify", async () => {
  const [scans, library, drive, restored] = [await invoices(1, 2), tempFolder(), tempFolder(), tempFolder()];
  writeFileSync(join(scans, "bad.jpg"), "not a picture");
  const first = run(["import", scans, "--library", library]);
  expect(first).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Added 2 documents"),
    stderr: expect.stringContaining("bad.jpg: This is not"),
  });
  expect(run(["import", join(scans, "1.pdf"), "--library", library])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("already in the library"),
  });
  expect(listed(library, ["--search", "2.50"])).toMatchObject([
    { id: expect.any(Number), file: "2.pdf", pages: [1], fields: { total: { value: "2.50" } } },
  ]);

  expect(run(["backup", "--out", drive, "--library", library]).status).toBe(0);
  expect(run(["restore", drive, "--library", restored]).status).toBe(0);
  expect(listed(restored)).toEqual(listed(library));
  expect(run(["restore", drive, "--library", restored])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already holds"),
  });
  expect(run(["verify", "--library", restored]).status).toBe(0);
  appendFileSync(filesUnder(join(restored, "originals"))[0]!, "x");
  expect(run(["verify", "--library", restored])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has changed"),
  });
  expect(run(["verify", "--library", join(drive, "mistyped")])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no library"),
  });
});

test("an encrypted library is read into, and leaves nothing readable behind", async () => {
  const [library, temporary] = [tempFolder(), tempFolder()];
  const recoveryKey = run(["passphrase", "set", "--library", library], { input: "correct horse\r\n" }).stdout.trim();
  const env = { COUNTERFOIL_PASSPHRASE: "correct horse", TMPDIR: temporary };
  expect(run(["import", await invoices(1), "--library", library], { env }).status).toBe(0);
  expect([...filesHolding(library, "Oak Hardware", "%PDF-1"), ...filesUnder(temporary)]).toEqual([]);
  expect(run(["list", "--library", library])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("COUNTERFOIL_PASSPHRASE"),
  });
  expect(
    run(["passphrase", "remove", "--library", library], { env: { COUNTERFOIL_PASSPHRASE: recoveryKey } }).status,
  ).toBe(0);
  expect(listed(library)).toHaveLength(1);
});

test("a command and the app share one library", async () => {
  const library = tempFolder();
  const served = await serve(library);
  onTestFinished(() => served.stop());
  await served.json("/api/files?name=1.pdf", await invoicePdf(1));
  expect(run(["import", await invoices(1, 2, 3), "--library", library]).status).toBe(0);
  expect(await served.json("/api/documents/ids", {})).toHaveLength(3);
  expect(run(["passphrase", "set", "--library", library], { input: "correct horse" })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("open in another"),
  });
  expect(run(["verify", "--library", library]).status).toBe(0);
});

const MOUNTING = ["--mount", "--map-root-user", "sh", "-ec"];
const canMount = spawnSync("unshare", [...MOUNTING, "mount -t tmpfs none /mnt"]).status === 0;

describe.skipIf(!canMount)("on a disk of the test's own", () => {
  /** In the script, `counterfoil` prints its exit status after its output. */
  function onDisk(script: string, variables: Record<string, string>): string {
    const prelude = 'counterfoil() { "$NODE" "$BIN" "$@" 2>&1 && echo "exit 0" || echo "exit $?"; }\n';
    const env = { ...process.env, NODE: process.execPath, BIN, DISK: tempFolder(), ...variables };
    return spawnSync("unshare", [...MOUNTING, prelude + script], { encoding: "utf8", env }).stdout;
  }

  test("a full disk is named, and the import finishes once there is room", async () => {
    const scans = await invoices(1, 2, 3);
    appendFileSync(join(scans, "2.pdf"), Buffer.alloc(3_000_000, "\n"));
    const output = onDisk(
      `mount -t tmpfs -o size=2500k none "$DISK"
       counterfoil import "$SCANS" --library "$DISK/books"
       mount -o remount,size=50m "$DISK"
       counterfoil import "$SCANS" --library "$DISK/books"
       counterfoil list --library "$DISK/books"
       counterfoil verify --library "$DISK/books"`,
      { SCANS: scans },
    );
    expect(output).toMatch(/^counterfoil: The disk that holds .* is full\. .*\nexit 1\n/);
    expect(output.match(/Oak Hardware/g)).toHaveLength(3);
    expect(output).toMatch(/All is as it was written\.\nexit 0\n$/);
  });

  test("a read-only folder is named", () => {
    const library = tempLibrary();
    addDocument(library, { total: "1.00" });
    library.close();
    const output = onDisk(
      `mount -t tmpfs none "$DISK"; cp -r "$LIBRARY" "$DISK/books"; mount -o remount,ro "$DISK"
       counterfoil import "$BIN" --library "$DISK/books"
       counterfoil import "$BIN" --library "$DISK/new"
       counterfoil backup --out "$DISK" --library "$LIBRARY"`,
      { LIBRARY: library.folder },
    );
    expect(output).toMatch(/^(counterfoil: .* cannot be written to\. .*\nexit 1\n){3}$/);
  });
});

test("nothing acknowledged is lost when the core is killed", () => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [packagePath("scripts", "kill-test.js"), "5"], {
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ import: 3, upgrade: 1, passphrase: 1 });
});
