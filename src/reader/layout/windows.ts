// The model sees one sheet at a time, and a very full sheet in overlapping parts. No token is ever left out.
import type { Token } from "./tokens.ts";

export const MOST_TOKENS = 2048;

/** The model sees `start` to `end`, and is believed from `keptStart` to `keptEnd`. */
export interface Window {
  start: number;
  end: number;
  keptStart: number;
  keptEnd: number;
}

export function windowsOf(tokens: readonly Token[], most = MOST_TOKENS): Window[] {
  const margin = most >> 3;
  const windows: Window[] = [];
  for (let first = 0, last = 0; first < tokens.length; first = last) {
    while (last < tokens.length && tokens[last]?.row.sheet === tokens[first]?.row.sheet) last++;
    for (let keptStart = first; keptStart < last; ) {
      const start = Math.max(first, keptStart - margin);
      const end = Math.min(last, start + most);
      const keptEnd = end === last ? last : end - margin;
      windows.push({ start, end, keptStart, keptEnd });
      keptStart = keptEnd;
    }
  }
  return windows;
}
