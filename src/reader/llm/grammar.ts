// Grammars that let the model say only what is on the page, and the way back from its answer to a place there.
import { type Row, type Span, segmentAt, sharedWidth, textOf } from "../text/print.ts";
import { shown, wordsOf } from "./page.ts";

/** What the model may answer: ` "text"`, or ` null` for a value that is not there. */
export interface Answers {
  grammar: string;
  /** Each place where the text stands, as one span a row. None for a text that the grammar does not allow. */
  placesOf(text: string): Span[][];
}

export const END_OF_ANSWER = /^ (null|".+")$/;

interface Word {
  span: Span;
  text: string;
  /** The words that may follow it, and what is said between. */
  next: { index: number; joint: "" | " " }[];
}

/** JSON's escapes for a quote and a backslash are GBNF's too, and `shown` has left nothing else to escape. */
export const literal = (text: string) => JSON.stringify(text);

/**
 * llama.cpp tries every token of the vocabulary against every live alternative. Sharing the first character
 * leaves it a few dozen of those, where a page has hundreds of words.
 */
function anyOf(alternatives: { text: string; rest?: string }[], rules: string[] = []): string {
  const groups = new Map<string, Set<string>>();
  for (const { text, rest = "" } of alternatives) {
    const [first = "", ...others] = text;
    groups.set(first, (groups.get(first) ?? new Set()).add(`${literal(others.join(""))} ${rest}`));
  }
  const values = [...groups].map(([first, tails]) => `${literal(first)} (${[...tails].join(" | ")})`);
  const root = values.length > 0 ? `" " ("null" | "\\"" (${values.join(" | ")}) "\\"")` : '" null"';
  return [`root ::= ${root}`, ...rules].join("\n");
}

/** A value runs on along its row, or from the end of a line to the start of one that lies below it. */
function linkWords(rows: Row[]): Word[] {
  const words = rows.flatMap(wordsOf).map((span): Word => ({ span, text: shown(textOf(span)), next: [] }));
  const opensSegment = (index: number) => {
    const [before, word] = [words[index - 1]?.span, words[index]?.span];
    return !before || !word || segmentAt(before) !== segmentAt(word);
  };
  const openers = [...words.entries()].filter(([index]) => opensSegment(index));
  for (const [index, { span, next }] of words.entries()) {
    const after = words[index + 1]?.span;
    if (after?.row === span.row) next.push({ index: index + 1, joint: after.start > span.end ? " " : "" });
    if (!opensSegment(index + 1)) continue;
    for (const [below, { span: opener }] of openers) {
      const isNextRow = opener.row.index === span.row.index + 1 && opener.row.sheet === span.row.sheet;
      if (isNextRow && sharedWidth(segmentAt(span).rect, segmentAt(opener).rect) > 0)
        next.push({ index: below, joint: " " });
    }
  }
  return words;
}

/** Any run of words. It starts with a letter or a figure, since no value is punctuation alone. */
export function spansOn(rows: Row[]): Answers {
  const words = linkWords(rows);
  const firsts = [...words.keys()].filter((index) => /[\p{L}\p{N}]/u.test(words[index]?.text ?? ""));
  const step = (index: number, joint = "") => ({ text: joint + words[index]?.text, rest: `after${index}` });
  const rules = words.map(({ next }, index) => {
    const steps = next
      .map(({ index, joint }) => step(index, joint))
      .map(({ text, rest }) => `${literal(text)} ${rest}`);
    return `after${index} ::= ${steps.length > 0 ? `(${steps.join(" | ")})?` : '""'}`;
  });

  function follow(index: number, text: string, dead: Set<string>): Span[] | undefined {
    const word = words[index] as Word;
    if (!text.startsWith(word.text) || dead.has(`${index} ${text.length}`)) return undefined;
    const rest = text.slice(word.text.length);
    if (rest === "") return [word.span];
    for (const { index: next, joint } of word.next) {
      const [first, ...others] = (rest.startsWith(joint) && follow(next, rest.slice(joint.length), dead)) || [];
      if (first?.row === word.span.row) return [{ ...word.span, end: first.end }, ...others];
      if (first) return [word.span, first, ...others];
    }
    dead.add(`${index} ${text.length}`);
    return undefined;
  }

  return {
    grammar: anyOf(
      firsts.map((index) => step(index)),
      rules,
    ),
    placesOf(text) {
      const dead = new Set<string>();
      return firsts.map((index) => follow(index, text, dead)).filter((place) => place !== undefined);
    },
  };
}

/** Only these spans, such as everything on the page that is a date. */
export function oneOf(spans: Span[]): Answers {
  const said = (span: Span) => shown(textOf(span));
  return {
    grammar: anyOf(spans.map((span) => ({ text: said(span) }))),
    placesOf: (text) => spans.filter((span) => said(span) === text).map((span) => [span]),
  };
}

/** For a question whose answers are ours and not the page's. */
export function choiceOf(choices: string[]): string {
  return anyOf(choices.map((choice) => ({ text: shown(choice) })));
}
