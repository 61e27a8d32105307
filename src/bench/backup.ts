import { randomBytes } from "node:crypto";
import { join } from "node:path";
import type { Command } from "commander";
import { backUp, backupRoot } from "../library/backup/backup.ts";
import { openLibrary } from "../library/library.ts";
import { storeOriginal } from "../library/originals.ts";
import type { Figures } from "./bench.ts";
import { inScratchFolder } from "./library/scratch.ts";
import { stock } from "./library/stock.ts";
import { wholeNumber } from "./options.ts";

const ORIGINAL_BYTES = 1_000_000;
const FILES_A_DAY = 30;

export function describe(command: Command): void {
  command
    .description(
      "Seconds for a first backup, and for the next day's. Needs twice the size free in the temporary folder.",
    )
    .option("--megabytes <n>", "the size of the originals, at one megabyte each", wholeNumber, 5000)
    .addHelpText("after", "\nExample:\n  counterfoil bench backup --megabytes 500");
}

export function run({ megabytes }: { megabytes: number }): Promise<Figures> {
  return inScratchFolder(async (scratch) => {
    const library = openLibrary(join(scratch, "library"));
    const root = backupRoot(library, scratch);
    const bytes = randomBytes(ORIGINAL_BYTES);
    const original = async () => (await storeOriginal(library, { stream: [randomBytes(16), bytes] })).sha256;
    const timeBackup = async () => {
      const started = performance.now();
      const { copied } = await backUp(library, root);
      return { copied, seconds: (performance.now() - started) / 1000 };
    };
    try {
      await stock(library, megabytes, original);
      const first = await timeBackup();
      await stock(library, FILES_A_DAY, original);
      const next = await timeBackup();
      return {
        originals: first.copied,
        firstSeconds: first.seconds,
        nextDayOriginals: next.copied,
        nextDaySeconds: next.seconds,
      };
    } finally {
      library.close();
    }
  });
}
