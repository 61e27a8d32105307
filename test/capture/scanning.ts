import { PDFDocument } from "@cantoo/pdf-lib";
import { scan } from "../../src/capture/scanners.ts";
import type { Scanner, ScanProgress, ScanSettings } from "../../src/capture/types.ts";

export function startScan(scanner: Scanner, settings: Partial<ScanSettings>) {
  const files: { name: string; bytes: Buffer }[] = [];
  const progress: ScanProgress = { isRunning: true, pages: 0, stored: 0, problem: null };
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
