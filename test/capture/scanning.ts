import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PDFDocument } from "@cantoo/pdf-lib";
import { onTestFinished, vi } from "vitest";
import { scan } from "../../src/capture/scanners.ts";
import type { Scanner, ScanProgress, ScanSettings } from "../../src/capture/types.ts";

export function scratchFolder(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-test-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o755 });
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function setVariable(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export function startScan(scanner: Scanner, settings: Partial<ScanSettings>) {
  const files: { name: string; bytes: Buffer }[] = [];
  const progress: ScanProgress = { isRunning: true, pages: 0, problem: null };
  const stopper = new AbortController();
  const addFile = async (name: string, bytes: Uint8Array) => void files.push({ name, bytes: Buffer.from(bytes) });
  const wanted = { source: "feeder", dpi: 300, colour: "grey", ...settings } as const;
  const done = scan(scanner, wanted, { addFile, progress, signal: stopper.signal }).then(() => ({
    files,
    ...progress,
  }));
  return { progress, done, stop: () => stopper.abort() };
}

export async function pageSizes(pdf: Buffer) {
  return (await PDFDocument.load(pdf)).getPages().map((page) => [page.getWidth(), page.getHeight()].map(Math.round));
}
