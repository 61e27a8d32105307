import { type Command, Option } from "commander";
import { CATALOGUE, downloadBytes } from "../models/catalogue.ts";
import { modelsFolder } from "../models/installed.ts";
import { addModels, catalogueEntry, installModel, listModels, removeModel } from "../models/store.ts";
import { startProgress } from "./progress.ts";
import { displayWidth, printable, tableRow } from "./table.ts";

const example = (text: string) => `\nExample:\n  counterfoil models ${text}`;
const inMegabytes = (bytes: number) => Math.round(bytes / 1e6);

export function register(program: Command): void {
  const models = program
    .command("models")
    .description("List, install and remove optional models. Counterfoil reads without any of them.")
    .addHelpText("after", example("install pp-ocr"));
  models
    .command("list", { isDefault: true })
    .description("Show what can be installed, and what is.")
    .addOption(new Option("--format <format>", "how to print the list").choices(["table", "jsonl"]).default("table"))
    .addHelpText("after", example("list"))
    .action(list);
  models
    .command("install")
    .description("Download a model from huggingface.co. A download that was cut off goes on where it stopped.")
    .argument("<name>", CATALOGUE.map(({ name }) => name).join(", "))
    .addHelpText("after", example("install qwen3.5-2b"))
    .action(install);
  models
    .command("add")
    .description("Copy in a model from this computer, with no network.")
    .argument("<path>", "a GGUF file, or a folder that holds a PP-OCR detector and recogniser")
    .addHelpText("after", example("add /media/usb/Qwen3.5-2B-Q4_K_M.gguf"))
    .action(async (path: string) => console.log(printable(`Added ${(await addModels(path)).join(" and ")}.`)));
  models
    .command("remove")
    .description("Delete a model, or its unfinished download.")
    .argument("<name>")
    .addHelpText("after", example("remove pp-ocr"))
    .action(async (name: string, _, command: Command) => {
      const model = (await removeModel(name)) ?? refuseName(command, name);
      console.log(printable(model.isInstalled ? `Removed ${model.name}.` : `${model.name} was not installed.`));
    });
}

function refuseName(command: Command, name: string): never {
  const names = listModels().map((model) => model.name);
  return command.error(printable(`error: there is no model '${name}'. There are: ${names.join(", ")}.`));
}

function list({ format }: { format: string }): void {
  const models = listModels();
  if (format === "jsonl") {
    for (const model of models) console.log(JSON.stringify(model));
    return;
  }
  const rows = [
    ["Name", "Installed", "Size", "Memory", "Licence", "Adds"],
    ...models.map(({ name, isInstalled, bytes, memoryBytes, licence, adds }) => {
      const memory = memoryBytes ? `${(memoryBytes / 1e9).toFixed(1)} GB` : "";
      return [name, isInstalled ? "yes" : "no", `${inMegabytes(bytes)} MB`, memory, licence ?? "", adds];
    }),
  ];
  const columns = (rows[0] ?? []).map((title, index) => ({
    title,
    width: Math.max(...rows.map((row) => displayWidth(row[index] ?? ""))),
    isFigure: title === "Size" || title === "Memory",
  }));
  process.stdout.write(rows.map((row) => tableRow(columns, row)).join(""));
  console.error(`\nModels are kept in ${modelsFolder()}`);
}

async function install(name: string, _: unknown, command: Command): Promise<void> {
  const entry = catalogueEntry(name) ?? refuseName(command, name);
  if (listModels().some((model) => model.name === entry.name && model.isInstalled)) {
    return console.log(`${entry.title} is installed already.`);
  }
  const progress = await startProgress("Downloading", inMegabytes(downloadBytes(entry)), "MB");
  await installModel(entry, { onProgress: (bytes) => progress.update(inMegabytes(bytes)) }).finally(progress.stop);
  console.log(`Installed ${entry.title}.`);
}
