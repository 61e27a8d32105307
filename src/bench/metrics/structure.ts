// PharmaShip's measures. A word is named by its place among the page's words, in the order of the set's file.
import { z } from "zod";
import type { AnnotatedPage } from "../../training-data/layout/annotated.ts";
import { matchesOf } from "./matches.ts";

const WORD = z.int().nonnegative();
const EDGES = z.array(z.tuple([WORD, WORD])).default([]);

export const STRUCTURE = z.object({
  entities: z.array(z.object({ label: z.string(), words: z.array(WORD) })),
  /** From any word of a question to any word of its answer. */
  links: EDGES,
  /** From a segment's last word to the first word of one that follows it. */
  order: EDGES,
});
export type Structure = z.infer<typeof STRUCTURE>;

export function scoreStructure(page: AnnotatedPage, said: Structure) {
  const words = page.segments.flat();
  const segmentOf = page.segments.flatMap((segment, id) => segment.map(() => id));
  const entityIds = new Map(words.map(({ entity }, id) => [entity, id]));
  const entityOf = words.map(({ entity }) => entityIds.get(entity));
  const trueEntities = [...entityIds].map(([{ part }, id]) => ({
    label: part,
    words: entityOf.flatMap((owner, word) => (owner === id ? word : [])),
  }));
  const named = (entities: Structure["entities"]) =>
    entities.flatMap(({ label, words }) => (label === "other" ? [] : `${label} ${words.toSorted((a, b) => a - b)}`));
  const between = (edges: Structure["order"], ownerOf: (number | undefined)[]) =>
    edges.flatMap(([from, to]) => (ownerOf[from] === ownerOf[to] ? [] : `${ownerOf[from]} ${ownerOf[to]}`));
  const within = segmentOf.flatMap((segment, id) => (segmentOf[id + 1] === segment ? `${id} ${id + 1}` : []));
  const order = page.order ?? [];
  return {
    entity: matchesOf(named(said.entities), named(trueEntities)),
    link: matchesOf(
      between(said.links, entityOf),
      (page.links ?? []).map((link) => link.map((entity) => entityIds.get(entity)).join(" ")),
    ),
    wordOrder: matchesOf(
      [...within, ...between(said.order, [...words.keys()])],
      [...within, ...order.map(([from, to]) => `${segmentOf.lastIndexOf(from)} ${segmentOf.indexOf(to)}`)],
    ),
    segmentOrder: matchesOf(
      between(said.order, segmentOf),
      order.map((edge) => edge.join(" ")),
    ),
  };
}
