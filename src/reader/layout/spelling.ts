// What a token's own letters say, as rows of the model's hashed table. Nothing here needs a vocabulary.
import { keyOf } from "../text/lexicon.ts";

export const SPELLING_SLOTS = 12;
/** The slots before this one hold shapes, which training never hides. */
export const FIRST_LETTER_SLOT = 2;
export const SPELLING_ROWS = 16_384;

/** FNV-1a. Row 0 means an empty slot. */
function rowOf(kind: number, text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5 ^ kind;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return 1 + (((hash ^ (hash >>> 15)) >>> 0) % (SPELLING_ROWS - 1));
}

function classOf(character: string): string {
  if (character >= "0" && character <= "9") return "0";
  if (character >= "\u2e80" && character < "\ud7b0") return character < "\uac00" ? "中" : "가";
  if (character !== character.toLowerCase()) return "A";
  return character !== character.toUpperCase() ? "a" : /\p{Sc}/u.test(character) ? "$" : character;
}

/** `before` and `after` are the neighbouring tokens' texts, since one Chinese character says little alone. */
export function spellingOf(text: string, before: string, after: string): number[] {
  let [shape, letters] = ["", ""];
  for (const character of text) {
    const kind = classOf(character);
    shape += kind;
    letters += kind === "0" && text.length > 2 ? "9" : keyOf(character) && kind !== "0" ? keyOf(character) : character;
  }
  const rows = [
    rowOf(1, shape.replace(/(.)\1+/g, "$1")),
    rowOf(2, shape.replace(/([Aa가])\1{2,}/g, "$1$1$1").slice(-14)),
    rowOf(3, letters),
  ];
  if (shape.startsWith("中")) return [...rows, rowOf(4, before.slice(-1) + text), rowOf(4, text + after.charAt(0))];
  const padded = `<${letters}>`;
  const length = shape.includes("가") ? 2 : 3;
  const count = padded.length - length + 1;
  const room = SPELLING_SLOTS - rows.length;
  for (let gram = 0; gram < Math.min(count, room); gram++) {
    // A long word keeps its start and its end.
    const start = gram < room - 3 || count <= room ? gram : count - (room - gram);
    rows.push(rowOf(5, padded, start, start + length));
  }
  return rows;
}
