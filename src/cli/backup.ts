import type { Command } from "commander";
import { backUp, backupRoot, usualRoot } from "../library/backup/backup.ts";
import { existingFolder, type LibraryFlags, libraryOption, reportProblems, withLibrary } from "./library-option.ts";

export function register(program: Command): void {
  program
    .command("backup")
    .description("Back up the library. Only originals that the backup does not hold yet are copied.")
    .option("--out <dir>", "the folder to back up to, best on another drive (default: the one chosen in the app)")
    .addOption(libraryOption())
    .addHelpText("after", "\nExample:\n  counterfoil backup --out /media/usb/backups")
    .action(backup);
}

async function backup(flags: LibraryFlags & { out?: string }): Promise<void> {
  await withLibrary({ library: existingFolder(flags) }, async (library) => {
    const { root, problem } = flags.out ? { root: backupRoot(library, flags.out), problem: null } : usualRoot(library);
    const { documents, originals, copied, problems } = await backUp(library, root);
    console.log(`Backed up to ${root}. Documents: ${documents}. Originals: ${originals}, of which ${copied} new.`);
    reportProblems(problem ? [problem, ...problems] : problems);
  });
}
