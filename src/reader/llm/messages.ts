// What passes between the language model's worker and its parent.
import type { FailureData } from "../../domain/failure.ts";

/** Enough for a window of the page and three examples even at one token a byte, which is the worst that there is. */
export const CONTEXT_TOKENS = 8192;

/** In the order in which the model sees it. What comes before `question` is evaluated once for all questions. */
export interface Prompt {
  system: string;
  examples: { user: string; model: string }[];
  page: string;
  question: string;
  /** Put into the model's mouth, so that it has only the value itself to say. */
  lead: string;
  /** GBNF. Without one the model writes freely. */
  grammar?: string;
  /** Ends the answer as soon as it matches, which saves the token that says so. */
  stop?: RegExp;
  maxTokens: number;
}

export interface Completion {
  text: string;
  /** How many tokens of the prompt were not in the cache, and how many were written. */
  evaluatedTokens: number;
  writtenTokens: number;
}

/** `cpu`, or the graphics interface in use with the names of its devices. */
export type Processor = string;

export type Request = { load: { path?: string; useGpu: boolean } } | { prompt: Prompt };
export type Reply = { output: Processor | Completion } | { failure: FailureData };
