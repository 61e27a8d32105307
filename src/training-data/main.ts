// Makes the files that training/ reads, with the code that the product runs: node dist/training-data/main.js --help
import { appendFileSync, writeFileSync } from "node:fs";
import { Argument, Command } from "commander";
import { facesInFolder, shippedFaces } from "../synth/fonts.ts";
import { LineMaker } from "../synth/lines/line.ts";
import { crowdedPages } from "./crowded-pages.ts";
import { errorRate } from "./error-rate.ts";
import { generatedLines } from "./generated-lines.ts";
import { addLayoutCommands } from "./layout/commands.ts";
import { writeLineSet } from "./line-set.ts";
import { realLines } from "./real-lines.ts";
import { printedText, realPages } from "./real-pages.ts";
import { respeltLines } from "./respelt-lines.ts";
import { selfLabelled } from "./self-labelled.ts";
import { spellingTable } from "./spelling-table.ts";
import { documentTilePages, realTilePages } from "./tile-pages.ts";
import { writeTileSet } from "./tile-set.ts";
import { realWordLists, withJumbles } from "./word-lists.ts";

const TILES_PER_PAGE = 10;

const program = new Command("training-data");
const report = (stem: string, count: number) => console.log(`${stem}: ${count}`);

interface Material {
  fonts: string;
  words: string;
  sroie: string;
  cord: string;
}

function generating(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .requiredOption("--fonts <folder>")
    .requiredOption("--words <folder>")
    .requiredOption("--sroie <folder>", "SROIE's training part, for its text")
    .requiredOption("--cord <folder>", "CORD's training part, for its text")
    .option("--count <n>", "lines or pages", Number, 1000)
    .option("--seed <n>", "", Number, 0);
}

const realWords = async ({ words, sroie, cord }: Material) => realWordLists(words, await printedText(sroie, cord));
const wordLists = async (material: Material) => withJumbles(await realWords(material));
const lineMaker = async (material: Material) => new LineMaker(facesInFolder(material.fonts), await wordLists(material));

generating("generated-lines", "worn lines in many fonts")
  .addArgument(new Argument("<script>").choices(["latin", "hangul", "han"]))
  .argument("<stem>")
  .action(async (script, stem, { count, seed, ...material }) => {
    report(stem, await writeLineSet(stem, generatedLines(await lineMaker(material), script, count, seed)));
  });

generating("respelt-lines", "new text in the letters of real tills; --count is for each page")
  .argument("<source>", "a file from self-label")
  .argument("<stem>")
  .action(async (source, stem, { count, seed, ...material }) => {
    const lines = respeltLines(await realPages(source), await wordLists(material), count, seed);
    report(stem, await writeLineSet(stem, lines));
  });

generating("spelling", "the table of character n-grams")
  .argument("<out>")
  .action(async (out, material) => writeFileSync(out, spellingTable(await realWords(material))));

generating("error-rate", "the built-in engine's character error rate on worn lines in these fonts")
  .addArgument(new Argument("<script>").choices(["latin", "hangul", "han"]))
  .action(async (script, { count, seed, ...material }) => {
    report(script, await errorRate(await lineMaker(material), script, count, seed));
  });

generating("generated-tiles", "detector tiles from crowded pages of lines, or from worn documents")
  .addArgument(new Argument("<kind>").choices(["crowded", "documents"]))
  .argument("<stem>")
  .action(async (kind, stem, { count, seed, ...material }) => {
    const faces = () => [...facesInFolder(material.fonts), ...shippedFaces()];
    const pages =
      kind === "crowded"
        ? crowdedPages(await lineMaker(material), count, seed)
        : documentTilePages(faces(), count, seed);
    report(stem, await writeTileSet(stem, pages, TILES_PER_PAGE, seed));
  });

program
  .command("real-lines")
  .description("the labelled lines of a data set, or of a file from self-label")
  .argument("<source>")
  .argument("<stem>")
  .option("--variants <n>", "worn copies of each line; 0 gives it once, as it is", Number, 0)
  .option("--seed <n>", "", Number, 0)
  .action(async (source, stem, { variants, seed }) => {
    report(stem, await writeLineSet(stem, realLines(await realPages(source), variants, seed)));
  });

program
  .command("real-tiles")
  .description("detector tiles from a data set, or from a file from self-label")
  .argument("<source>")
  .argument("<stem>")
  .option("--tiles <n>", "tiles from each page", Number, 30)
  .option("--seed <n>", "", Number, 0)
  .action(async (source, stem, { tiles, seed }) => {
    report(stem, await writeTileSet(stem, realTilePages(await realPages(source)), tiles, seed));
  });

program
  .command("self-label")
  .description("the lines that the models in models/ find on real pages, with the text that can be trusted")
  .argument("<source>", "a folder of pictures, or a data set")
  .argument("<out>", "a .jsonl file")
  .action(async (source, out) => {
    writeFileSync(out, "");
    for await (const page of selfLabelled(await realPages(source))) appendFileSync(out, `${JSON.stringify(page)}\n`);
  });

addLayoutCommands(program);

await program.parseAsync();
