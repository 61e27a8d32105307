import { IDENTITY, quadOf } from "../../src/domain/geometry.ts";
import type { Sheet } from "../../src/domain/sheet.ts";
import type { Prompt } from "../../src/reader/llm/messages.ts";
import { printOf } from "../../src/reader/text/phrases.ts";

/** Typewriter print, in which three spaces or more part two lines of a row. */
export function sheetOf(text: string): Sheet {
  const lines = text.split("\n").flatMap((row, y) =>
    [...row.matchAll(/\S+(?: {1,2}\S+)*/g)].map(({ 0: text, index }) => {
      const all = [...text];
      const characters = all.map((text, i) => ({
        text,
        from: i / all.length,
        to: (i + 1) / all.length,
        confidence: 0.99,
      }));
      const quad = quadOf({ left: index * 10, right: (index + all.length) * 10, top: y * 24, bottom: y * 24 + 18 });
      return { text, quad, confidence: 0.99, characters };
    }),
  );
  return {
    page: 1,
    width: 600,
    height: 24 * text.split("\n").length,
    toPage: IDENTITY,
    source: "ocr",
    lines,
    barcodes: [],
  };
}

export const rowsOfText = (text: string) => printOf([sheetOf(text)]).rows;

export const RECEIPT = `Harbour Street Bakery
12 Harbour Street
Whitby YO21 3PU
Date: 25/03/2026 09:41
Sourdough loaf      4.20
Flat white          3.10
Total               7.30
Cash               10.00`;

/** The start of a GGUF file of version 3, with one tensor and one setting, and nothing after it. */
export const GGUF_HEADER = `GGUF\x03\0\0\0${"\x01".padEnd(8, "\0").repeat(2)}`;

/** A model that gives these answers in turn, whatever the grammar allows. */
export function scripted(...answers: string[]) {
  const prompts: Prompt[] = [];
  const complete = async (prompt: Prompt) => {
    prompts.push(prompt);
    return { text: answers.shift() ?? " null", evaluatedTokens: 0, writtenTokens: 0 };
  };
  return { prompts, complete };
}
