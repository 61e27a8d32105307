// Reads doubtful lines, and every lot number and expiry date, a second way. What the two readings do not agree on
// is left in the characters' confidence and runners-up.
import type { Raster } from "../../domain/image.ts";
import type { Character, Line } from "../../domain/sheet.ts";
import { sum } from "../../domain/statistics.ts";
import { loadWordings, wordingLanguages } from "../../wordings.ts";
import { makeLine } from "./ctc.ts";
import type { Engine } from "./engine.ts";
import { aspectOf } from "./quads.ts";

export interface SecondReader {
  recogniser: Pick<Engine, "recognise">;
  stretch?: number;
  /** A line with a character less sure than this is read again. */
  doubt: number;
  /** How much its reading counts beside the first, from 0 to 1. */
  weight: number;
}

/** Stretched print falls differently on the recogniser's steps. */
export function stretchedReader(engine: Engine): SecondReader {
  return { recogniser: engine, stretch: 1.22, doubt: 0.65, weight: 0.5 };
}

const squeeze = (text: string) => text.toLowerCase().replace(/[\s.:]/g, "");
let expiryHeadings: string[] | undefined;

function mentionsLots(lines: Line[]): boolean {
  expiryHeadings ??= wordingLanguages()
    .flatMap((language) => loadWordings(language).roles.itemExpiry ?? [])
    .map(squeeze);
  // Short Latin wordings are parts of too many other words.
  const holds = (text: string) =>
    expiryHeadings?.some((heading) => text === heading || (Buffer.byteLength(heading) > 5 && text.includes(heading)));
  return lines.some(({ text }) => holds(squeeze(text)));
}

const printed = ({ characters }: Line) => characters.filter(({ text }) => text !== " ");
const middleOf = ({ from, to }: Character) => (from + to) / 2;

function oddsOf(character: Character | undefined): Map<string, number> {
  if (!character) return new Map([["", 0.9]]);
  return new Map([character, ...(character.runnersUp ?? [])].map(({ text, confidence }) => [text, confidence]));
}

function blend(first: Character | undefined, second: Character | undefined, weight: number): Character {
  const [a, b] = [oddsOf(first), oddsOf(second)];
  const [best, ...runnersUp] = [...new Set([...a.keys(), ...b.keys()])]
    .map((text) => ({ text, confidence: (1 - weight) * (a.get(text) ?? 0) + weight * (b.get(text) ?? 0) }))
    .sort((x, y) => y.confidence - x.confidence);
  const { from, to } = (first ?? second) as Character;
  return { text: "", confidence: 0, ...best, from, to, ...(runnersUp.length > 0 && { runnersUp }) };
}

/** Pairs the characters of two readings of one quad, in order, by place and by text. */
function align(first: Character[], second: Character[], aspect: number): [Character?, Character?][] {
  const UNPAIRED = 1;
  const cost = (a: Character, b: Character) => {
    if ((a.text === " ") !== (b.text === " ")) return Infinity;
    return Number(a.text !== b.text) + 0.5 * Math.abs(middleOf(a) - middleOf(b)) * aspect;
  };
  const width = second.length + 1;
  const costs = new Float64Array((first.length + 1) * width);
  const options = (i: number, j: number) => [
    i > 0 && j > 0
      ? (costs[(i - 1) * width + j - 1] as number) + cost(first[i - 1] as Character, second[j - 1] as Character)
      : Infinity,
    i > 0 ? (costs[(i - 1) * width + j] as number) + UNPAIRED : Infinity,
    j > 0 ? (costs[i * width + j - 1] as number) + UNPAIRED : Infinity,
  ];
  for (let at = 1; at < costs.length; at++) costs[at] = Math.min(...options(Math.floor(at / width), at % width));
  const pairs: [Character?, Character?][] = [];
  for (let [i, j] = [first.length, second.length]; i + j > 0; ) {
    const move = options(i, j).indexOf(costs[i * width + j] as number);
    pairs.push([move === 2 ? undefined : first[--i], move === 1 ? undefined : second[--j]]);
  }
  return pairs.reverse();
}

/** One reading from two of the same quad. `weight` is the second's share. */
export function mergeReadings(first: Line, second: Line, weight: number): Line {
  const blended = align(first.characters, second.characters, aspectOf(first.quad)).map(([a, b]) => blend(a, b, weight));
  for (const [i, character] of blended.entries()) {
    const neighbour =
      blended.slice(0, i).findLast(({ text }) => text.trim()) ?? blended.find(({ text }) => text.trim());
    // A letter or digit that one reading saw and the other did not leaves its doubt on the character beside it.
    if (character.text === "" && neighbour && /[\p{L}\p{N}]/u.test(character.runnersUp?.[0]?.text ?? "")) {
      neighbour.confidence = Math.min(
        neighbour.confidence,
        1 - sum((character.runnersUp ?? []).map(({ confidence }) => confidence)),
      );
    }
  }
  return makeLine(
    first.quad,
    blended.filter(({ text }) => text !== ""),
  );
}

/** No second reading rescues a line less sure than this: it is a logo, a signature or dirt. */
const HOPELESS = 0.45;

export async function readAgain(image: Raster, lines: Line[], reader: SecondReader): Promise<Line[]> {
  const hasLots = mentionsLots(lines);
  const isDoubtful = (line: Line) => printed(line).some(({ confidence }) => confidence < reader.doubt);
  const chosen = lines.filter(
    (line) => line.confidence > HOPELESS && (isDoubtful(line) || (hasLots && /\d.*\d/.test(line.text))),
  );
  const readings = await reader.recogniser.recognise(
    image,
    chosen.map(({ quad }) => quad),
    reader.stretch,
  );
  return lines.map((line) => {
    const second = readings[chosen.indexOf(line)];
    return second?.text ? mergeReadings(line, second, reader.weight) : line;
  });
}
