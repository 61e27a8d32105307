// Runs in a thread of its own, since copying a large database takes seconds and the desk must go on answering.
import { parentPort, workerData } from "node:worker_threads";
import { failureData } from "../../domain/failure.ts";
import { connect, copyDatabase } from "../database.ts";
import { explainStorageError } from "../errors.ts";

const { from, to, key, root } = workerData as { from: string; to: string; key?: Uint8Array; root: string };

try {
  const secret = key && Buffer.from(key);
  const db = connect(from, secret);
  try {
    copyDatabase(db, to);
  } finally {
    db.close();
  }
  // Read from the copy, which both proves that it opens and names exactly the originals that it needs.
  const copy = connect(to, secret);
  const hashes = copy.prepare("SELECT sha256 FROM files").pluck().all();
  const documents = copy.prepare("SELECT count(*) FROM current_documents").pluck().get();
  copy.close();
  parentPort?.postMessage({ hashes, documents });
} catch (error) {
  parentPort?.postMessage({ failure: failureData(explainStorageError(error, root)) });
}
