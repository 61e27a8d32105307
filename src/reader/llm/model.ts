// A language model as its users see it. The worker starts on demand, and ends when idle, cancelled or late.
import { type ChildProcess, fork } from "node:child_process";
import { Failure } from "../../domain/failure.ts";
import { packagePath } from "../../paths.ts";
import type { Completion, Processor, Prompt, Reply, Request } from "./messages.ts";

export interface Completer {
  complete(prompt: Prompt, signal?: AbortSignal): Promise<Completion>;
}

const DEFAULTS = {
  /** A full window with examples, for a 4B model on two slow cores. */
  timeoutMs: 300_000,
  /** Ending the process is what gives the memory back. */
  idleMs: 120_000,
  isBackground: false,
};

/** A few gigabytes from a spinning disk. */
const LOAD_TIMEOUT_MS = 120_000;

const stopped = () => new Failure("closed", "The language model was stopped.");

export class LanguageModel implements Completer {
  readonly #path: string | undefined;
  readonly #options: typeof DEFAULTS;
  #child: ChildProcess | undefined;
  #processor: Processor | undefined;
  #useGpu = process.env.COUNTERFOIL_GPU !== "off";
  #turn: Promise<unknown> = Promise.resolve();
  #idleTimer: NodeJS.Timeout | undefined;
  readonly #closing = new AbortController();

  /** Without a path it can only tell what it would run on. */
  constructor(path?: string, options: Partial<typeof DEFAULTS> = {}) {
    this.#path = path;
    this.#options = { ...DEFAULTS, ...options };
  }

  get isLoaded(): boolean {
    return this.#child !== undefined;
  }

  load(signal?: AbortSignal): Promise<Processor> {
    return this.#inTurn(() => this.#load(signal));
  }

  complete(prompt: Prompt, signal?: AbortSignal): Promise<Completion> {
    return this.#inTurn(async () => {
      await this.#load(signal);
      return (await this.#send({ prompt }, signal)) as Completion;
    });
  }

  close(): void {
    this.#closing.abort();
    this.#unload();
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(async () => {
      clearTimeout(this.#idleTimer);
      try {
        return await work();
      } catch (error) {
        // Graphics drivers crash, hang and run out of memory in ways that the processor does not.
        const mayBeGpu = this.#useGpu && !["closed", "tooLarge"].includes((error as Failure).code);
        if (!mayBeGpu || this.#processor === "cpu") throw error;
        this.#useGpu = false;
        this.#unload();
        return await work();
      } finally {
        this.#idleTimer = setTimeout(() => this.#unload(), this.#options.idleMs).unref();
      }
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  async #load(signal?: AbortSignal): Promise<Processor> {
    if (this.#child && this.#processor) return this.#processor;
    if (signal?.aborted || this.#closing.signal.aborted) throw stopped();
    const args = this.#options.isBackground ? ["--background"] : [];
    const child = fork(packagePath("dist", "reader", "llm", "worker.js"), args, {
      serialization: "advanced",
      execArgv: [],
      // llama.cpp's messages can quote the page, and must reach no log.
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.#child = child;
    const forget = () => this.#child === child && this.#unload();
    child.on("exit", forget).on("error", forget).unref();
    child.channel?.unref();
    try {
      this.#processor = (await this.#send({ load: { path: this.#path, useGpu: this.#useGpu } }, signal)) as Processor;
      return this.#processor;
    } catch (error) {
      this.#unload();
      if (!["timedOut", "workerDied"].includes((error as Failure).code)) throw error;
      const message = `Loading the language model ${this.#path} crashed or did not end. It may be damaged or too large.`;
      throw this.#path ? new Failure("model-damaged", message) : error;
    }
  }

  /** llama.cpp cannot be interrupted within a batch, so cancelling ends the worker. */
  #send(request: Request, signal?: AbortSignal): Promise<unknown> {
    const child = this.#child;
    const signals = [this.#closing.signal, ...(signal ? [signal] : [])];
    if (!child || signals.some(({ aborted }) => aborted)) return Promise.reject(stopped());
    return new Promise((resolve, reject) => {
      const onReply = (reply: Reply) => {
        clearTimeout(timer);
        child.off("message", onReply).off("exit", onDeath).off("error", onDeath);
        for (const each of signals) each.removeEventListener("abort", onAbort);
        if ("output" in reply) resolve(reply.output);
        else reject(new Failure(reply.failure.code, reply.failure.message));
      };
      const giveUp = (failure: Failure) => {
        this.#unload();
        onReply({ failure });
      };
      const onAbort = () => giveUp(stopped());
      const onDeath = () => giveUp(new Failure("workerDied", "The language model crashed, or ran out of memory."));
      // This timer alone keeps the parent alive.
      const timer = setTimeout(
        () => giveUp(new Failure("timedOut", "The language model took too long, and was stopped.")),
        "load" in request ? LOAD_TIMEOUT_MS : this.#options.timeoutMs,
      );
      child.on("message", onReply).on("exit", onDeath).on("error", onDeath);
      for (const each of signals) each.addEventListener("abort", onAbort);
      child.send(request);
    });
  }

  #unload(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }
}
