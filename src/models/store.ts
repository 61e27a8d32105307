// Listing, installing and removing models. Each is put together under another name, and renamed once it is whole.
import { constants, statSync } from "node:fs";
import { copyFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Failure } from "../domain/failure.ts";
import { makeFolder } from "../make-folder.ts";
import { readSettings } from "./alphabet.ts";
import { CATALOGUE, type CatalogueEntry, downloadBytes, type HubFile, type OcrEntry } from "./catalogue.ts";
import { downloadFile, downloadText } from "./download.ts";
import { findModels } from "./find.ts";
import { filesIn, isInstalled, MODEL_NAMES, type ModelName, modelFolder, modelsFolder } from "./installed.ts";
import {
  GGUF_ENDING,
  installedLanguageModels,
  isGguf,
  languageFolder,
  languageModelName,
  languageModelPath,
  memoryNeeded,
} from "./language.ts";

export interface ModelInfo {
  name: string;
  title: string;
  kind: "ocr" | "language";
  adds: string;
  /** Unknown for a user's own file. */
  licence: string | null;
  bytes: number;
  /** An estimate, for language models. */
  memoryBytes: number | null;
  isInstalled: boolean;
}

interface InstallOptions {
  onProgress?(bytesHeld: number): void;
  signal?: AbortSignal;
}

export function listModels(): ModelInfo[] {
  const installed = installedLanguageModels();
  const language = (name: string, bytes: number) =>
    ({ kind: "language", bytes, memoryBytes: memoryNeeded(bytes), isInstalled: installed.includes(name) }) as const;
  const listed = CATALOGUE.map((entry): ModelInfo => {
    const { name, title, adds, licence } = entry;
    const described = { name, title, adds, licence };
    if ("gguf" in entry) return { ...described, ...language(name, downloadBytes(entry)) };
    return {
      ...described,
      kind: "ocr",
      bytes: downloadBytes(entry),
      memoryBytes: null,
      isInstalled: isInstalled(entry.name),
    };
  });
  const own = installed
    .filter((name) => !CATALOGUE.some((entry) => entry.name === name))
    .map((name) => {
      const bytes = statSync(languageModelPath(name), { throwIfNoEntry: false })?.size ?? 0;
      return { name, title: name, adds: "A language model of your own.", licence: null, ...language(name, bytes) };
    });
  return [...listed, ...own];
}

export function catalogueEntry(name: string): CatalogueEntry | undefined {
  return CATALOGUE.find((entry) => entry.name === name.toLowerCase());
}

const unfinished = (path: string) => `${path}.unfinished`;
const remove = (path: string) => rm(path, { recursive: true, force: true });

/** A full disk is the likely end of a download of gigabytes. */
function explainDiskError(error: NodeJS.ErrnoException): never {
  if (error.code === "ENOSPC") throw new Failure("diskFull", `There is no room for the model in ${modelsFolder()}.`);
  throw error.syscall ? new Failure("unwritable", `${error.path} cannot be used (${error.code}).`) : error;
}

async function finishOcr(name: ModelName, alphabet: string[]): Promise<void> {
  await writeFile(filesIn(unfinished(modelFolder(name))).alphabet, alphabet.join("\n"));
  await remove(modelFolder(name));
  await rename(unfinished(modelFolder(name)), modelFolder(name));
}

/** HF_ENDPOINT is the hub's own convention for naming a mirror. */
function hubUrl({ repository, revision }: HubFile, file: string): string {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  return `${hub}/${repository}/resolve/${revision}/${file}`;
}

async function installOcr(entry: OcrEntry, { onProgress, signal }: InstallOptions): Promise<void> {
  const alphabet = readSettings(await downloadText(hubUrl(entry.recogniser, "inference.yml"), signal))?.alphabet;
  if (!alphabet) throw new Failure("download-damaged", "The model hub's answer does not hold the model's alphabet.");
  const folder = unfinished(modelFolder(entry.name));
  makeFolder(folder);
  let before = 0;
  for (const role of ["detector", "recogniser"] as const) {
    const network = entry[role];
    if (!network) continue;
    const download = { ...network, url: hubUrl(network, "inference.onnx"), path: filesIn(folder)[role] };
    await downloadFile(download, (held) => onProgress?.(before + held), signal);
    before += network.bytes;
  }
  await finishOcr(entry.name, alphabet);
}

async function placeLanguageModel(name: string, write: (path: string) => Promise<void>): Promise<void> {
  makeFolder(languageFolder());
  await write(unfinished(languageModelPath(name)));
  await rename(unfinished(languageModelPath(name)), languageModelPath(name));
}

export async function installModel(entry: CatalogueEntry, options: InstallOptions = {}): Promise<void> {
  if (!("gguf" in entry)) return installOcr(entry, options).catch(explainDiskError);
  const { onProgress = () => {}, signal } = options;
  const url = hubUrl(entry.gguf, entry.gguf.file);
  const download = (path: string) => downloadFile({ ...entry.gguf, url, path }, onProgress, signal);
  await placeLanguageModel(entry.name, download).catch(explainDiskError);
}

export async function ggufFilesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => GGUF_ENDING.test(name) && !name.startsWith(".")).sort();
}

async function addGguf(file: string): Promise<string[]> {
  if (!(await isGguf(file))) throw new Failure("model-damaged", `${file} is missing or is not a GGUF file.`);
  const own = languageModelName(file);
  // A catalogue model that was carried in by hand counts as that model.
  const name = CATALOGUE.find((entry) => "gguf" in entry && languageModelName(entry.gguf.file) === own)?.name ?? own;
  await placeLanguageModel(name, (path) => copyFile(file, path, constants.COPYFILE_FICLONE));
  return [name];
}

async function addOcr(folder: string): Promise<string[]> {
  const found = await findModels(folder);
  for (const { name, detector, recogniser, alphabet } of found) {
    const place = unfinished(modelFolder(name));
    await remove(place);
    makeFolder(place);
    if (detector) await copyFile(detector, filesIn(place).detector);
    await copyFile(recogniser, filesIn(place).recogniser);
    await finishOcr(name, alphabet);
  }
  return found.map(({ name }) => name);
}

/** Copies in a GGUF file, or the PP-OCR models in a folder or below it, and names them. */
export async function addModels(path: string): Promise<string[]> {
  if (GGUF_ENDING.test(path) || (await isGguf(path))) return addGguf(path).catch(explainDiskError);
  return addOcr(path)
    .catch(async (error) => {
      const [first, ...others] = error.code === "model-unknown" ? await ggufFilesIn(path) : [];
      if (!first) throw error;
      if (others.length === 0) return addGguf(join(path, first));
      throw new Failure("model-ambiguous", `${path} holds several language models. Name one, such as ${first}.`);
    })
    .catch(explainDiskError);
}

/** Also clears away an unfinished download. Gives the model as it was, if one has that name. */
export async function removeModel(name: string) {
  const model = listModels().find((model) => model.name.toLowerCase() === name.toLowerCase());
  if (!model) return undefined;
  const ocr = MODEL_NAMES.find((known) => known === model.name);
  const path = ocr ? modelFolder(ocr) : languageModelPath(model.name);
  await remove(unfinished(path));
  if (model.isInstalled) await rename(path, unfinished(path)).catch(explainDiskError);
  await remove(unfinished(path));
  return model;
}
