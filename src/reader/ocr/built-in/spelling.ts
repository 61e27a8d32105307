// How likely a character is after the few before it in its word: a hashed table of character n-grams.
import { readFileSync } from "node:fs";

/** Stands before and after a word, and for every space and mark. */
export const BOUNDARY = " ";
/** Characters in the longest n-gram. Chinese and Korean say as much in fewer. */
export const ORDER = { latin: 5, glyphs: 3 };
/** An entry is 24 bits of an n-gram's hash, then its cost: minus the logarithm of its odds, in these steps. */
export const COST_STEPS = 16;
/** What it costs to fall back on a shorter history, and what a character never seen costs after that. */
const COSTS = { backOff: 1.2, unseen: 12 };

export const isGlyph = (character: string) => character >= "\u3400" && character < "\uFFFD";

/** Case, accents and which digit it is are left to the eye. */
export function fold(character: string): string {
  if (isGlyph(character)) return character;
  if (/\d/.test(character)) return "0";
  return /\p{L}/u.test(character) ? character.normalize("NFD").charAt(0).toLowerCase() : BOUNDARY;
}

export const orderOf = (folded: string) => (isGlyph(folded) ? ORDER.glyphs : ORDER.latin);

function hashOf(gram: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < gram.length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ gram.charCodeAt(i), 0x9e3779b1);
  return hash ^ (hash >>> 16);
}

/** Where the n-gram is in the table, or else the empty place where it belongs; and the bits that mark it there. */
export function placeOf(table: Uint32Array, gram: string): [place: number, mark: number] {
  const hash = hashOf(gram);
  const mark = (Math.imul(hash, 0x85ebca6b) >>> 8) | 1;
  let place = (hash >>> 0) % table.length;
  while (table[place] !== 0 && (table[place] as number) >>> 8 !== mark) place = (place + 1) % table.length;
  return [place, mark];
}

/** Minus the logarithm of the odds. Both arguments are folded. */
export type Spelling = (history: string, next: string) => number;

export function spellingOf(table: Uint32Array): Spelling {
  return (history, next) => {
    const gram = (history + next).slice(-orderOf(next === BOUNDARY ? history.slice(-1) : next));
    for (let dropped = 0; dropped < gram.length; dropped++) {
      const entry = table[placeOf(table, gram.slice(dropped))[0]] as number;
      if (entry !== 0) return (entry & 255) / COST_STEPS + dropped * COSTS.backOff;
    }
    return COSTS.unseen + gram.length * COSTS.backOff;
  };
}

export function loadSpelling(path: string): Spelling {
  const { buffer, byteOffset, length } = readFileSync(path);
  return spellingOf(new Uint32Array(buffer, byteOffset, length / Uint32Array.BYTES_PER_ELEMENT));
}
