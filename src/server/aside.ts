// Work that reads a whole library takes seconds, so it runs in a thread of its own while the desk goes on answering.

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Failure } from "../domain/failure.ts";
import type { DocumentFilter } from "../domain/stored.ts";
import { type Library, perLibrary } from "../library/library.ts";
import { countDocuments } from "../library/lists.ts";
import { packagePath } from "../paths.ts";
import type { JOBS } from "./aside-worker.ts";

type Jobs = typeof JOBS;

/** Going through this many documents takes about as long as starting a thread for it. */
const MOST_AT_ONCE = 5000;

export const isTooMany = (library: Library, filter: DocumentFilter) => countDocuments(library, filter) > MOST_AT_ONCE;

const runningOf = perLibrary(() => new Set<Worker>());

export async function aside<Name extends keyof Jobs>(
  library: Library,
  name: Name,
  input: Parameters<Jobs[Name]>[1],
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const workerData = { folder: library.folder, key: library.key, name, input };
  const worker = new Worker(packagePath("dist", "server", "aside-worker.js"), { workerData, execArgv: [] });
  runningOf(library).add(worker);
  worker.once("exit", () => runningOf(library).delete(worker));
  const [{ failure, output }] = await once(worker, "message");
  if (failure) throw new Failure(failure.code, failure.message);
  return output;
}

/** Each is asked to stop, and waited for: ending a thread from outside while SQLite is at work can crash the process. */
export async function stopAside(library: Library): Promise<void> {
  const running = [...runningOf(library)];
  for (const worker of running) worker.postMessage("stop");
  await Promise.allSettled(running.map((worker) => once(worker, "exit")));
}
