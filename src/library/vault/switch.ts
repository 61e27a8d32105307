// Encrypting or decrypting builds a second library beside the first. Writing or removing the keyring is the one step
// that switches between them, so after a crash it is always clear which of the two to keep.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DATABASE, isEncrypted, moveWhole, PLAIN_ORIGINALS, SEALED_ORIGINALS } from "../folder.ts";

const remove = (path: string) => rmSync(path, { recursive: true, force: true });

/** Where the other form of the database waits. Its being there also marks a conversion as begun. */
export function nextDatabase(folder: string, isSealed: boolean): string {
  return join(folder, `${DATABASE}.${isSealed ? "sealed" : "plain"}`);
}

/** Completes a conversion that has passed the switch. */
export function finishConversion(folder: string): void {
  const isSealed = isEncrypted(folder);
  if (!existsSync(nextDatabase(folder, isSealed))) return;
  remove(join(folder, isSealed ? PLAIN_ORIGINALS : SEALED_ORIGINALS));
  moveWhole(nextDatabase(folder, isSealed), join(folder, DATABASE));
}

/** Call it only with the database open, which proves both that the keyring is right and that no conversion is running. */
export function removeUnfinishedConversion(folder: string): void {
  const isSealed = isEncrypted(folder);
  const leftovers = readdirSync(folder).filter(
    (name) => name.startsWith(`${DATABASE}.`) && /\.(sealed|plain)\b/.test(name),
  );
  if (leftovers.length === 0) return;
  remove(join(folder, isSealed ? PLAIN_ORIGINALS : SEALED_ORIGINALS));
  for (const name of leftovers) remove(join(folder, name));
}
