// AES-256-GCM, laid out as nonce, ciphertext, tag. Each use of a library's key has a subkey of its own.
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

export const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const ALGORITHM = "aes-256-gcm";

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export function subkey(key: Buffer, purpose: "database" | "originals" | "names" | "id" | "recovery"): Buffer {
  return Buffer.from(hkdfSync("sha256", key, "", `counterfoil ${purpose}`, KEY_BYTES));
}

export async function* sealChunks(key: Buffer, chunks: Chunks): AsyncGenerator<Buffer> {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(ALGORITHM, key, nonce);
  yield nonce;
  for await (const chunk of chunks) yield cipher.update(chunk);
  yield Buffer.concat([cipher.final(), cipher.getAuthTag()]);
}

/** Undefined when the key is wrong or a byte has changed. */
export function unseal(key: Buffer, sealed: Buffer): Buffer | undefined {
  if (sealed.length < NONCE_BYTES + TAG_BYTES) return undefined;
  const decipher = createDecipheriv(ALGORITHM, key, sealed.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
  const plain = decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES));
  try {
    decipher.final();
    return plain;
  } catch {
    return undefined;
  }
}
