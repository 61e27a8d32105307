// The reader as the core process sees it. Nothing here may import a decoder or an engine: those live in the workers.
import { availableParallelism, totalmem } from "node:os";
import { resolve } from "node:path";
import { packagePath } from "../paths.ts";
import type { EngineName, FileSource, Reader } from "./types.ts";
import type { FileRequest } from "./workers/messages.ts";
import { Pool } from "./workers/pool.ts";
import { readFile } from "./workers/read-file.ts";

/** The slowest engine on the largest page, on a busy laptop, takes a third of this. */
const TIMEOUT_MS = 180_000;
/** A worker's peak on a large photo, and as much again left to the user's other programs. */
const MEMORY_PER_WORKER = 800_000_000;
/** One file being read and one waiting for each worker. */
const FILES_PER_WORKER = 2;
/** Files are numbered from 0, and somebody is looking at the screen while these wait. */
const INTERACTIVE = -1;

interface ReaderOptions {
  engine?: EngineName;
  workers?: number;
  /** For the app: reading gives way to the window, and pages are drawn by one more worker, which never waits for it. */
  isBackground?: boolean;
}

export function createReader({ engine, workers, isBackground }: ReaderOptions = {}): Reader {
  const size = workers ?? Math.max(1, Math.min(availableParallelism(), Math.floor(totalmem() / MEMORY_PER_WORKER)));
  const shared = { script: packagePath("dist", "reader", "workers", "worker.js"), engine, timeoutMs: TIMEOUT_MS };
  const pool = new Pool({ ...shared, size, isBackground });
  const drawing = isBackground ? new Pool({ ...shared, size: 1 }) : pool;
  let fileCount = 0;
  let shown: FileRequest | undefined;

  return {
    capacity: size * FILES_PER_WORKER,
    readFile(source, { password, ...options } = {}) {
      const file: FileRequest = { slot: "reading", source: anchored(source), password };
      return readFile(pool, { file, priority: fileCount++ }, options);
    },
    understand: (sheets, options) => pool.run("understand", { sheets, ...options }, { priority: INTERACTIVE }),
    renderPage(source, page, { maxWidth, password }) {
      const file: FileRequest = { slot: "showing", source: anchored(source), password };
      if (!shown || !isSameFile(shown, file)) shown = file;
      return drawing.run("renderPage", { page, maxWidth }, { file: shown, priority: INTERACTIVE });
    },
    close: async () => void (await Promise.all([pool.close(), drawing.close()])),
  };
}

function anchored(source: FileSource): FileSource {
  return "path" in source ? { path: resolve(source.path) } : source;
}

/** Pages are shown from stored originals, which never change. */
function isSameFile(a: FileRequest, b: FileRequest): boolean {
  const identity = ({ source }: FileRequest) => ("path" in source ? source.path : source.bytes);
  return identity(a) === identity(b) && a.password === b.password;
}
