import type { Figure } from "../bench.ts";
import { ratio } from "./bootstrap.ts";

export interface Matches {
  hits: number;
  said: number;
  wanted: number;
}

/** Each thing is named by a string, and counts once however often it is named. */
export function matchesOf(said: Iterable<string>, wanted: Iterable<string>): Matches {
  const [saidSet, wantedSet] = [new Set(said), new Set(wanted)];
  return {
    hits: [...saidSet].filter((name) => wantedSet.has(name)).length,
    said: saidSet.size,
    wanted: wantedSet.size,
  };
}

/** Micro-averaged over the documents. */
export function f1Of(documents: readonly Matches[]): Figure {
  return ratio(
    documents,
    ({ hits }) => 2 * hits,
    ({ said, wanted }) => said + wanted,
  );
}
