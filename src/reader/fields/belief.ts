// The layout model's labels, as evidence about any stretch of print.
import type { Character } from "../../domain/sheet.ts";
import { LABELS, type Layout } from "../layout/types.ts";
import { glyphsOf, type Span } from "../text/print.ts";
import type { Belief } from "./paper.ts";

const PLACES = new Map(LABELS.map((label, index) => [label, index]));

/** Kept by character, so that it still holds when the lines are joined into rows another way. */
export function beliefIn({ tokens, labels }: Layout): Belief {
  const odds = new Map<Character, Float32Array | undefined>();
  for (const [index, token] of tokens.entries()) {
    for (const { character } of glyphsOf(token)) odds.set(character, labels[index]);
  }
  return ({ row, start, end }, label) => {
    const place = PLACES.get(label) as number;
    let [total, count] = [0, 0];
    for (let index = start; index < end; index++) {
      const probability = odds.get(row.glyphs[index]?.character as Character)?.[place];
      if (probability !== undefined) [total, count] = [total + probability, count + 1];
    }
    return count === 0 ? 0 : total / count;
  };
}

/** How sure the layout model is that a stretch of print answers a label, from 0 to 1. */
export type Linkage = (label: Span, value: Span) => number;

export function linkageIn({ tokens, answers }: Layout): Linkage {
  const firstOf = (span: Span | undefined) => span?.row.glyphs[span.start]?.character;
  const byValue = new Map(answers.map((link) => [firstOf(tokens[link.to]), link]));
  return (label, value) => {
    const link = byValue.get(firstOf(value));
    const first = link && firstOf(tokens[link.from]);
    return link && glyphsOf(label).some(({ character }) => character === first) ? link.probability : 0;
  };
}
