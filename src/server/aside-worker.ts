// The thread behind `aside`. It does one job on a connection of its own, and ends.

import { parentPort, workerData } from "node:worker_threads";
import type { ExportRequest } from "../domain/exports.ts";
import { failureData } from "../domain/failure.ts";
import type { DocumentFilter } from "../domain/stored.ts";
import { giveWay } from "../give-way.ts";
import { explainStorageError } from "../library/errors.ts";
import { joinLibrary, type Library } from "../library/library.ts";

const stopper = new AbortController();

export const JOBS = {
  async backUp(library: Library, root: string) {
    // Elsewhere this would lower the whole process, and not the thread.
    if (process.platform === "linux") giveWay();
    return (await import("../library/backup/backup.ts")).backUp(library, root, stopper.signal);
  },
  verify: async (library: Library, _: null) =>
    (await import("../library/verify.ts")).verify(library, () => stopper.signal.throwIfAborted()),
  exportPreview: async (library: Library, request: ExportRequest) =>
    (await import("../export/export.ts")).previewExport(library, request),
  spending: async (library: Library, filter: DocumentFilter) =>
    (await import("../library/charts.ts")).spendingOf(library, filter),
};

const { folder, key, name, input } = workerData as {
  folder: string;
  key?: Uint8Array;
  name: keyof typeof JOBS;
  input: never;
};

async function work(): Promise<unknown> {
  const library = joinLibrary({ folder, key: key && Buffer.from(key) });
  try {
    return await JOBS[name](library, input);
  } finally {
    library.close();
  }
}

parentPort?.once("message", () => stopper.abort());
parentPort?.postMessage(
  await work().then(
    (output) => ({ output }),
    (error) => ({ failure: failureData(explainStorageError(error, folder)) }),
  ),
);
parentPort?.close();
