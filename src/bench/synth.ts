// FlexDoc's measures, word-level F1 and diversity, and the generator's speed.
import type { Command } from "commander";
import { sum } from "../domain/statistics.ts";
import { openLayoutModel, SHIPPED_LAYOUT_MODEL } from "../reader/layout/layout.ts";
import { bestLabel } from "../reader/layout/types.ts";
import { generateDocument, type Recipe } from "../synth/document.ts";
import { shippedFaces } from "../synth/fonts.ts";
import { loadSchema } from "../synth/load.ts";
import { renderDocument } from "../synth/page.ts";
import { Random } from "../synth/random.ts";
import { plainExampleOf } from "../training-data/layout/annotated.ts";
import type { Example } from "../training-data/layout/example.ts";
import { generatedPages } from "../training-data/layout/generated.ts";
import { publishedPages } from "../training-data/layout/published.ts";
import type { Figures } from "./bench.ts";
import { f1Of, type Matches, matchesOf } from "./metrics/matches.ts";

/** No training run uses it. */
const SEED = 2 ** 31;
const NO_FIELD = ["other", "header", "question", "answer"];

export function describe(command: Command): void {
  command
    .description(
      "The generator's speed; and with CORD, the layout model's word-level F1 and how varied generated receipts are.",
    )
    .argument("[folder]", "CORD")
    .option("--model <file>", "another layout model than the one that ships")
    .addHelpText("after", "\nExample:\n  counterfoil bench synth CORD/test");
}

/** Over all pairs. Lower is more varied. */
export function meanCosine(vectors: ArrayLike<number>[]): number {
  const units = vectors
    .map((vector) => Array.from(vector))
    .map((vector) => vector.map((value) => value / Math.hypot(...vector)));
  const total = (units[0] ?? []).map((_, axis) => sum(units.map((unit) => unit[axis] ?? 0)));
  return (Math.hypot(...total) ** 2 - units.length) / (units.length * (units.length - 1));
}

/** Over the words of fields. A word whose label the set leaves open is not counted. */
export function wordMatches(targets: Example["targets"], said: string[]): Matches {
  const scored = targets.flatMap(({ labels }, index) => {
    const label = said[index] ?? "other";
    return labels.length > 2
      ? []
      : { index, label, wanted: labels.find((one) => one === label) ?? labels[0] ?? "other" };
  });
  const named = (key: "label" | "wanted") =>
    scored.filter((word) => !NO_FIELD.includes(word[key])).map((word) => `${word.index} ${word[key]}`);
  return matchesOf(named("label"), named("wanted"));
}

async function perCoreSecond(count: number, work: (random: Random, index: number) => unknown): Promise<number> {
  for (let index = 0; index < count / 2; index++) await work(new Random(SEED + 1, index), index);
  const started = process.cpuUsage();
  for (let index = 0; index < count; index++) await work(new Random(SEED, index), index);
  const { user, system } = process.cpuUsage(started);
  return Math.round((1e6 * count) / (user + system));
}

async function speeds(): Promise<Figures> {
  const faces = shippedFaces();
  const mix = [
    ["receipt", "de"],
    ["restaurant", "en"],
    ["receipt", "ko"],
    ["invoice", "en"],
    ["shipping-note", "zh"],
  ] as const;
  const recipes = mix.map(([name, locale]): Recipe => ({ schema: loadSchema(name), locale, faces }));
  const generate = (random: Random, index: number) =>
    generateDocument(recipes[index % recipes.length] as Recipe, random);
  return {
    layoutOnlyPerSecond: await perCoreSecond(2000, generate),
    wornPagesPerSecond: await perCoreSecond(30, (random, index) =>
      renderDocument(generate(random, index), true, random),
    ),
  };
}

export async function run(
  folder: string | undefined,
  { model: path = SHIPPED_LAYOUT_MODEL }: { model?: string },
): Promise<Figures> {
  if (folder === undefined) return speeds();
  const real = (await publishedPages(folder)).map(plainExampleOf);
  const model = await openLayoutModel(path);
  const readAll = async (examples: Example[]) => {
    const layouts = [];
    for (const { tokens } of examples) layouts.push(await model.read(tokens));
    return layouts;
  };
  const layouts = await readAll(real);
  const generated = await readAll(
    [...generatedPages([["restaurant", 1, ["id-ID"]]], real.length, SEED)].map(plainExampleOf),
  );
  await model.close();
  return {
    pages: real.length,
    wordF1: f1Of(layouts.map(({ labels }, index) => wordMatches(real[index]?.targets ?? [], labels.map(bestLabel)))),
    realSimilarity: meanCosine(layouts.map(({ embedding }) => embedding)),
    generatedSimilarity: meanCosine(generated.map(({ embedding }) => embedding)),
  };
}
