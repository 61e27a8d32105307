// From pages whose every word is annotated, generated or real, to examples as an OCR engine would leave them.
import { type Token, tokensOf } from "../../reader/layout/tokens.ts";
import { LABELS, type Label } from "../../reader/layout/types.ts";
import { printOf } from "../../reader/text/phrases.ts";
import { glyphsOf } from "../../reader/text/print.ts";
import type { Entity } from "../../synth/grid/nodes.ts";
import { type NoiseRates, noiseRates, type PlacedWord, readWithNoise } from "../../synth/noise.ts";
import { Random } from "../../synth/random.ts";
import type { Example, Target } from "./example.ts";

/** With `labels`, all that is known is that it has one of them, and perhaps which item it is part of. */
export type AnnotatedEntity = Entity & { labels?: readonly Label[] };

export interface AnnotatedWord extends PlacedWord {
  entity: AnnotatedEntity;
}

export interface AnnotatedPage {
  width: number;
  height: number;
  segments: AnnotatedWord[][];
  /** Pairs of segments, where the set gives an order. */
  order?: [number, number][];
  /** All the links that the set gives. Training takes one for each entity, its `question`. */
  links?: [Entity, Entity][];
  language?: string;
}

/** Those whose extent is known wherever they are labelled at all. */
export const WHOLE_ENTITIES = ["merchant", "address", "buyer"];

function labelsOf({ class: name, part, labels }: AnnotatedEntity): readonly Label[] {
  if (labels) return labels;
  if (name === "tradeName") return ["merchant", "other"];
  return [LABELS.find((label) => label === name && label !== "other") ?? part];
}

/** Noise may have cut a segment in two or joined two: an edge holds between the pieces that now end and begin them. */
function successorsOf(
  page: AnnotatedPage,
  tokens: Token[],
  words: (AnnotatedWord | undefined)[],
): Map<number, number[]> {
  const homes = new Map(page.segments.flatMap((segment, id) => segment.map((word) => [word, id] as const)));
  const members = page.segments.map((): number[] => []);
  for (const [index, word] of words.entries()) if (word) members[homes.get(word) ?? -1]?.push(index);
  const edges = members.flatMap((own) => own.slice(1).map((to, at) => [own[at], to]));
  for (const [from, to] of page.order ?? []) edges.push([members[from]?.at(-1), members[to]?.[0]]);
  const successors = new Map<number, number[]>();
  for (const [from, to] of edges) {
    const [source, target] = [tokens[from ?? -1]?.segment, tokens[to ?? -1]?.segment];
    if (!source || !target || source === target) continue;
    const last = tokens.findLastIndex(({ segment }) => segment === source);
    successors.set(last, [
      ...new Set([...(successors.get(last) ?? []), tokens.findIndex(({ segment }) => segment === target)]),
    ]);
  }
  return successors;
}

/** With `forgetting`, that share of the known wordings is not recognised, as on paper that words things its own way. */
export function exampleOf(
  page: AnnotatedPage,
  rates: NoiseRates,
  forgetting: number,
  random: Random,
): Example & { words: (AnnotatedWord | undefined)[] } {
  const { sheet, sources } = readWithNoise(page.segments, page, rates, random);
  const print = printOf([sheet]);
  for (const row of print.rows) row.phrases = row.phrases.filter(() => !random.chance(forgetting));
  const tokens = tokensOf(print);
  const sourcesOf = tokens.map((token) => glyphsOf(token).flatMap(({ character }) => sources.get(character) ?? []));
  const words = sourcesOf.map((own) => own[own.length >> 1]);
  const firsts = new Map<Entity, number>();
  const items = new Map<number | undefined, number>();
  for (const [index, word] of words.entries()) {
    if (!word || firsts.has(word.entity)) continue;
    firsts.set(word.entity, index);
    if (word.entity.class === "item.name" && !items.has(word.entity.row)) items.set(word.entity.row, index);
  }
  const successors = page.order && successorsOf(page, tokens, words);
  const targets = words.map((word, index): Target => {
    const isLast = tokens[index + 1]?.segment !== tokens[index]?.segment;
    const next = successors && isLast ? (successors.get(index) ?? []) : undefined;
    if (!word) return { labels: ["other"], entity: index, question: index, item: index, next };
    const { entity } = word;

    // A token that a lost space has made of two entities may be taken for either.
    const labels = [...new Set((sourcesOf[index] ?? []).flatMap((source) => labelsOf(source.entity)))];
    const item = entity.class.startsWith("item.") && entity.row !== undefined ? items.get(entity.row) : undefined;
    if (entity.labels)
      return { labels, entity: WHOLE_ENTITIES.includes(entity.class) ? firsts.get(entity) : undefined, item, next };
    const question = entity.question ? firsts.get(entity.question) : index;
    return {
      labels,
      entity: firsts.get(entity),
      question,
      item: entity.class.startsWith("item.") ? item : index,
      next,
    };
  });
  return { tokens, targets, words };
}

/** With no noise. */
export const plainExampleOf = (page: AnnotatedPage) => exampleOf(page, noiseRates.parse({}), 0, new Random(0));
