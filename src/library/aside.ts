// Work that reads a whole library takes seconds, so it runs in a thread of its own while the desk goes on answering.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Failure } from "../domain/failure.ts";
import { packagePath } from "../paths.ts";
import type { JOBS } from "./aside-worker.ts";
import { type Library, perLibrary } from "./library.ts";

type Jobs = typeof JOBS;

const runningOf = perLibrary(() => new Set<Worker>());

export async function aside<Name extends keyof Jobs>(
  library: Library,
  name: Name,
  input: Parameters<Jobs[Name]>[1],
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const workerData = { folder: library.folder, key: library.key, name, input };
  const worker = new Worker(packagePath("dist", "library", "aside-worker.js"), { workerData, execArgv: [] });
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
