// Listing, installing and removing models. Each is put together in a folder beside its own and then renamed.
import { copyFile, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { Failure } from "../domain/failure.ts";
import { readSettings } from "./alphabet.ts";
import { CATALOGUE, type CatalogueEntry, downloadBytes, type HubNetwork } from "./catalogue.ts";
import { downloadFile, downloadText } from "./download.ts";
import { findModels } from "./find.ts";
import { filesIn, isInstalled, MODEL_NAMES, type ModelName, modelFolder } from "./installed.ts";

export interface ModelInfo extends Pick<CatalogueEntry, "name" | "title" | "adds" | "licence"> {
  /** The size of its download. */
  bytes: number;
  isInstalled: boolean;
}

export function listModels(): ModelInfo[] {
  return Object.values(CATALOGUE).map((entry) => {
    const { name, title, adds, licence } = entry;
    return { name, title, adds, licence, bytes: downloadBytes(entry), isInstalled: isInstalled(name) };
  });
}

function unfinishedFolder(name: ModelName): string {
  return `${modelFolder(name)}.unfinished`;
}

async function finish(name: ModelName, alphabet: string[]): Promise<void> {
  await writeFile(filesIn(unfinishedFolder(name)).alphabet, alphabet.join("\n"));
  await rm(modelFolder(name), { recursive: true, force: true });
  await rename(unfinishedFolder(name), modelFolder(name));
}

/** HF_ENDPOINT is the hub's own convention for naming a mirror. */
function hubUrl({ repository, revision }: HubNetwork, file: string): string {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  return `${hub}/${repository}/resolve/${revision}/${file}`;
}

export async function installModel(
  entry: CatalogueEntry,
  { onProgress, signal }: { onProgress?: (bytesHeld: number) => void; signal?: AbortSignal } = {},
): Promise<void> {
  const alphabet = readSettings(await downloadText(hubUrl(entry.recogniser, "inference.yml"), signal))?.alphabet;
  if (!alphabet) throw new Failure("download-damaged", "The model hub's answer does not hold the model's alphabet.");
  await mkdir(unfinishedFolder(entry.name), { recursive: true });
  let before = 0;
  for (const role of ["detector", "recogniser"] as const) {
    const network = entry[role];
    if (!network) continue;
    const path = filesIn(unfinishedFolder(entry.name))[role];
    const url = hubUrl(network, "inference.onnx");
    await downloadFile({ ...network, url, path }, (held) => onProgress?.(before + held), signal);
    before += network.bytes;
  }
  await finish(entry.name, alphabet);
}

/** Copies in the PP-OCR models that lie in `folder` or below it, and names them. */
export async function addModels(folder: string): Promise<ModelName[]> {
  const found = await findModels(folder);
  for (const { name, detector, recogniser, alphabet } of found) {
    await rm(unfinishedFolder(name), { recursive: true, force: true });
    await mkdir(unfinishedFolder(name), { recursive: true });
    const files = filesIn(unfinishedFolder(name));
    if (detector) await copyFile(detector, files.detector);
    await copyFile(recogniser, files.recogniser);
    await finish(name, alphabet);
  }
  return found.map(({ name }) => name);
}

/** Also clears away an unfinished download. */
export async function removeModel(name: ModelName): Promise<void> {
  await rm(unfinishedFolder(name), { recursive: true, force: true });
  if (isInstalled(name)) await rename(modelFolder(name), unfinishedFolder(name));
  await rm(unfinishedFolder(name), { recursive: true, force: true });
}

export function isModelName(name: string): name is ModelName {
  return MODEL_NAMES.some((known) => known === name);
}
