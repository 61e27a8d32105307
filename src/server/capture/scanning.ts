// The scanners that this computer knows, and the one scan that a library can have under way.
import { createHash } from "node:crypto";
import { z } from "zod";
import {
  type Scanner,
  type ScanProgress,
  type ScanSettings,
  scannerSchema,
  scanSettingsSchema,
} from "../../capture/types.ts";
import { Failure } from "../../domain/failure.ts";
import { notFound } from "../../library/errors.ts";
import { perLibrary } from "../../library/library.ts";
import { readPreferences, writePreferences } from "../../library/shelf.ts";
import type { Session } from "../core.ts";

/** The scanner that was last used comes first. They are remembered so that a scan needs no search of the network. */
const memorySchema = z.object({
  scanners: z.array(scannerSchema).default([]),
  settings: scanSettingsSchema.optional(),
});
type Memory = z.infer<typeof memorySchema>;

const recall = (): Memory => memorySchema.parse(JSON.parse(readPreferences().scanning ?? "{}"));
const remember = (changes: Partial<Memory>) =>
  writePreferences({ scanning: JSON.stringify({ ...recall(), ...changes }) });
const idOf = ({ driver, address }: Scanner) =>
  createHash("sha256").update(`${driver} ${address}`).digest("hex").slice(0, 12);
const without = (id: string) => recall().scanners.filter((scanner) => idOf(scanner) !== id);

const scanOf = perLibrary(() => ({ progress: null as ScanProgress | null, stop: async () => {} }));

export const knownScanners = () => recall().scanners.map((scanner) => ({ id: idOf(scanner), ...scanner }));

export function scanningState({ library }: Pick<Session, "library">) {
  return { scanners: knownScanners(), settings: recall().settings ?? null, progress: scanOf(library).progress };
}

/** A scanner that has moved to another address or USB port replaces its former self. */
export function rememberScanners(found: Scanner[]): void {
  const isFound = (known: Scanner) =>
    found.some(
      (scanner) => idOf(scanner) === idOf(known) || (scanner.name === known.name && scanner.driver === known.driver),
    );
  remember({ scanners: [...found, ...recall().scanners.filter((known) => !isFound(known))] });
}

export const forgetScanner = (id: string) => remember({ scanners: without(id) });

export async function startScan(
  { library, queue }: Pick<Session, "library" | "queue">,
  id: string,
  settings: ScanSettings,
) {
  const { scan } = await import("../../capture/scanners.ts");
  const state = scanOf(library);
  if (state.progress?.isRunning) throw new Failure("scannerBusy", "A scan is under way already.");
  const scanner = recall().scanners.find((scanner) => idOf(scanner) === id);
  if (!scanner) throw notFound("scanner");
  remember({ scanners: [scanner, ...without(id)], settings });
  const stopper = new AbortController();
  state.progress = { isRunning: true, pages: 0, stored: 0, problem: null };
  const addFile = async (name: string, bytes: Uint8Array) => void (await queue.add(name, { bytes }, "scan"));
  const ended = scan(scanner, settings, { addFile, progress: state.progress, signal: stopper.signal });
  state.stop = () => {
    stopper.abort();
    return ended;
  };
}

/** Resolves once the pages so far are stored. */
export const stopScan = ({ library }: Pick<Session, "library">) => scanOf(library).stop();
