import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { Failure } from "../domain/failure.ts";
import { removePassphrase, setPassphrase } from "../library/vault/convert.ts";
import {
  askSecret,
  existingFolder,
  hasTerminal,
  keyFor,
  type LibraryFlags,
  libraryFolder,
  libraryOption,
} from "./library-option.ts";

export function register(program: Command): void {
  const command = program
    .command("passphrase")
    .description("Encrypt a library, change its passphrase, or decrypt it.")
    .addHelpText("after", "\nExample:\n  counterfoil passphrase set --library ~/books/acme");
  command
    .command("set")
    .description(
      "Encrypt the library and print its recovery key, or change its passphrase. With no terminal, the new one is read from standard input.",
    )
    .addOption(libraryOption())
    .addHelpText("after", "\nExample:\n  counterfoil passphrase set < new-passphrase.txt")
    .action(set);
  command
    .command("remove")
    .description("Decrypt the library.")
    .addOption(libraryOption())
    .addHelpText("after", "\nExample:\n  COUNTERFOIL_PASSPHRASE=… counterfoil passphrase remove")
    .action(remove);
}

async function newPassphrase(): Promise<string> {
  if (!hasTerminal()) return (await text(process.stdin)).split(/\r?\n/)[0] ?? "";
  const passphrase = await askSecret("New passphrase:");
  if (passphrase !== (await askSecret("The same again:")))
    throw new Failure("invalid", "The two differ. Nothing was changed.");
  return passphrase;
}

async function set(flags: LibraryFlags): Promise<void> {
  const folder = libraryFolder(flags);
  const { recoveryKey } = await setPassphrase(folder, await keyFor(folder), await newPassphrase());
  if (recoveryKey === null) return console.error("The passphrase is changed. The recovery key is the same as before.");
  console.error(
    "The library is encrypted. Keep this recovery key away from this computer: without it or the passphrase, nobody can open the library or its backups.",
  );
  console.log(recoveryKey);
}

async function remove(flags: LibraryFlags): Promise<void> {
  const folder = existingFolder(flags);
  const key = await keyFor(folder);
  if (key) await removePassphrase(folder, key);
  console.error(
    key
      ? "The library is decrypted. Backups made until now still need the passphrase."
      : "This library has no passphrase.",
  );
}
