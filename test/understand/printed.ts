import type { Reading } from "../../src/domain/document.ts";
import type { Sheet } from "../../src/domain/sheet.ts";
import { type UnderstandOptions, understand } from "../../src/reader/understand.ts";
import { sheetOf } from "../layout/sheet.ts";

const DOUBT = /\{(.)(.?)\}/gu;
const WIDE = /[\p{Script=Han}\p{Script=Hangul}]/u;

/**
 * A sheet from fixed-width rows, where ⏎ also starts a row and | pushes the rest of a row to the right edge.
 * `{71}` is a 7 whose runner-up is 1. Chinese and Korean characters are two columns wide.
 */
export function printed(text: string, page = 1): Sheet {
  const marked = text.replace(/^\n/, "").split(/\n| ⏎ /);
  const doubts = marked.map((row) => [...row.replace(/[ |]/g, "").matchAll(/\{(.)(.?)\}|./gu)]);
  const rows = marked.map((row) => {
    const [left = "", right = ""] = row.replace(DOUBT, "$1").replace(new RegExp(WIDE, "gu"), "$&\0").split("|");
    return right ? left.padEnd(Math.max(left.length + 2, 36 - right.length)) + right : left;
  });
  const sheet = { ...sheetOf(rows), page } as Sheet;
  const marks = doubts.flat();
  for (const line of sheet.lines) {
    for (const [index, character] of line.characters.entries())
      if (character.text === "\0") line.characters[index - 1]!.to = character.to;
    line.characters = line.characters.filter(({ text }) => text !== "\0");
    line.text = line.text.replaceAll("\0", "");
    for (const character of line.characters.filter(({ text }) => text !== " ")) {
      const other = marks.shift()?.[2];
      if (other !== undefined)
        Object.assign(character, { confidence: 0.6, runnersUp: [{ text: other, confidence: 0.35 }] });
    }
  }
  return sheet;
}

export const read = (text: string, options?: UnderstandOptions): Promise<Reading> =>
  understand([printed(text)], options);

export function values(fields: object): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value]));
}
