// Names and addresses, in which a digit among letters is a misread letter.
import type { Field } from "../../domain/document.ts";
import { glyphsOf, printedText, type Span, textOf } from "../text/print.ts";
import { fieldOf } from "./paper.ts";

/** Only words that cannot be a code or a size: `Mi1k`, `0lives`, `100m1`. */
const MISREAD =
  /(?<=\p{Ll}|(?<![\p{L}\d])\p{Lu})[01]{1,2}(?=\p{Ll}{1,}(?!\d))|(?<=\p{Lu}{2})[01](?=\p{Lu}{2})|(?<=\p{Lu})[01](?=\p{Lu}{3})|(?<![\p{L}\d.,/-])0(?=\p{L}{3})|(?<=\p{L}\p{Ll}{2}|\p{L}l)[01]{1,2}(?![\p{L}\d.,/])|(?<=\dm)1/gu;

/** And the reverse, in a size: `lkg`. */
const MISREAD_SIZE = /(?<!\p{sc=Latin})[liI](?=(?:kg|mg|ml)\b)/gu;

const SPACED_OUT = /^(?:[\p{L}\d]{1,3} )*(?:[\p{Lu}\p{Ll}\d] ){2}\p{L} (?:[\p{L}\d]{1,3} )*\p{L}{1,2}$/u;

/** A logo is set with spaces between its letters. */
function closedUp(spans: Span[]): string {
  const spaced = spans
    .flatMap(({ row }) => row.segments)
    .map(textOf)
    .filter((text) => SPACED_OUT.test(text));
  return spaced.reduce((text, word) => text.replace(word, word.replaceAll(" ", "")), printedText(spans));
}

export function wordsField(spans: Span[]): Field {
  const printed = closedUp(spans);
  if (spans.every(({ row }) => row.sheet.source === "digital")) return fieldOf(spans, printed);
  const digits = spans.flatMap(glyphsOf).filter(({ character }) => /[01]/.test(character.text));
  const value = printed.replace(MISREAD, (run: string, at: number) => {
    const first = printed.slice(0, at).match(/[01]/g)?.length ?? 0;
    const isCapital = !/\p{L}/u.test(printed.charAt(at - 1)) || /^\p{Lu}/u.test(printed.slice(at + run.length));
    const letters = [...run].map((digit, index) => {
      if (digit === "0") return isCapital ? "O" : "o";
      const other = digits[first + index]?.character.runnersUp?.find(({ text }) => /[il]/.test(text));
      return isCapital ? "I" : (other?.text ?? "l");
    });
    return letters.join("");
  });
  return fieldOf(spans, value.replace(MISREAD_SIZE, "1"));
}
