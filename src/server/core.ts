// The one process that owns the open library, its queue and the reader. The browser and the desktop window share it.

import { resolve } from "node:path";
import { Failure, type FailureData, failureData } from "../domain/failure.ts";
import { finishErasure } from "../library/erase.ts";
import { isEncrypted } from "../library/folder.ts";
import { type Library, openLibrary } from "../library/library.ts";
import { removeIncoming } from "../library/originals.ts";
import { Queue } from "../library/queue.ts";
import { readBusiness } from "../library/settings.ts";
import { describeLibrary, rememberSwitch, type ShelvedLibrary, shelvedLibraries } from "../library/shelf.ts";
import { removePassphrase, setPassphrase } from "../library/vault/convert.ts";
import { unlockKey } from "../library/vault/keyring.ts";
import type { Reader } from "../reader/types.ts";
import { startAdvisor } from "./advisor/advisor.ts";
import { stopAside } from "./aside.ts";
import { stopScan } from "./capture/scanning.ts";
import { startWatching } from "./capture/watching.ts";
import { scheduleBackups } from "./daily-backup.ts";
import { Folders } from "./folders.ts";

export interface Session {
  library: Library;
  queue: Queue;
  reader: Reader;
}

type Stop = () => void | Promise<void>;

/** What runs for as long as a library is open. Each gives the function that stops it. */
const SERVICES: ((session: Session) => Stop)[] = [
  ({ library }) => scheduleBackups(library),
  ({ library }) =>
    () =>
      stopAside(library),
  startWatching,
  (session) => () => stopScan(session),
  startAdvisor,
];

export class Core {
  readonly folders = new Folders();
  /** Why the library is not open, when that is not its lock. */
  problem: FailureData | null = null;
  /** Counts openings and closings. */
  generation = 0;
  readonly #closing = new AbortController();
  /** For work that outlasts a library but not the process, such as a download. */
  readonly closed = this.#closing.signal;
  #folder: string;
  #session?: Session;
  #stops: Stop[] = [];
  #reader?: Reader;
  readonly #createReader: () => Reader;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(folder: string, createReader: () => Reader) {
    this.#folder = resolve(folder);
    this.#createReader = createReader;
  }

  get reader(): Reader {
    this.#reader ??= this.#createReader();
    return this.#reader;
  }

  get folder(): string {
    return this.#folder;
  }

  get session(): Session | undefined {
    return this.#session;
  }

  get isEncrypted(): boolean {
    return isEncrypted(this.#folder);
  }

  /** An encrypted library's name is what it was on the shelf, since its business's name is behind the lock. */
  get described(): ShelvedLibrary {
    const own = describeLibrary(this.#folder);
    const shelved = shelvedLibraries().find(({ id }) => id === own.id);
    const business = this.#session && readBusiness(this.#session.library).name;
    return {
      ...own,
      name: shelved?.isRestored ? shelved.name : (business ?? shelved?.name ?? own.name),
      isRestored: shelved?.isRestored,
    };
  }

  /** Opens the library, unless it is encrypted and there is no `secret`. */
  open(secret?: string): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#session || (this.isEncrypted && secret === undefined)) return;
      await this.#start(this.isEncrypted ? await unlockKey(this.#folder, secret ?? "") : undefined);
    });
  }

  lock(): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.isEncrypted) throw new Failure("notEncrypted", "This library has no passphrase to lock it with.");
      await this.#stop();
    });
  }

  /** The library that is open stays so if the other cannot be opened. */
  switchTo(other: ShelvedLibrary): Promise<void> {
    return this.#inTurn(async () => {
      if (other.folder === this.#folder && this.#session) return;
      if (!isEncrypted(other.folder)) openLibrary(other.folder).close();
      rememberSwitch(this.described, other);
      await this.#stop();
      this.#folder = other.folder;
      this.problem = null;
      if (!this.isEncrypted) await this.#start();
    });
  }

  /** `secret` is the present passphrase or the recovery key. Without a new `passphrase` the library is decrypted. */
  protect(secret: string | undefined, passphrase: string | undefined): Promise<{ recoveryKey: string | null }> {
    return this.#inTurn(async () => {
      let key = this.isEncrypted ? await unlockKey(this.#folder, secret ?? "") : undefined;
      await this.#stop();
      try {
        if (passphrase === undefined) {
          if (key) await removePassphrase(this.#folder, key);
          return { recoveryKey: null };
        }
        const set = await setPassphrase(this.#folder, key, passphrase);
        key = set.key;
        return { recoveryKey: set.recoveryKey };
      } finally {
        if (key || !this.isEncrypted) await this.#start(this.isEncrypted ? key : undefined);
      }
    });
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.#inTurn(() => this.#stop());
  }

  /** Resolves when no opening, closing or converting is under way. */
  async settled(): Promise<void> {
    await this.#turn;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  async #start(key?: Buffer): Promise<void> {
    this.generation++;
    try {
      const library = openLibrary(this.#folder, key);
      await removeIncoming(library);
      // If it fails again it stays marked, and must not keep the library shut.
      await finishErasure(library).catch(() => {});
      const session = { library, queue: new Queue(library, this.reader), reader: this.reader };
      this.#stops = SERVICES.map((start) => start(session));
      [this.#session, this.problem] = [session, null];
    } catch (error) {
      this.problem = failureData(error);
      throw error;
    }
  }

  /** The workers go too, since they hold the last pages that they drew. */
  async #stop(): Promise<void> {
    const [session, reader] = [this.#session, this.#reader];
    [this.#session, this.#reader] = [undefined, undefined];
    // First, since Ctrl+C reaches the workers too, and their deaths are not the files' fault.
    session?.queue.stop();
    await Promise.allSettled(this.#stops.splice(0).map(async (stop) => stop()));
    await reader?.close();
    session?.library.close();
    this.generation++;
  }
}
