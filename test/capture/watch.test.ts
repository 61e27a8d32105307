import { appendFileSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished } from "vitest";
import { FolderWatch, type WatchOptions } from "../../src/capture/watch.ts";
import { looksWhole } from "../../src/capture/whole.ts";
import { Failure } from "../../src/domain/failure.ts";
import { listFiles } from "../../src/reader/intake/folders.ts";
import { checkFileSize } from "../../src/reader/intake/limits.ts";
import { scratchFolder } from "../support/scratch.ts";
import { pageJpeg } from "./escl-server.ts";

const TIMING = { settleMs: 40, cutOffMs: 60_000, sweepMs: 100 };
const PDF = "%PDF-1.7 whole %%EOF";
const soon = <Value>(look: () => Value) => expect.poll(look, { timeout: 20_000 });

function watching(path: string, options: Partial<WatchOptions> = {}) {
  const added: string[] = [];
  const watch = new FolderWatch({
    path,
    listFiles: (folder) => listFiles([folder]),
    checkSize: checkFileSize,
    addFile: async (name, bytes) => void added.push(`${name}: ${bytes}`),
    taken: new Set(),
    timing: TIMING,
    ...options,
  });
  onTestFinished(() => watch.stop());
  return { watch, added };
}

describe("a watched folder", () => {
  it("gives what is there and what comes, at any depth, and is left as it was", async () => {
    const folder = scratchFolder({ "a.pdf": PDF, ".hidden.pdf": PDF, "notes.txt": "x", "b.pdf.crdownload": PDF });
    const before = statSync(join(folder, "a.pdf")).mtimeMs;
    const { added } = watching(folder, { timing: { ...TIMING, sweepMs: 600_000 } });
    await soon(() => added).toEqual([`a.pdf: ${PDF}`]);
    mkdirSync(join(folder, "March"));
    renameSync(join(folder, "b.pdf.crdownload"), join(folder, "March", "b.pdf"));
    await soon(() => added).toEqual([`a.pdf: ${PDF}`, `b.pdf: ${PDF}`]);
    expect(readdirSync(folder).sort()).toEqual([".hidden.pdf", "March", "a.pdf", "notes.txt"]);
    expect(statSync(join(folder, "a.pdf")).mtimeMs).toBe(before);
  });

  it("waits for a writer that pauses halfway", async () => {
    const folder = scratchFolder({ "a.pdf": "%PDF-1.7 half", "z.pdf": PDF });
    const { watch, added } = watching(folder);
    await soon(() => added).toEqual([`z.pdf: ${PDF}`]);
    expect(watch.state.waiting).toEqual([{ name: "a.pdf", problem: null }]);
    appendFileSync(join(folder, "a.pdf"), " and half %%EOF");
    await soon(() => added.slice(1)).toEqual(["a.pdf: %PDF-1.7 half and half %%EOF"]);
  });

  it("hands over a file that stays cut off, so that the inbox can say so", async () => {
    const { added } = watching(scratchFolder({ "a.pdf": "%PDF-1.7 half" }), { timing: { ...TIMING, cutOffMs: 200 } });
    await soon(() => added).toHaveLength(1);
  });

  it("takes nothing twice across a restart, but takes a new scan under an old name", async () => {
    const [folder, taken] = [scratchFolder({ "scan.pdf": PDF }), new Set<string>()];
    const first = watching(folder, { taken });
    await soon(() => first.added).toHaveLength(1);
    await first.watch.stop();
    const { added } = watching(folder, { taken });
    await sleep(TIMING.sweepMs * 2);
    writeFileSync(join(folder, "scan.pdf"), "%PDF-1.7 another %%EOF");
    await soon(() => added).toEqual(["scan.pdf: %PDF-1.7 another %%EOF"]);
  });

  it("shows why a file could not be stored, and tries again", async () => {
    let isFull = true;
    const addFile = async () => (isFull ? Promise.reject(new Failure("diskFull", "The disk is full.")) : undefined);
    const taken = new Set<string>();
    const { watch } = watching(scratchFolder({ "a.pdf": PDF }), { addFile, taken });
    await soon(() => watch.state.waiting[0]?.problem?.code).toBe("diskFull");
    isFull = false;
    await soon(() => [taken.size, watch.state.waiting]).toEqual([1, []]);
  });

  it("says when it is offline, and goes on when it is back", async () => {
    const share = join(scratchFolder(), "share");
    const { watch, added } = watching(share);
    await soon(() => watch.state.problem?.code).toBe("folderUnreachable");
    renameSync(scratchFolder({ "a.pdf": PDF }), share);
    await soon(() => [added.length, watch.state.problem]).toEqual([1, null]);
  });
});

it("tells a whole JPEG from a cut one that holds a whole thumbnail", async () => {
  const jpeg = await pageJpeg(1);
  const thumbnail = Buffer.from([0xff, 0xe1, 0, 6, 0xff, 0xd8, 0xff, 0xd9]);
  const photo = Buffer.concat([jpeg.subarray(0, 2), thumbnail, jpeg.subarray(2)]);
  const withFilm = Buffer.concat([photo, Buffer.alloc(50_000, 7)]);
  expect([photo, withFilm, photo.subarray(0, -9), Buffer.alloc(5000)].map(looksWhole)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
