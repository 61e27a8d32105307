// PharmaShip's three tasks on true words and boxes: entities, links between the true entities, and reading order.
import type { Command } from "commander";
import { Failure } from "../domain/failure.ts";
import { openLayoutModel, SHIPPED_LAYOUT_MODEL } from "../reader/layout/layout.ts";
import { bestLabel, type Layout } from "../reader/layout/types.ts";
import { type AnnotatedPage, type AnnotatedWord, plainExampleOf } from "../training-data/layout/annotated.ts";
import { publishedPages } from "../training-data/layout/published.ts";
import type { Figures } from "./bench.ts";
import { f1Of, matchesOf } from "./metrics/matches.ts";

export function describe(command: Command): void {
  command
    .description("Entity, link and reading-order F1 of the layout model, on a set in ROOR's or PharmaShip's format.")
    .argument("<folder>", "the data set")
    .option("--model <file>", "another layout model than the one that ships")
    .addHelpText("after", "\nExample:\n  counterfoil bench structure ROOR/val");
}

/** `words` has the word of each of the layout's tokens. */
export function scoreStructure(page: AnnotatedPage, words: (AnnotatedWord | undefined)[], layout: Layout) {
  const all = page.segments.flat();
  const wordIds = new Map(all.map((word, id) => [word, id]));
  const entityIds = new Map(all.map(({ entity }, id) => [entity, id]));
  const segmentIds = new Map(page.segments.flatMap((segment, id) => segment.map((word) => [word, id] as const)));
  const heads = new Map(layout.entities.map(({ from, to }) => [to, from]));
  const answered = new Set(layout.answers.map(({ to }) => to));
  const headOf = (token: number) => {
    let head = token;
    for (const seen = new Set([head]); heads.has(head) && !seen.has(heads.get(head) ?? head); seen.add(head))
      head = heads.get(head) ?? head;
    return head;
  };
  // These sets know only the four parts, and a field's value is an answer where it has a label.
  const partOf = (token: number) => {
    const label = bestLabel(layout.labels[token] ?? new Float32Array());
    return ["header", "question", "answer", "other"].includes(label) ? label : answered.has(token) ? "answer" : "other";
  };
  const named = <Key>(keyOf: (word: AnnotatedWord) => Key, partOfKey: (key: Key) => string) => {
    const groups = new Map<Key, number[]>();
    for (const [id, word] of all.entries()) groups.set(keyOf(word), [...(groups.get(keyOf(word)) ?? []), id]);
    return [...groups].filter(([key]) => partOfKey(key) !== "other").map(([key, ids]) => `${partOfKey(key)} ${ids}`);
  };
  const pairs = (links: Layout["order"], idOf: (word: AnnotatedWord) => number | undefined) =>
    links.flatMap(({ from, to }) => {
      const [a, b] = [words[from], words[to]].map((word) => word && idOf(word));
      return a === b ? [] : `${a} ${b}`;
    });
  const within = page.segments.flatMap((segment) =>
    segment.slice(1).map((word) => `${(wordIds.get(word) ?? 0) - 1} ${wordIds.get(word)}`),
  );
  const order = page.order ?? [];
  const endsOf = ([from, to]: [number, number]) =>
    [page.segments[from]?.at(-1), page.segments[to]?.[0]].map((word) => word && wordIds.get(word)).join(" ");
  return {
    entity: matchesOf(
      named((word) => headOf(words.indexOf(word)), partOf),
      named(
        ({ entity }) => entity,
        ({ part }) => part,
      ),
    ),
    link: matchesOf(
      pairs(layout.answers, ({ entity }) => entityIds.get(entity)),
      (page.links ?? []).map((link) => link.map((entity) => entityIds.get(entity)).join(" ")),
    ),
    wordOrder: matchesOf(
      [...within, ...pairs(layout.order, (word) => wordIds.get(word))],
      [...within, ...order.map(endsOf)],
    ),
    segmentOrder: matchesOf(
      pairs(layout.order, (word) => segmentIds.get(word)),
      order.map((edge) => edge.join(" ")),
    ),
  };
}

export async function run(
  folder: string,
  { model: path = SHIPPED_LAYOUT_MODEL }: { model?: string },
): Promise<Figures> {
  const pages = await publishedPages(folder);
  if (!pages.some(({ order }) => order))
    throw new Failure("noDataSet", `${folder} is not in ROOR's or PharmaShip's format.`);
  const model = await openLayoutModel(path);
  const scores: ReturnType<typeof scoreStructure>[] = [];
  for (const page of pages) {
    const { tokens, words } = plainExampleOf(page);
    scores.push(scoreStructure(page, words, await model.read(tokens)));
  }
  await model.close();
  const tasks = ["entity", "link", "wordOrder", "segmentOrder"] as const;
  return {
    pages: pages.length,
    ...Object.fromEntries(tasks.map((task) => [`${task}F1`, f1Of(scores.map((score) => score[task]))])),
  };
}
