// The queue as it lies in the database, where the app and a command can share it and a crash cannot lose it.
import { randomUUID } from "node:crypto";
import type { Library } from "./library.ts";

export interface Job {
  id: number;
  fileId: number | null;
  documentId: number | null;
  needsOcr: number;
  /** How often it was begun before, and never ended. */
  attempts: number;
}

/** Frees the jobs of a dead process whose id has been given to another. */
export const LEASE_MS = 60_000;

const ownHolders = new Set<string>();

export function newHolder(): string {
  const holder = `${process.pid} ${randomUUID()}`;
  ownHolders.add(holder);
  return holder;
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function isAlive(holder: string, until: number): boolean {
  const pid = Number.parseInt(holder, 10);
  return pid === process.pid ? ownHolders.has(holder) : until > Date.now() && isRunning(pid);
}

/** The oldest job that no living process has. */
function nextJob(library: Library): Job | undefined {
  const jobs = library.sql<Job & { holder: string | null; until: number }>(
    `SELECT id, file_id AS fileId, document_id AS documentId, needs_ocr AS needsOcr, attempts, holder, held_until AS until
     FROM jobs ORDER BY id`,
  );
  for (const job of jobs.iterate()) if (job.holder === null || !isAlive(job.holder, job.until)) return job;
  return undefined;
}

/** The attempt is saved before the work starts, so a file that brings the app down cannot do so at every launch. */
export function claimJob(library: Library, holder: string, accepts: (job: Job) => boolean): Job | undefined {
  const first = nextJob(library);
  if (!first || !accepts(first)) return undefined;
  return library.write(() => {
    const job = nextJob(library);
    if (!job || !accepts(job)) return undefined;
    library
      .sql("UPDATE jobs SET holder = ?, held_until = ?, attempts = attempts + 1 WHERE id = ?")
      .run(holder, Date.now() + LEASE_MS, job.id);
    return job;
  });
}

/** Stores a result and ends its job in one transaction, unless the job has passed to another process. */
export function finishJob(library: Library, holder: string, job: Job, store: () => void): void {
  library.write(() => {
    if (library.sql("DELETE FROM jobs WHERE id = ? AND holder = ?").run(job.id, holder).changes > 0) store();
  });
}

export function renewJobs(library: Library, holder: string): void {
  library.write(() =>
    library.sql("UPDATE jobs SET held_until = ? WHERE holder = ?").run(Date.now() + LEASE_MS, holder),
  );
}

/** Quitting is not a failed attempt. */
export function releaseJobs(library: Library, holder: string): void {
  ownHolders.delete(holder);
  library.write(() =>
    library.sql("UPDATE jobs SET holder = NULL, attempts = attempts - 1 WHERE holder = ?").run(holder),
  );
}
