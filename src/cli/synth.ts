import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { Failure } from "../domain/failure.ts";
import { prepareFolder } from "../export/save.ts";
import { count as counted } from "./count.ts";
import { startProgress } from "./progress.ts";
import { valueThat } from "./values.ts";

interface Flags {
  schema: string;
  locale: string;
  count: number;
  seed: number;
  out: string;
  fonts?: string;
  clean?: boolean;
  layoutOnly?: boolean;
  noise?: string;
  randomPlacement?: boolean;
}

const MOST_DOCUMENTS = 1_000_000;

function wholeNumber(least: number, most: number) {
  const isValid = (text: string) => /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most;
  return valueThat(isValid, `a whole number from ${least} to ${most}`, Number);
}

export function register(program: Command): void {
  program
    .command("synth")
    .description("Generate labelled documents, with a truth.jsonl.")
    .option(
      "--schema <name or file>",
      "receipt, restaurant, invoice, shipping-note, form, insurance-card, or a JSON file",
      "receipt",
    )
    .option("--locale <locales>", "a language or language-COUNTRY; several, with commas, are taken in turn", "en")
    .option("--count <n>", "how many documents", wholeNumber(1, MOST_DOCUMENTS), 10)
    .option("--seed <n>", "the same seed gives the same bytes", wholeNumber(0, 2 ** 32 - 1), 0)
    .requiredOption("--out <dir>", "the folder to write to")
    .option("--fonts <dir>", "use the fonts in this folder too")
    .addOption(new Option("--clean", "no wear").conflicts("layoutOnly"))
    .option("--layout-only", "annotations with no pictures")
    .option(
      "--noise <file>",
      "also write sheets.jsonl, as an OCR engine with the fault rates in this JSON file would read them",
    )
    .option("--random-placement", "put groups anywhere, not on the grid")
    .addHelpText(
      "after",
      "\nExample:\n  counterfoil synth --schema shipping-note --locale zh --count 20 --seed 1 --out notes/",
    )
    .action(synth);
}

async function synth({ out, count, seed, ...flags }: Flags): Promise<void> {
  const [{ loadNoise, loadSchema }, { countryOf }, { facesInFolder, shippedFaces }, { writeDocuments }] =
    await Promise.all([
      import("../synth/load.ts"),
      import("../synth/values/countries.ts"),
      import("../synth/fonts.ts"),
      import("../synth/write.ts"),
    ]);
  const schema = loadSchema(flags.schema);
  const noise = flags.noise === undefined ? undefined : loadNoise(flags.noise);
  const locales = flags.locale.split(",").map((locale) => locale.trim());
  for (const locale of locales) countryOf(locale);
  refuseOthersTruth(out);
  prepareFolder(out);
  const faces = [...shippedFaces(), ...(flags.fonts ? facesInFolder(flags.fonts) : [])];
  const recipes = locales.map((locale) => ({ schema, locale, faces, isScattered: flags.randomPlacement }));
  const look = flags.layoutOnly ? "layoutOnly" : flags.clean ? "clean" : "worn";
  const progress = await startProgress("Generating", count, "documents");
  try {
    await writeDocuments(out, { recipes, count, seed, look, noise }, (done) => progress.update(done));
  } finally {
    progress.stop();
  }
  console.log(`Wrote ${counted(count, "document")} to ${out}`);
}

/** An earlier run's labels may be replaced, but not those of a real data set. */
function refuseOthersTruth(folder: string): void {
  if (existsSync(join(folder, "truth.jsonl")) && !readdirSync(folder).includes("flexdoc")) {
    throw new Failure(
      "notEmpty",
      `${folder} holds a truth.jsonl that this command did not write. Choose another folder.`,
    );
  }
}
