import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus } from "node:os";
import { promisify } from "node:util";
import type { Command } from "commander";
import { Failure } from "../domain/failure.ts";
import { median, sum } from "../domain/statistics.ts";
import { packagePath } from "../paths.ts";
import { listFiles } from "../reader/intake/folders.ts";
import { createReader } from "../reader/reader.ts";
import type { EngineName } from "../reader/types.ts";
import type { Figures } from "./bench.ts";
import { engineOption, wholeNumber } from "./options.ts";

const WARM_FILES = 25;
const MEMORY_INTERVAL_MS = 100;
const DOCUMENT = /\.(jpe?g|png|webp|heic|avif|tiff?|bmp|pdf|eml|zip)$/i;

export function describe(command: Command): void {
  command
    .description("Time and memory of `read`: a whole batch with start-up, then one file at a time on a warm reader.")
    .argument("[path...]", "files or folders; the samples if none is given")
    .addOption(engineOption())
    .option("--first <n>", "only this many files", wholeNumber)
    .addHelpText("after", "\nExample:\n  counterfoil bench speed scans/");
}

/** Resident megabytes of a process and its children. Pages that they share count once for each. */
export async function residentMegabytes(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  return (
    sum(rows.filter(([own, parent]) => own === pid || parent === pid).map(([, , kilobytes = 0]) => kilobytes)) / 1024
  );
}

async function readBatch(files: string[], engine: EngineName | undefined, watch?: (pid: number) => void) {
  const started = performance.now();
  const command = [
    packagePath("bin", "counterfoil.js"),
    "read",
    ...files,
    "--format",
    "jsonl",
    ...(engine ? ["--ocr", engine] : []),
  ];
  const child = spawn(process.execPath, command, { stdio: ["ignore", "ignore", "inherit"] });
  const timer = watch && setInterval(() => watch(child.pid as number), MEMORY_INTERVAL_MS);
  await once(child, "exit");
  clearInterval(timer);
  return (performance.now() - started) / 1000;
}

/** A run of its own, as watching takes processor time from the workers. */
async function peakMegabytes(files: string[], engine?: EngineName): Promise<number> {
  const samples: Promise<number>[] = [];
  await readBatch(files, engine, (pid) => samples.push(residentMegabytes(pid)));
  return Math.round(Math.max(0, ...(await Promise.all(samples))));
}

async function warmSeconds(files: string[], engine?: EngineName): Promise<number> {
  const reader = createReader({ engine });
  const times: number[] = [];
  try {
    for (const path of [...files, ...files]) {
      const started = performance.now();
      await reader.readFile({ path });
      times.push((performance.now() - started) / 1000);
    }
  } finally {
    await reader.close();
  }
  return median(times.slice(files.length), (time) => time);
}

export async function run(paths: string[], { ocr, first }: { ocr?: EngineName; first?: number }): Promise<Figures> {
  const listed = await listFiles(paths.length > 0 ? paths : [packagePath("assets", "samples")]);
  const files = listed.filter((file) => DOCUMENT.test(file)).slice(0, first);
  if (files.length === 0) throw new Failure("noDocuments", "There are no pictures or PDFs to time there.");
  return {
    processor: `${availableParallelism()} × ${cpus()[0]?.model}`,
    files: files.length,
    secondsPerFile: (await readBatch(files, ocr)) / files.length,
    secondsForOneCold: await readBatch(files.slice(0, 1), ocr),
    warmMedianSeconds: await warmSeconds(files.slice(0, WARM_FILES), ocr),
    ...(process.platform !== "win32" && { peakMB: await peakMegabytes(files, ocr) }),
  };
}
