// The only code in Counterfoil that reaches the internet, and only when a user asks for a model.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { open, rm, stat } from "node:fs/promises";
import { Failure } from "../domain/failure.ts";

export interface Download {
  url: string;
  path: string;
  bytes: number;
  sha256: string;
}

const PARTIAL_CONTENT = 206;

function unreachable(url: string, cause: unknown): Failure {
  const message = `The connection to ${new URL(url).host} failed. Try again: the download goes on where it stopped.`;
  return new Failure("download-failed", message, { cause });
}

/** Passes on the answer's bytes, with `from` telling where in the file the first of them belongs. */
async function request(url: string, from: number, signal?: AbortSignal) {
  const headers: Record<string, string> = from > 0 ? { range: `bytes=${from}-` } : {};
  const response = await fetch(url, { headers, signal }).catch((cause) => {
    throw unreachable(url, cause);
  });
  const { body, status } = response;
  if (!response.ok || !body) {
    await body?.cancel();
    const advice = "A model can also be added from a file or folder.";
    throw new Failure("download-refused", `${new URL(url).host} refused the download (HTTP ${status}). ${advice}`);
  }
  async function* chunks(stream: AsyncIterable<Uint8Array>) {
    try {
      yield* stream;
    } catch (cause) {
      throw unreachable(url, cause);
    }
  }
  return { from: status === PARTIAL_CONTENT ? from : 0, chunks: chunks(body) };
}

export async function downloadText(url: string, signal?: AbortSignal): Promise<string> {
  const parts = [];
  for await (const chunk of (await request(url, 0, signal)).chunks) parts.push(chunk);
  return Buffer.concat(parts).toString();
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** Goes on from whatever is already at `path`. A file with the wrong hash is deleted. */
export async function downloadFile(
  { url, path, bytes, sha256 }: Download,
  onProgress: (bytesHeld: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  let held = (await stat(path).catch(() => undefined))?.size ?? 0;
  onProgress(held);
  if (held < bytes) {
    const { from, chunks } = await request(url, held, signal);
    const file = await open(path, from > 0 ? "a" : "w");
    try {
      held = from;
      for await (const chunk of chunks) {
        await file.appendFile(chunk);
        held += chunk.length;
        if (held > bytes) break;
        onProgress(held);
      }
      await file.sync();
    } finally {
      await file.close();
    }
    // A proxy can end an answer early and cleanly. What came so far is still good.
    if (held < bytes) throw unreachable(url, undefined);
  }
  if ((await hashOf(path)) === sha256) return;
  await rm(path);
  throw new Failure(
    "download-damaged",
    "The download is not the expected file (its SHA-256 differs), so it was deleted.",
  );
}
