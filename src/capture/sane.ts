// USB and other scanners on Linux and macOS, through SANE's `scanimage`.

import { spawn } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { clamp } from "../domain/statistics.ts";
import { LONGEST_FED_PAGE_MM, nearest } from "./choices.ts";
import { type ScannerProblem, scannerProblem } from "./problems.ts";
import { ask, inEnglish, inPrivateFolder } from "./programs.ts";
import { PAPER_SOURCES, type PaperSource, type ScannedPage, type Scanner, type ScanSettings } from "./types.ts";

/** Each option's allowed values as `scanimage -A` prints them: `Gray|Color`, `75|300dpi` or `0..215.9mm`. */
type Options = Map<string, string>;

/** scanimage names SANE's status in words, and then exits with its number. */
const STATUSES: [code: number, words: string, problem: ScannerProblem][] = [
  [3, "busy", "scannerBusy"],
  [6, "jammed", "scannerJammed"],
  [7, "out of documents", "scannerEmpty"],
  [8, "cover is open", "scannerOpen"],
  [9, "device I/O", "scannerUnreachable"],
];
const KILL_WAIT_MS = 3000;

export async function hasSane(): Promise<boolean> {
  return (await ask("scanimage", ["--version"])) !== undefined;
}

export function readOptions(listing: string): Options {
  const lines = [...listing.matchAll(/^ {4}(--?[\w-]+)(?: |\[=)(.*?)(?: \(in steps of .*?\))? \[(.*?)\]( \[.*\])?$/gm)];
  // The option for both sides is inactive until the feeder is chosen.
  const usable = lines.filter(([, name, , value]) => value !== "inactive" || name === "--adf-mode");
  return new Map(usable.map(([, name = "", values = ""]) => [name, values]));
}

async function optionsOf(device: string, chosen: string[] = []): Promise<Options | undefined> {
  const listing = await ask("scanimage", [`--device-name=${device}`, ...chosen, "--all-options"]);
  return listing === undefined ? undefined : readOptions(listing);
}

/** Every backend has its own words for where the paper is. Nothing if the device cannot take paper that way. */
export function sourceArguments(options: Options, source: PaperSource): string[] | undefined {
  const choose = (option: string, test: (value: string) => boolean) => {
    const value = options.get(option)?.split("|").find(test);
    return value === undefined ? undefined : [`${option}=${value}`];
  };
  if (source === "glass") {
    return options.has("--source") ? choose("--source", (value) => /flatbed|normal|table|platen/i.test(value)) : [];
  }
  const feeder = choose("--source", (value) => /adf|feeder/i.test(value) && !/duplex|back/i.test(value));
  if (source === "feeder") return feeder;
  const isDuplex = (value: string) => /duplex/i.test(value);
  const bothSides = choose("--adf-mode", isDuplex) ?? (options.has("--duplex") ? ["--duplex=yes"] : undefined);
  return choose("--source", isDuplex) ?? (feeder && bothSides && [...feeder, ...bothSides]);
}

export function pictureArguments(options: Options, settings: ScanSettings): { args: string[]; dpi: number } {
  const numbersOf = (option: string) => (options.get(option)?.match(/\d+(\.\d+)?/g) ?? []).map(Number);
  const resolutions = numbersOf("--resolution");
  const dpi = options.get("--resolution")?.includes("..")
    ? clamp(settings.dpi, Math.min(...resolutions), Math.max(...resolutions))
    : nearest(resolutions, settings.dpi);
  const modes = options.get("--mode")?.split("|") ?? [];
  const colour = modes.find((mode) => /colou?r/i.test(mode));
  // Brother's "Gray[Error Diffusion]" is dithered black and white.
  const grey = modes.find((mode) => /gr[ae]y/i.test(mode) && !/diffusion/i.test(mode));
  const mode = settings.colour === "grey" ? (grey ?? colour) : (colour ?? grey);
  const extent = (option: string, most = Infinity) =>
    options.get(option)?.endsWith("mm") ? [option, String(Math.min(most, Math.max(...numbersOf(option))))] : [];
  const args = [
    ...(mode ? [`--mode=${mode}`] : []),
    ...(resolutions.length > 0 ? [`--resolution=${dpi}`] : []),
    ...extent("-x"),
    ...extent("-y", settings.source === "glass" ? Infinity : LONGEST_FED_PAGE_MM),
  ];
  return { args, dpi };
}

export async function findSaneScanners(): Promise<Scanner[]> {
  const listing = (await ask("scanimage", ["--formatted-device-list=%d\t%v %m%n"])) ?? "";
  const scanners: Scanner[] = [];
  // In turn: two backends may claim one USB device.
  for (const [address = "", name = ""] of listing.split("\n").map((line) => line.split("\t"))) {
    const options = name && !address.startsWith("v4l:") ? await optionsOf(address) : undefined;
    if (!options) continue;
    const sources = PAPER_SOURCES.filter((source) => sourceArguments(options, source));
    scanners.push({ driver: "sane", address, name, sources: sources.length > 0 ? sources : ["glass"] });
  }
  return scanners;
}

export async function* scanBySane(
  { address }: Scanner,
  settings: ScanSettings,
  signal: AbortSignal,
): AsyncIterable<ScannedPage> {
  const options = await optionsOf(address);
  if (!options) throw scannerProblem("scannerUnreachable");
  const source = sourceArguments(options, settings.source) ?? (settings.source === "glass" ? [] : undefined);
  if (!source) throw scannerProblem("scannerLacksSource");
  // Sizes and resolutions depend on the source.
  const { args, dpi } = pictureArguments((await optionsOf(address, source)) ?? options, settings);
  // A batch from the glass would never end.
  const count = settings.source === "glass" ? ["--batch-count=1"] : [];
  signal.throwIfAborted();
  const command = [`--device-name=${address}`, ...source, ...args, ...count];
  for await (const bytes of inPrivateFolder((folder) => runBatch(command, folder, signal))) yield { bytes, dpi };
}

async function* runBatch(args: string[], folder: string, signal: AbortSignal): AsyncIterable<Buffer> {
  const batch = ["--format=jpeg", `--batch=${folder.replaceAll("%", "%%")}/%d.jpg`, "--batch-print"];
  const child = spawn("scanimage", [...args, ...batch], { env: inEnglish(), stdio: ["ignore", "pipe", "pipe"] });
  const exit = new Promise<number | null>((resolve) => child.on("close", resolve).on("error", () => resolve(null)));
  const stop = () => {
    // scanimage takes this as a request to cancel, which a stuck driver never honours.
    if (child.kill()) setTimeout(() => child.kill("SIGKILL"), KILL_WAIT_MS).unref();
  };
  signal.addEventListener("abort", stop);
  let complaint: string | undefined;
  createInterface(child.stderr).on("line", (line) => {
    complaint = /^scanimage: (.*)/.exec(line)?.[1] ?? complaint;
    // The batch is over, but some drivers hang as they close.
    if (/^scanimage: sane_(start|read):/.test(line)) setTimeout(stop, KILL_WAIT_MS).unref();
  });
  let hasPages = false;
  try {
    for await (const path of createInterface(child.stdout)) {
      const bytes = await readFile(path);
      await rm(path);
      hasPages = true;
      yield bytes;
    }
    const code = await exit;
    const problem = STATUSES.find(([status, words]) =>
      code === null ? complaint?.includes(words) : code === status,
    )?.[2];
    if (code === 0 || (code === null && problem === "scannerEmpty" && hasPages)) return;
    throw problem ? scannerProblem(problem) : scannerProblem("scannerFailed", complaint);
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
    await exit;
  }
}
