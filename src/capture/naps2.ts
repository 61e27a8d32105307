// WIA and TWAIN scanners on Windows, and Image Capture's on macOS, through the console of NAPS2 if it is installed.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type ScannerProblem, scannerProblem } from "./problems.ts";
import { ask, inEnglish, inPrivateFolder } from "./programs.ts";
import { PAPER_SOURCES, type ScannedPage, type Scanner, type ScanSettings } from "./types.ts";

const WORDINGS: [RegExp, ScannerProblem][] = [
  [/paper jam|jammed/i, "scannerJammed"],
  [/no pages are in the feeder|feeder is empty/i, "scannerEmpty"],
  [/cover is open/i, "scannerOpen"],
  [/is busy|warming up/i, "scannerBusy"],
  [/offline|could not be found|communication/i, "scannerUnreachable"],
  [/does not support using/i, "scannerLacksSource"],
];
const JPEG_QUALITY = 90;

/** The program and its first arguments. COUNTERFOIL_NAPS2 names one that is installed somewhere else. */
function findConsole(): [string, ...string[]] | undefined {
  const { COUNTERFOIL_NAPS2, ProgramFiles, LOCALAPPDATA } = process.env;
  const places = [
    COUNTERFOIL_NAPS2,
    ProgramFiles && join(ProgramFiles, "NAPS2", "NAPS2.Console.exe"),
    LOCALAPPDATA && join(LOCALAPPDATA, "Programs", "NAPS2", "NAPS2.Console.exe"),
    "/Applications/NAPS2.app/Contents/MacOS/NAPS2",
  ];
  const program = places.find((place) => place && existsSync(place));
  if (!program) return undefined;
  return program.endsWith(".exe") ? [program] : [program, "console"];
}

export function hasNaps2(): boolean {
  return findConsole() !== undefined;
}

export async function findNaps2Scanners(platform: string = process.platform): Promise<Scanner[]> {
  const [program, ...first] = findConsole() ?? [];
  if (!program) return [];
  const drivers = ({ win32: ["wia", "twain"], darwin: ["apple"] } as const)[platform] ?? [];
  const lists = drivers.map(async (driver) => {
    const listing = (await ask(program, [...first, "--listdevices", "--driver", driver])) ?? "";
    const names = listing.split("\n").flatMap((line) => line.trim() || []);
    // NAPS2 does not say what a device can do, only that it cannot when asked.
    return names.map((name) => ({ driver, address: name, name, sources: [...PAPER_SOURCES] }));
  });
  return (await Promise.all(lists)).flat();
}

export function scanByNaps2(scanner: Scanner, settings: ScanSettings, signal: AbortSignal): AsyncIterable<ScannedPage> {
  return inPrivateFolder(async function* (folder) {
    const [program, ...first] = findConsole() ?? [];
    if (!program) throw scannerProblem("scannerFailed", "NAPS2 is not installed");
    const { source, dpi, colour } = settings;
    // biome-ignore format: an option and its value on each line
    const args = [
      // Otherwise it takes on whatever was last chosen in its own window.
      "--noprofile", "--disableocr",
      "--driver", scanner.driver,
      "--device", scanner.address,
      "--source", source,
      "--dpi", String(dpi),
      "--bitdepth", colour === "grey" ? "gray" : "color",
      "--pagesize", source === "glass" ? "8.5x11.69in" : "8.5x14in",
      "--jpegquality", String(JPEG_QUALITY),
      "--output", join(folder, "$(nnnn).jpg"),
    ];
    // It saves pages only at the end, and its exit code says little, so its files and its words are what count.
    const said = await new Promise<string>((resolve) => {
      const options = { signal, windowsHide: true, env: inEnglish() };
      execFile(program, [...first, ...args], options, (_, stdout, stderr) => resolve(`${stdout}\n${stderr}`.trim()));
    });
    const names = (await readdir(folder)).sort();
    for (const name of names) yield { bytes: await readFile(join(folder, name)), dpi };
    const problem = WORDINGS.find(([wording]) => wording.test(said))?.[1];
    if (problem) throw scannerProblem(problem);
    // Without --verbose it is silent unless something is wrong, and its language is the system's.
    if (said) throw scannerProblem("scannerFailed", said.split("\n")[0]?.trim());
  });
}
