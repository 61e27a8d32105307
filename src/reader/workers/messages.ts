// What passes between the pool and its workers.
import type { FailureData } from "../../domain/failure.ts";
import type { EngineName, FileSource } from "../types.ts";
import type { TASKS } from "./tasks.ts";

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** A worker keeps one file open in each slot, so showing a page does not close the stack that is being read. */
export type Slot = "reading" | "showing";

export interface FileRequest {
  slot: Slot;
  source: FileSource;
  password?: string;
}

export interface Request {
  name: TaskName;
  input: unknown;
  engine?: EngineName;
  threads: number;
  /** The slot alone, when the worker has the file open already. */
  file?: FileRequest | { slot: Slot };
}

export type Reply = { output: unknown } | { failure: FailureData };
