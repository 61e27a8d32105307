// Feeds a library's waiting files to the reader, and stores what comes back.
import { EventEmitter, once } from "node:events";
import { Failure, type FailureData, failureData } from "../domain/failure.ts";
import type { QueueProgress } from "../domain/stored.ts";
import type { FileReading, Reader } from "../reader/types.ts";
import { isStorageFault } from "./errors.ts";
import { type AddedFile, addFile, FAILED_FILES, storeFileFailure, storeFileReading } from "./files.ts";
import { appendHistory } from "./history.ts";
import { claimJob, finishJob, type Job, LEASE_MS, newHolder, releaseJobs, renewJobs } from "./jobs.ts";
import type { Library } from "./library.ts";
import type { Content } from "./originals.ts";
import { sourceOfFile } from "./pages.ts";
import { rereadDocument } from "./reread.ts";
import { readBusiness, readSetting, writeSetting } from "./settings.ts";

/** After this many crashes a job runs alone, so that the files beside it are not blamed too. */
const SUSPECT_AFTER = 2;
const GIVE_UP_AFTER = 5;
/** How soon work that another process has added or dropped is noticed, and a full disk is tried again. */
const POLL_MS = 1000;
/** How many readers' worth of results may wait behind one slow file. */
const READ_AHEAD = 4;
/** The time left is judged from this many of the latest files. */
const PACE_SAMPLES = 30;

export class Queue {
  /** Why results cannot be stored just now. */
  problem: FailureData | null = null;
  readonly #library: Library;
  readonly #reader: Reader;
  readonly #ignoresPause: boolean;
  readonly #holder = newHolder();
  readonly #running = new Set<Job>();
  /** Results that wait for the disk, or for an earlier file, so that documents are numbered in the order they came. */
  readonly #unstored = new Map<Job, () => void>();
  readonly #events = new EventEmitter();
  readonly #timer = setInterval(() => this.wake(), POLL_MS);
  #finishedAt: number[] = [];
  #done = 0;
  #hasRunDry = false;
  #renewedAt = Date.now();
  #isStopped = false;
  #lastFile?: { id: number; reading: Promise<FileReading> };

  /** Starts at once on whatever is waiting. A command that was asked to read `ignoresPause`. */
  constructor(library: Library, reader: Reader, { ignoresPause = false } = {}) {
    this.#library = library;
    this.#reader = reader;
    this.#ignoresPause = ignoresPause;
    setImmediate(() => this.wake());
  }

  async add(name: string, content: Content, source: string, password?: string): Promise<AddedFile> {
    const added = await addFile(this.#library, name, content, source, password);
    this.wake();
    return added;
  }

  setPaused(isPaused: boolean): void {
    this.#library.write(() => writeSetting(this.#library, "isPaused", isPaused ? "true" : undefined));
    this.wake();
  }

  progress(): QueueProgress {
    const remaining = this.#remaining();
    const [first = 0, last = 0] = [this.#finishedAt[0], this.#finishedAt.at(-1)];
    const isPaceKnown = this.#finishedAt.length > this.#reader.capacity;
    const pace = (last - first) / (this.#finishedAt.length - 1) / 1000;
    return {
      isPaused: this.#isPaused(),
      remaining,
      done: this.#done,
      failed: this.#library.ids(FAILED_FILES).length,
      secondsLeft: remaining > 0 && isPaceKnown && !this.#isPaused() ? Math.ceil(pace * remaining) : null,
    };
  }

  /** Call it after adding a job by other means than `add`. */
  wake(): void {
    if (this.#isStopped) return;
    try {
      this.#storeNext();
      this.#renew();
      this.#startJobs();
      this.problem = null;
    } catch (error) {
      this.problem = failureData(error);
    }
    this.#events.emit("change");
  }

  /** Resolves when nothing is left, whichever process reads it. Rejects if results cannot be stored. */
  async drain(onProgress?: (progress: QueueProgress) => void): Promise<void> {
    this.wake();
    while (!this.#isStopped) {
      if (this.problem) throw new Failure(this.problem.code, this.problem.message);
      const progress = this.progress();
      onProgress?.(progress);
      if (progress.remaining === 0) return;
      await once(this.#events, "change");
    }
  }

  /** Jobs under way go back to the queue, and their results are dropped. */
  stop(): void {
    if (this.#isStopped) return;
    this.#isStopped = true;
    clearInterval(this.#timer);
    this.#events.emit("change");
    try {
      releaseJobs(this.#library, this.#holder);
    } catch {
      // On a full disk they are freed when this process ends.
    }
  }

  #remaining(): number {
    return this.#library.ids("SELECT count(*) FROM jobs")[0] ?? 0;
  }

  #isPaused(): boolean {
    return !this.#ignoresPause && readSetting(this.#library, "isPaused") !== undefined;
  }

  /** One in each turn, so that requests are answered between them. */
  #storeNext(): void {
    const [job] = this.#running;
    const store = job && this.#unstored.get(job);
    if (!job || !store) return;
    this.#finish(job, store);
    if (this.#unstored.size > 0) setImmediate(() => this.wake());
  }

  #renew(): void {
    if (this.#running.size === 0 || Date.now() - this.#renewedAt < LEASE_MS / 3) return;
    renewJobs(this.#library, this.#holder);
    this.#renewedAt = Date.now();
  }

  #startJobs(): void {
    const isSuspect = (job: Job) => job.attempts >= SUSPECT_AFTER;
    const fits = (job: Job) => this.#running.size === 0 || ![job, ...this.#running].some(isSuspect);
    const { capacity } = this.#reader;
    const hasRoom = () =>
      this.#running.size - this.#unstored.size < capacity && this.#running.size < capacity * READ_AHEAD;
    while (hasRoom() && !this.#isPaused()) {
      const job = claimJob(this.#library, this.#holder, fits);
      if (!job) break;
      if (this.#finishedAt.length === 0) this.#finishedAt = [Date.now()];
      if (this.#hasRunDry) [this.#done, this.#hasRunDry] = [0, false];
      this.#running.add(job);
      void this.#run(job);
    }
    if (this.#running.size > 0) return;
    this.#finishedAt = [];
    this.#lastFile = undefined;
    this.#hasRunDry = this.#remaining() === 0;
  }

  async #run(job: Job): Promise<void> {
    const store = await this.#read(job).catch((error) => () => this.#storeFailure(job, failureData(error)));
    this.#unstored.set(job, store);
    setImmediate(() => this.wake());
  }

  async #read({ fileId, documentId, needsOcr, attempts }: Job): Promise<() => void> {
    if (attempts >= GIVE_UP_AFTER)
      throw new Failure("crashed", "Counterfoil stopped each time that it was reading this file.");
    if (fileId !== null) {
      const reading = await this.#readFile(fileId);
      return () => storeFileReading(this.#library, fileId, reading);
    }
    // The documents of one long scan come in a row, and share one reading of it.
    const readOnce = (id: number) => {
      if (this.#lastFile?.id !== id) this.#lastFile = { id, reading: this.#readFile(id) };
      return this.#lastFile.reading;
    };
    return rereadDocument(this.#library, this.#reader, documentId as number, needsOcr ? readOnce : undefined);
  }

  async #readFile(id: number): Promise<FileReading> {
    const { source, password } = await sourceOfFile(this.#library, id);
    return this.#reader.readFile(source, { password, business: readBusiness(this.#library) });
  }

  #storeFailure({ fileId, documentId }: Job, failure: FailureData): void {
    if (fileId !== null) storeFileFailure(this.#library, fileId, failure);
    else
      appendHistory(this.#library, "rereadFailed", documentId, [
        { subject: "error", before: null, after: failure.message },
      ]);
  }

  #finish(job: Job, store: () => void): void {
    try {
      finishJob(this.#library, this.#holder, job, store);
    } catch (error) {
      if (isStorageFault(error)) throw error;
      finishJob(this.#library, this.#holder, job, () => this.#storeFailure(job, failureData(error)));
    }
    this.#unstored.delete(job);
    this.#running.delete(job);
    this.#done++;
    this.#finishedAt = [...this.#finishedAt.slice(-PACE_SAMPLES), Date.now()];
  }
}
