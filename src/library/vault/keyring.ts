// A library's key is random. The keyring holds it twice: sealed under the passphrase, and under the recovery key.
import { randomBytes, randomInt, type ScryptOptions, scrypt } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Failure } from "../../domain/failure.ts";
import { KEYRING, writeWhole } from "../folder.ts";
import { KEY_BYTES, sealChunks, subkey, unseal } from "./cipher.ts";

interface Keyring {
  /** Says which key is inside, without telling anything of it. */
  id: string;
  passphrase: { salt: string; cost: number; sealed: string };
  recovery: string;
}

const MIN_PASSPHRASE_LENGTH = 8;
/** OWASP's setting for scrypt: 128 MB, and a few tenths of a second. */
const SCRYPT_COST = 2 ** 17;
const SCRYPT_BLOCK = 8;
/** Crockford's base 32, which has no two characters that look alike. Thirty of them make 150 bits. */
const RECOVERY_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const RECOVERY_GROUPS = 6;
const RECOVERY_GROUP_LENGTH = 5;

export const keyId = (key: Buffer) => subkey(key, "id").toString("hex", 0, 8);

const seal = async (wrapper: Buffer, key: Buffer) => (await buffer(sealChunks(wrapper, [key]))).toString("base64");

function stretch(passphrase: string, salt: string, cost: number): Promise<Buffer> {
  const options: ScryptOptions = { N: cost, r: SCRYPT_BLOCK, maxmem: 256 * SCRYPT_COST * SCRYPT_BLOCK };
  return new Promise((resolve, reject) => {
    // Systems differ in how they compose an accented letter or a Korean syllable.
    scrypt(passphrase.normalize("NFKC"), salt, KEY_BYTES, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

function recoveryWrapper(recoveryKey: string): Buffer {
  const plain = recoveryKey.toUpperCase().replace(/[\s-]/g, "").replaceAll("O", "0").replace(/[IL]/g, "1");
  return subkey(Buffer.from(plain), "recovery");
}

async function underPassphrase(key: Buffer, passphrase: string): Promise<Keyring["passphrase"]> {
  if ([...passphrase].length < MIN_PASSPHRASE_LENGTH) {
    throw new Failure("passphraseTooShort", `A passphrase needs ${MIN_PASSPHRASE_LENGTH} characters or more.`);
  }
  const salt = randomBytes(16).toString("base64");
  return { salt, cost: SCRYPT_COST, sealed: await seal(await stretch(passphrase, salt, SCRYPT_COST), key) };
}

export async function newKeyring(passphrase: string): Promise<{ key: Buffer; keyring: Keyring; recoveryKey: string }> {
  const key = randomBytes(KEY_BYTES);
  const group = () =>
    Array.from({ length: RECOVERY_GROUP_LENGTH }, () => RECOVERY_ALPHABET[randomInt(RECOVERY_ALPHABET.length)]).join(
      "",
    );
  const recoveryKey = Array.from({ length: RECOVERY_GROUPS }, group).join("-");
  const keyring = {
    id: keyId(key),
    passphrase: await underPassphrase(key, passphrase),
    recovery: await seal(recoveryWrapper(recoveryKey), key),
  };
  return { key, keyring, recoveryKey };
}

export function readKeyring(folder: string): Keyring {
  const path = join(folder, KEYRING);
  try {
    const { id, passphrase, recovery } = JSON.parse(readFileSync(path, "utf8"));
    if ([id, passphrase.salt, passphrase.sealed, recovery].every((text) => typeof text === "string"))
      return { id, passphrase, recovery };
  } catch {
    // Reported below, like any other fault in it.
  }
  throw new Failure("libraryDamaged", `${path} is damaged or cannot be read. Every backup holds a copy of it.`);
}

export function writeKeyring(folder: string, keyring: Keyring): void {
  writeWhole(join(folder, KEYRING), JSON.stringify(keyring, null, 2));
}

/** `secret` is the passphrase or the recovery key. */
export async function unlockKey(folder: string, secret: string): Promise<Buffer> {
  const { passphrase, recovery } = readKeyring(folder);
  const key =
    unseal(recoveryWrapper(secret), Buffer.from(recovery, "base64")) ??
    unseal(await stretch(secret, passphrase.salt, passphrase.cost), Buffer.from(passphrase.sealed, "base64"));
  if (!key) throw new Failure("wrongPassphrase", "That is not this library's passphrase, or its recovery key.");
  return key;
}

/** The recovery key stays the same. */
export async function changePassphrase(folder: string, key: Buffer, passphrase: string): Promise<void> {
  writeKeyring(folder, { ...readKeyring(folder), passphrase: await underPassphrase(key, passphrase) });
}
