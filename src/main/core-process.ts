// Starts the core on a real Node, starts it again when it dies, and stops it. docs/architecture.md says why it is apart.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";

export interface CoreAddress {
  socket: string;
  /** A named pipe on Windows has no owner-only folder around it, so each request proves who sent it. */
  token: string;
}

export interface CoreOptions {
  node: string;
  script: string;
  library?: string;
  /** Called once, when the core cannot be started or keeps dying. */
  onLost(reason: string): void;
}

/** A core that dies this often within the window would go on dying. */
const MOST_DEATHS = 3;
const DEATH_WINDOW_MS = 60_000;
/** Enough to close the library. Nothing is lost after it either: every acknowledged write is on disk. */
const STOP_WAIT_MS = 5000;
/** How the command line starts a message that names a cause, such as a library from a newer version. */
const REFUSAL = "counterfoil: ";

export class CoreProcess {
  readonly #options: CoreOptions;
  readonly #folder = mkdtempSync(join(tmpdir(), "counterfoil-"));
  readonly #token = randomBytes(32).toString("hex");
  #child: ChildProcessWithoutNullStreams | undefined;
  #listening: Promise<CoreAddress>;
  #starts = 0;
  #deaths: number[] = [];
  #isStopping = false;

  constructor(options: CoreOptions) {
    this.#options = options;
    this.#listening = this.#start();
  }

  /** Waits out a start or a restart. */
  address(): Promise<CoreAddress> {
    return this.#listening;
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    const child = this.#child;
    if (child) {
      const timer = setTimeout(() => child.kill("SIGKILL"), STOP_WAIT_MS);
      const exit = new Promise((resolve) => child.once("exit", resolve).once("close", resolve));
      // Windows has no signal that a process can handle, so the end of its input tells the core to close.
      // That also happens if the shell is killed.
      child.stdin.end();
      await exit;
      clearTimeout(timer);
    }
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #start(): Promise<CoreAddress> {
    const { node, script, library } = this.#options;
    const address = { socket: this.#nextSocket(), token: this.#token };
    const args = [script, "serve", "--socket", address.socket, ...(library ? ["--library", library] : [])];
    const { NODE_OPTIONS: _, ...env } = process.env;
    const child = spawn(node, args, { env: { ...env, COUNTERFOIL_TOKEN: address.token }, windowsHide: true });
    this.#child = child;
    const listening = new Promise<CoreAddress>((resolve, reject) => {
      let refusal: string | undefined;
      const onEnd = (how: string) => {
        if (this.#child !== child) return;
        this.#child = undefined;
        if (!this.#isStopping && !refusal && this.#mayRestart()) {
          this.#listening = this.#start();
          resolve(this.#listening);
          return;
        }
        const reason = refusal ?? `Counterfoil's core keeps stopping (${how}).`;
        reject(new Error(reason));
        if (!this.#isStopping) this.#options.onLost(reason);
      };
      let isReady = false;
      createInterface(child.stdout).on("line", (line) => {
        isReady ||= line === "ready";
        if (isReady) resolve(address);
      });
      createInterface(child.stderr).on("line", (line) => {
        if (!isReady && line.startsWith(REFUSAL)) refusal = line.slice(REFUSAL.length);
        else console.error(line);
      });
      child.stdin.on("error", () => {});
      child.on("error", (error) => onEnd(error.message));
      // A refusal may still be in the pipe at exit. Once it is ready, workers that it left may hold the pipe open.
      child.on("exit", (code, signal) => isReady && onEnd(signal ?? `exit code ${code}`));
      child.on("close", (code, signal) => onEnd(signal ?? `exit code ${code}`));
    });
    // `onLost` reports it, whether or not a request is waiting.
    listening.catch(() => {});
    return listening;
  }

  #nextSocket(): string {
    const name = `core-${++this.#starts}`;
    return process.platform === "win32" ? `\\\\.\\pipe\\${basename(this.#folder)}-${name}` : join(this.#folder, name);
  }

  #mayRestart(): boolean {
    this.#deaths = [...this.#deaths.filter((time) => Date.now() - time < DEATH_WINDOW_MS), Date.now()];
    return this.#deaths.length < MOST_DEATHS;
  }
}
