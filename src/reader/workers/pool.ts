// The parent's side of the reader workers: a queue, and child processes that are started as the queue needs them.
import { type ChildProcess, fork } from "node:child_process";
import { Failure } from "../../domain/failure.ts";
import { giveWay } from "../../give-way.ts";
import type { EngineName } from "../types.ts";
import type { FileRequest, Reply, Request, Slot, TaskInput, TaskName, TaskOutput } from "./messages.ts";

export interface PoolOptions {
  script: string;
  size: number;
  engine?: EngineName;
  /** A task that takes longer has hung. */
  timeoutMs: number;
  /** Its workers give way to other processes. */
  isBackground?: boolean;
}

export interface TaskOptions {
  /** Lower goes first, and equals go in the order of asking. */
  priority: number;
  /** A worker that was given this same object before is not sent the file again. */
  file?: FileRequest;
}

interface Task extends TaskOptions {
  name: TaskName;
  input: unknown;
  resolve(output: unknown): void;
  reject(failure: Failure): void;
  wasInterrupted?: boolean;
}

interface Worker {
  child: ChildProcess;
  files: Map<Slot, FileRequest>;
  task?: Task;
  /** Ends a task that hangs, or a worker that has nothing to do. */
  timer?: NodeJS.Timeout;
}

/** An app that is left open all day gives its memory back. */
const IDLE_MS = 300_000;
/** Changing an engine's threads means loading it again, so a batch counts as over only after this much quiet. */
const BATCH_GAP_MS = 3000;
/** Ctrl-C and shutdown reach the workers too, and are no fault of the page. */
const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"];

const WORKER_ENVIRONMENT = {
  ORT_DISABLE_TELEMETRY: "1",
  // glibc keeps freed pictures in an arena for each thread, which otherwise doubles a worker's memory.
  MALLOC_ARENA_MAX: "2",
};

/** Every core has a worker, so what V8 does on background threads is taken from reading. */
const WORKER_FLAGS = [
  "--single-threaded-gc",
  "--min-semi-space-size=16",
  // On a machine with much memory V8 otherwise lets garbage grow to three times what is in use.
  "--heap-growing-percent=50",
  // Node 20 optimises so eagerly that compiling takes a third of a small batch. Later versions refuse this flag.
  ...(process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : []),
];

export class Pool {
  readonly #options: PoolOptions;
  readonly #workers = new Set<Worker>();
  readonly #queue: Task[] = [];
  #lastCrowdedAt = -Infinity;
  #isClosed = false;

  /** A worker that is deep in native code would not notice its parent going. */
  readonly #killAll = () => {
    for (const { child } of this.#workers) child.kill("SIGKILL");
  };

  constructor(options: PoolOptions) {
    this.#options = options;
    process.on("exit", this.#killAll);
  }

  run<Name extends TaskName>(name: Name, input: TaskInput<Name>, options: TaskOptions): Promise<TaskOutput<Name>> {
    if (this.#isClosed) return Promise.reject(closed());
    return new Promise((resolve, reject) => {
      const place = this.#queue.findLastIndex(({ priority }) => priority <= options.priority) + 1;
      this.#queue.splice(place, 0, { name, input, ...options, resolve: resolve as Task["resolve"], reject });
      // Later, so that the pages of one file are seen as a batch and not as one lone page after another.
      setImmediate(() => this.#dispatch());
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    process.off("exit", this.#killAll);
    for (const task of this.#queue.splice(0)) task.reject(closed());
    const exits = [...this.#workers].map((worker) => {
      worker.child.ref();
      const exit = new Promise((resolve) => worker.child.once("exit", resolve).once("error", resolve));
      this.#retire(worker)?.reject(closed());
      return exit;
    });
    await Promise.all(exits);
  }

  #dispatch(): void {
    this.#noteCrowding();
    for (let task = this.#queue[0]; task; task = this.#queue[0]) {
      const { file } = task;
      const idle = [...this.#workers].filter((worker) => !worker.task);
      const worker = idle.find(({ files }) => file && files.get(file.slot) === file) ?? idle[0] ?? this.#start();
      if (!worker) return;
      this.#queue.shift();
      this.#assign(worker, task);
    }
  }

  #noteCrowding(): void {
    const running = [...this.#workers].flatMap(({ task }) => task ?? []);
    const reads = [...running, ...this.#queue.slice(0, 2)].filter(({ name }) => name !== "renderPage");
    if (reads.length > 1) this.#lastCrowdedAt = performance.now();
  }

  #start(): Worker | undefined {
    if (this.#workers.size >= this.#options.size) return undefined;
    const child = fork(this.#options.script, {
      serialization: "advanced",
      execArgv: WORKER_FLAGS,
      env: { ...process.env, ...WORKER_ENVIRONMENT },
      // Standard output is for results, and some decoders chat on it.
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    if (this.#options.isBackground && child.pid) giveWay(child.pid);
    const worker: Worker = { child, files: new Map() };
    child.on("message", (reply: Reply) => this.#finish(worker, reply));
    child.on("error", () => this.#onDeath(worker, null));
    child.on("exit", (_, signal) => this.#onDeath(worker, signal));
    this.#workers.add(worker);
    return worker;
  }

  #assign(worker: Worker, task: Task): void {
    const { name, input, file } = task;
    const { engine, size, timeoutMs } = this.#options;
    const isBatch = performance.now() - this.#lastCrowdedAt < BATCH_GAP_MS;
    const request: Request = { name, input, engine, threads: isBatch ? 1 : size };
    if (file) {
      request.file = worker.files.get(file.slot) === file ? { slot: file.slot } : file;
      worker.files.set(file.slot, file);
    }
    worker.task = task;
    clearTimeout(worker.timer);
    // This timer alone keeps the parent alive: the children are not waited for.
    worker.timer = setTimeout(() => {
      this.#retire(worker)?.reject(new Failure("timedOut", "Reading this took too long, and was stopped."));
      this.#dispatch();
    }, timeoutMs);
    worker.child.unref();
    worker.child.channel?.unref();
    worker.child.send(request);
  }

  #finish(worker: Worker, reply: Reply): void {
    const { task } = worker;
    if (!task) return;
    this.#noteCrowding();
    worker.task = undefined;
    clearTimeout(worker.timer);
    worker.timer = setTimeout(() => this.#retire(worker), IDLE_MS).unref();
    if ("output" in reply) {
      task.resolve(reply.output);
    } else {
      // The file may not have opened.
      if (task.file) worker.files.delete(task.file.slot);
      // An error that nobody foresaw, such as a trap in WebAssembly, may have left the worker unsound.
      if (reply.failure.code === "internal") this.#retire(worker);
      task.reject(new Failure(reply.failure.code, reply.failure.message));
    }
    // Later, so that the next step of this file is queued before a later file takes the worker.
    setImmediate(() => this.#dispatch());
  }

  #onDeath(worker: Worker, signal: string | null): void {
    const task = this.#retire(worker);
    if (task && INTERRUPTS.includes(signal ?? "") && !task.wasInterrupted) {
      this.#queue.unshift({ ...task, wasInterrupted: true });
    } else {
      task?.reject(new Failure("workerDied", "The reader crashed on this, or ran out of memory."));
    }
    this.#dispatch();
  }

  /** Gives back the task that it was on. */
  #retire(worker: Worker): Task | undefined {
    const { task } = worker;
    worker.task = undefined;
    clearTimeout(worker.timer);
    this.#workers.delete(worker);
    worker.child.kill("SIGKILL");
    return task;
  }
}

function closed(): Failure {
  return new Failure("closed", "Reading was stopped.");
}
