import type { Command } from "commander";
import { verify } from "../library/verify.ts";
import { existingFolder, type LibraryFlags, libraryOption, reportProblems, withLibrary } from "./library-option.ts";
import { startProgress } from "./progress.ts";

export function register(program: Command): void {
  program
    .command("verify")
    .description("Check the database, the history and every original. Exits with 1 on damage.")
    .addOption(libraryOption())
    .addHelpText("after", "\nExample:\n  counterfoil verify --library ~/books/acme")
    .action(verifyLibrary);
}

async function verifyLibrary(flags: LibraryFlags): Promise<void> {
  const { files, historyEntries, problems } = await withLibrary({ library: existingFolder(flags) }, async (library) => {
    const progress = await startProgress("Checking", 1, "originals");
    return verify(library, progress.update).finally(progress.stop);
  });
  reportProblems(problems);
  const verdict = problems.length > 0 ? `Faults: ${problems.length}.` : "All is as it was written.";
  console.log(`Originals checked: ${files}. History entries checked: ${historyEntries}. ${verdict}`);
}
