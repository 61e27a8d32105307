// PharmaShip's three tasks on true words and boxes: entities, links between the true entities, and reading order.

import type { Command } from "commander";
import { Failure } from "../domain/failure.ts";
import { openLayoutModel, SHIPPED_LAYOUT_MODEL } from "../reader/layout/layout.ts";
import { bestLabel, type Layout } from "../reader/layout/types.ts";
import { type AnnotatedPage, type AnnotatedWord, plainExampleOf } from "../training-data/layout/annotated.ts";
import { publishedPages } from "../training-data/layout/published.ts";
import type { Figures } from "./bench.ts";
import { f1Of } from "./metrics/matches.ts";
import { STRUCTURE, type Structure, scoreStructure } from "./metrics/structure.ts";
import { addRunOptions } from "./options.ts";
import { predictAll, type RunOptions } from "./predictions.ts";
import { readDataSet } from "./sets/pages.ts";

const PARTS = ["header", "question", "answer", "other"];
const TASKS = ["entity", "link", "wordOrder", "segmentOrder"] as const;

export function describe(command: Command): void {
  addRunOptions(command.argument("<folder>", "the data set"))
    .description("Entity, link and reading-order F1 of the layout model, on a set in ROOR's or PharmaShip's format.")
    .option("--model <file>", "another layout model than the one that ships")
    .addHelpText("after", "\nExample:\n  counterfoil bench structure ROOR/val");
}

/** `words` has the word of each of the layout's tokens. */
export function structureOf(page: AnnotatedPage, words: (AnnotatedWord | undefined)[], layout: Layout): Structure {
  const all = page.segments.flat();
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
    return PARTS.includes(label) ? label : answered.has(token) ? "answer" : "other";
  };
  const wordHeads = all.map((word) => headOf(words.indexOf(word)));
  const edges = (links: Layout["order"]) =>
    links.flatMap(({ from, to }): [number, number][] => {
      const [source, target] = [words[from], words[to]];
      return source && target ? [[all.indexOf(source), all.indexOf(target)]] : [];
    });
  return {
    entities: [...new Set(wordHeads)].map((head) => ({
      label: partOf(head),
      words: wordHeads.flatMap((other, id) => (other === head ? id : [])),
    })),
    links: edges(layout.answers),
    order: edges(layout.order),
  };
}

export async function run(folder: string, options: RunOptions & { model?: string }): Promise<Figures> {
  const names = (await readDataSet(folder)).map(({ name }) => name);
  const pages = (await publishedPages(folder)).map((page, index) => ({ ...page, name: names[index] as string }));
  if (!pages.some(({ order }) => order))
    throw new Failure("noDataSet", `${folder} is not in ROOR's or PharmaShip's format.`);
  const model = await openLayoutModel(options.model ?? SHIPPED_LAYOUT_MODEL);
  const predict = async (page: (typeof pages)[number]) => {
    const { tokens, words } = plainExampleOf(page);
    return structureOf(page, words, await model.read(tokens));
  };
  const nothing = { entities: [], links: [], order: [] };
  const results = await predictAll(pages, options, { predict, shape: STRUCTURE, nothing }).finally(() => model.close());
  const scores = results.map(({ page, prediction }) => scoreStructure(page, prediction));
  return {
    pages: scores.length,
    ...Object.fromEntries(TASKS.map((task) => [`${task}F1`, f1Of(scores.map((score) => score[task]))])),
  };
}
