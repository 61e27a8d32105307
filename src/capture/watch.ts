// A watched folder: files that appear in it are copied into the library. Nothing in the folder is ever changed.
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename, relative } from "node:path";
import { watch } from "chokidar";
import { Failure, type FailureData, failureData } from "../domain/failure.ts";
import type { AddFile } from "./types.ts";
import { looksWhole } from "./whole.ts";

export interface WatchOptions {
  path: string;
  /** The files in the folder and below it that could be documents. */
  listFiles(path: string): Promise<string[]>;
  /** Throws on a size that the library would refuse, before the file is read into memory. */
  checkSize(bytes: number): void;
  addFile: AddFile;
  /** Marks of the files already taken. They outlast a restart, so that a document deleted since does not come back. */
  taken: { has(mark: string): boolean; add(mark: string): void };
  timing?: typeof TIMING;
}

export interface WatchState {
  /** Files seen but not taken yet: still being written, or with a problem that is tried again. */
  waiting: { name: string; problem: FailureData | null }[];
  /** Why the folder itself cannot be read just now, such as a share that is offline. */
  problem: FailureData | null;
}

const TIMING = {
  /** How long a file must stay unchanged. */
  settleMs: 2000,
  /** A scanner may pause for a reload of its feeder. After this, a file that ends too soon is taken as it is. */
  cutOffMs: 600_000,
  /** Network shares send no notice of changes, and failures are tried again. */
  sweepMs: 30_000,
};

/** What browsers and sync tools call a file until they have all of it. */
const UNFINISHED = /\.(part|partial|crdownload|download|tmp|temp|filepart|!sync)$/i;

interface Waiting {
  mark: string;
  since: number;
  dueAt: number;
  problem: FailureData | null;
}

export class FolderWatch {
  readonly #options: WatchOptions;
  readonly #timing: typeof TIMING;
  readonly #notices;
  #waiting = new Map<string, Waiting>();
  #problem: FailureData | null = null;
  #timer: NodeJS.Timeout | undefined;
  #nextSweepAt = Infinity;
  #sweeping = Promise.resolve();
  #isStopped = false;

  constructor(options: WatchOptions) {
    this.#options = options;
    this.#timing = options.timing ?? TIMING;
    // Notices only bring the next sweep forward, so a watcher that fails costs time and never a file.
    this.#notices = watch(options.path, { ignoreInitial: true, ignorePermissionErrors: true, followSymlinks: false })
      .on("all", () => this.#sweepIn(this.#timing.settleMs / 4))
      .on("ready", () => this.#sweepIn(this.#timing.settleMs / 4))
      .on("error", () => {});
    this.#sweepIn(0);
  }

  get state(): WatchState {
    const waiting = [...this.#waiting].map(([file, { problem }]) => ({
      name: relative(this.#options.path, file),
      problem,
    }));
    return { waiting, problem: this.#problem };
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    await Promise.all([this.#notices.close(), this.#sweeping]);
  }

  #sweepIn(ms: number): void {
    if (this.#isStopped || performance.now() + ms >= this.#nextSweepAt) return;
    this.#nextSweepAt = performance.now() + ms;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#sweeping = this.#sweeping.then(() => this.#sweep());
    }, ms).unref();
  }

  async #sweep(): Promise<void> {
    this.#nextSweepAt = Infinity;
    try {
      const files = await this.#list();
      this.#problem = null;
      this.#waiting = new Map([...this.#waiting].filter(([file]) => files.has(file)));
      for (const file of files) if (!this.#isStopped) await this.#consider(file);
    } catch (error) {
      this.#problem = failureData(error);
      this.#waiting.clear();
    }
    const waits = [...this.#waiting.values()].map(({ dueAt }) => Math.max(0, dueAt - performance.now()));
    this.#sweepIn(waits.reduce((least, wait) => Math.min(least, wait), this.#timing.sweepMs));
  }

  async #list(): Promise<Set<string>> {
    const { path, listFiles } = this.#options;
    const files = await listFiles(path).catch(() => [path]);
    // A folder that cannot be listed is named in place of its files.
    if (files.includes(path)) throw new Failure("folderUnreachable", "The folder cannot be reached just now.");
    return new Set(files.filter((file) => !UNFINISHED.test(file)));
  }

  /** Tells one version of one file from all others, and keeps no name that would outlive an erased document. */
  async #look(file: string): Promise<{ mark: string; size: number } | undefined> {
    const found = await stat(file).catch(() => undefined);
    if (!found?.isFile()) return undefined;
    const identity = `${relative(this.#options.path, file)}\0${found.size}\0${Math.floor(found.mtimeMs)}`;
    return { mark: createHash("sha256").update(identity).digest("hex"), size: found.size };
  }

  async #consider(file: string): Promise<void> {
    const { checkSize, addFile, taken } = this.#options;
    const { settleMs, cutOffMs, sweepMs } = this.#timing;
    const seen = await this.#look(file);
    if (!seen || taken.has(seen.mark)) return void this.#waiting.delete(file);
    const now = performance.now();
    const waiting = this.#waiting.get(file);
    if (waiting?.mark !== seen.mark) {
      return void this.#waiting.set(file, { mark: seen.mark, since: now, dueAt: now + settleMs, problem: null });
    }
    if (now < waiting.dueAt) return;
    waiting.dueAt = now + sweepMs;
    try {
      checkSize(seen.size);
      const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
        throw new Failure("fileLocked", `The file cannot be opened (${code}). It will be tried again.`);
      });
      if ((await this.#look(file))?.mark !== seen.mark) return;
      if (!looksWhole(bytes) && now - waiting.since < cutOffMs) return;
      await addFile(basename(file), bytes);
      taken.add(seen.mark);
      this.#waiting.delete(file);
    } catch (error) {
      waiting.problem = failureData(error);
    }
  }
}
