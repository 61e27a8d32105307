// Giving a library a passphrase, changing it, and taking it away.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Failure, failureData } from "../../domain/failure.ts";
import { protectBackups } from "../backup/backup.ts";
import { copyDatabase, holdAlone } from "../database.ts";
import { explainStorageError } from "../errors.ts";
import { isEncrypted, KEYRING, syncFolder } from "../folder.ts";
import { appendHistory } from "../history.ts";
import { type Library, openLibrary } from "../library.ts";
import { copyOriginal, forEachOriginal, keptOriginals, nameOfOriginal, removeIncoming } from "../originals.ts";
import { changePassphrase, newKeyring, writeKeyring } from "./keyring.ts";
import { finishConversion, nextDatabase, removeUnfinishedConversion } from "./switch.ts";

/** The library must not be open in this process. `key` is the one it has now, if any. A recovery key is made once. */
export async function setPassphrase(
  folder: string,
  key: Buffer | undefined,
  passphrase: string,
): Promise<{ key: Buffer; recoveryKey: string | null }> {
  if (key) {
    await changePassphrase(folder, key, passphrase);
    await afterwards(folder, key, "passphraseChanged");
    return { key, recoveryKey: null };
  }
  const made = await newKeyring(passphrase);
  await convert(openLibrary(folder), made.key, () => writeKeyring(folder, made.keyring));
  await afterwards(folder, made.key, "passphraseSet");
  return { key: made.key, recoveryKey: made.recoveryKey };
}

export async function removePassphrase(folder: string, key: Buffer): Promise<void> {
  await convert(openLibrary(folder, key), undefined, () => {
    rmSync(join(folder, KEYRING));
    syncFolder(folder);
  });
  await afterwards(folder, undefined, "passphraseRemoved");
}

async function convert(library: Library, key: Buffer | undefined, flip: () => void): Promise<void> {
  const { folder, db } = library;
  try {
    holdAlone(db);
    try {
      await removeIncoming(library, 0);
      copyDatabase(db, nextDatabase(folder, key !== undefined), { from: library.key, to: key });
      await forEachOriginal(keptOriginals(library), (sha256) => convertOriginal(library, key, sha256));
      flip();
    } catch (error) {
      if (isEncrypted(folder) === (library.key !== undefined)) removeUnfinishedConversion(folder);
      throw error;
    }
  } catch (error) {
    throw explainStorageError(error, folder);
  } finally {
    library.close();
  }
  finishConversion(folder);
}

/** One that is missing stays missing. One that is damaged may be the last copy, so it stops the conversion. */
async function convertOriginal(library: Library, key: Buffer | undefined, sha256: string): Promise<void> {
  await copyOriginal(library, { folder: library.folder, key }, sha256).catch((error) => {
    const { code, message } = failureData(error);
    if (code === "originalMissing") return;
    throw code === "originalChanged" ? new Failure(code, `${nameOfOriginal(library, sha256)}: ${message}`) : error;
  });
}

async function afterwards(folder: string, key: Buffer | undefined, action: string): Promise<void> {
  const library = openLibrary(folder, key);
  try {
    library.write(() => appendHistory(library, action, null, []));
    await protectBackups(library);
  } finally {
    library.close();
  }
}
