import type { Command } from "commander";
import { chooseSnapshot, findSnapshots, restore } from "../library/backup/restore.ts";
import { verify } from "../library/verify.ts";
import {
  hasTerminal,
  type LibraryFlags,
  libraryFolder,
  libraryOption,
  reportProblems,
  withLibrary,
} from "./library-option.ts";

interface Flags extends LibraryFlags {
  snapshot?: string;
  list?: boolean;
}

export function register(program: Command): void {
  program
    .command("restore")
    .description("Make a library from a backup, and check it. A library that holds documents is never overwritten.")
    .argument("<dir>", "the folder that was backed up to")
    .option("--list", "print the backups in it, and restore nothing")
    .option("--snapshot <id>", "one of those (default: the latest)")
    .addOption(libraryOption())
    .addHelpText("after", "\nExample:\n  counterfoil restore /media/usb/backups --library ~/books/acme-restored")
    .action(restoreBackup);
}

async function restoreBackup(from: string, flags: Flags): Promise<void> {
  const snapshots = findSnapshots(from);
  if (flags.list) {
    for (const { id, documents, keyId } of snapshots)
      console.log(`${id}  documents: ${documents}${keyId ? "  encrypted" : ""}`);
    return;
  }
  const snapshot = chooseSnapshot(snapshots, flags.snapshot);
  const folder = libraryFolder(flags);
  const { documents, originals, problems } = await restore(snapshot, folder);
  console.log(`Restored the backup ${snapshot.id} to ${folder}. Documents: ${documents}. Originals: ${originals}.`);
  if (snapshot.keyId === null || process.env.COUNTERFOIL_PASSPHRASE || hasTerminal()) {
    reportProblems((await withLibrary({ library: folder }, verify)).problems);
    return;
  }
  reportProblems(problems);
  console.error("It is encrypted. To check its originals, run counterfoil verify with its passphrase.");
}
