import { appendFileSync, writeFileSync } from "node:fs";
import { basename, parse } from "node:path";
import type { Command } from "commander";
import { loadPicture } from "../../bench/ocr-run.ts";
import { readDataSet } from "../../bench/sets/pages.ts";
import { packagePath } from "../../paths.ts";
import { openOcr } from "../../reader/ocr/ocr.ts";
import { loadNoise } from "../../synth/load.ts";
import { Random } from "../../synth/random.ts";
import { realPages } from "../real-pages.ts";
import { type AnnotatedPage, plainExampleOf } from "./annotated.ts";
import { Augmenter } from "./augment.ts";
import { writeLayoutSet } from "./example.ts";
import { fitNoise } from "./fit-noise.ts";
import { generatedPages, PRODUCT_MIX } from "./generated.ts";
import { publishedPages } from "./published.ts";
import { claimedPages, knownValuesIn, type ReadPage, readJsonLines, typedPages } from "./real.ts";

const report = (stem: string, count: number) => console.log(`${stem}: ${count}`);

interface Augmenting {
  noise: string;
  words?: string;
  seed: number;
}

const augmenter = ({ noise, words, seed }: Augmenting) => new Augmenter(loadNoise(noise), words, new Random(seed));

async function writeCopies(stem: string, pages: AnnotatedPage[], options: Augmenting & { variants: number }) {
  const copies: AnnotatedPage[] = Array(options.variants).fill(pages).flat();
  report(
    stem,
    await writeLayoutSet(stem, copies.length > 0 ? augmenter(options).examples(copies) : pages.map(plainExampleOf)),
  );
}

export function addLayoutCommands(program: Command): void {
  const noisy = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .option("--noise <file>", "rates from fit-noise", packagePath("training", "layout-noise.json"))
      .option("--words <folder>", "word lists from training/fetch-material.sh")
      .option("--seed <n>", "", Number, 0);

  noisy("generated-layouts", "layout examples from generated documents")
    .argument("<stem>")
    .option("--count <n>", "", Number, 1000)
    .option("--schema <names...>", "only these schemas")
    .option("--random-placement")
    .action(async (stem, { count, schema, randomPlacement, ...options }) => {
      const mix = PRODUCT_MIX.filter(([name]) => !schema || schema.includes(name));
      report(
        stem,
        await writeLayoutSet(
          stem,
          augmenter(options).examples(generatedPages(mix, count, options.seed, randomPlacement)),
        ),
      );
    });

  const copied = (name: string, description: string) =>
    noisy(name, description).option(
      "--variants <n>",
      "noisy copies of each page; 0 gives it once, as it is",
      Number,
      0,
    );

  copied("published-layouts", "layout examples from CORD or ROOR")
    .argument("<folder>")
    .argument("<stem>")
    .action(async (folder, stem, options) => writeCopies(stem, await publishedPages(folder), options));

  copied("real-layouts", "layout examples from real pages, labelled by their known values and by proof")
    .argument("<source>", "a file from read-sheets, or a part of SROIE for its typed lines")
    .argument("<stem>")
    .option("--known <source>", "a truth.jsonl, or a part of SROIE")
    .action(async (source: string, stem, { known, ...options }) => {
      const pages = source.endsWith(".jsonl") ? readJsonLines<ReadPage>(source) : await typedPages(source);
      await writeCopies(stem, await claimedPages(pages, known ? await knownValuesIn(known) : new Map()), options);
    });

  program
    .command("read-sheets")
    .description("what the built-in OCR reads on each picture")
    .argument("<source>", "a folder of pictures, or a data set")
    .argument("<out>", "a .jsonl file")
    .action(async (source, out) => {
      const ocr = await openOcr({ engine: "built-in", threads: 1 });
      writeFileSync(out, "");
      for (const { path } of await realPages(source)) {
        const sheets = await ocr.readPage(await loadPicture(path), { page: 1 });
        appendFileSync(out, `${JSON.stringify({ file: basename(path), sheets })}\n`);
      }
      await ocr.close();
    });

  program
    .command("fit-noise")
    .description("prints an engine's fault rates, for --noise")
    .argument("<sheets>", "a file from read-sheets")
    .argument("<folder>", "the data set that was read")
    .action(async (sheets, folder) => {
      const truths = new Map((await readDataSet(folder)).map(({ name, lines }) => [name, lines]));
      const pages = readJsonLines<ReadPage>(sheets).map((page) => ({
        ...page,
        truths: truths.get(parse(page.file).name) ?? [],
      }));
      console.log(JSON.stringify(fitNoise(pages.filter((page) => page.truths.length > 0)), null, 2));
    });
}
