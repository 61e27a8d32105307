// Language models on disk: GGUF files in a folder of their own, each known by its file's name.
import { existsSync, readdirSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { Failure } from "../domain/failure.ts";
import { CATALOGUE } from "./catalogue.ts";
import { modelsFolder } from "./installed.ts";

export const GGUF_ENDING = /\.gguf$/i;
/** An estimate of what the context and llama.cpp's buffers take beside the weights. */
const WORKING_BYTES = 800_000_000;
/** The largest models have a few thousand tensors. */
const MOST_ENTRIES = 65_536;

export const languageFolder = () => join(modelsFolder(), "language");

export const languageModelPath = (name: string) => join(languageFolder(), `${name}.gguf`);

export const languageModelName = (path: string) => basename(path).replace(GGUF_ENDING, "").toLowerCase();

export const memoryNeeded = (fileBytes: number) => fileBytes + WORKING_BYTES;

/** The one to use by default comes first. */
export function installedLanguageModels(): string[] {
  const files = existsSync(languageFolder()) ? readdirSync(languageFolder()) : [];
  const names = files.filter((file) => file.endsWith(".gguf")).map((file) => file.replace(GGUF_ENDING, ""));
  return [...new Set([...CATALOGUE.map(({ name }) => name).filter((name) => names.includes(name)), ...names.sort()])];
}

/** node-llama-cpp believes the counts in a header, and would read on past the end of the file for as long as they say. */
export async function isGguf(path: string): Promise<boolean> {
  const header = Buffer.alloc(24);
  const file = await open(path).catch(() => undefined);
  await file?.read(header, 0, header.length, 0).catch(() => {});
  await file?.close();
  const [version, tensors, settings] = [header.readUInt32LE(4), header.readBigUInt64LE(8), header.readBigUInt64LE(16)];
  const isPlausible = [tensors, settings].every((count) => count > 0 && count < MOST_ENTRIES);
  return header.toString("latin1", 0, 4) === "GGUF" && version > 1 && isPlausible;
}

/** The path of an installed model with that name, or else of that file. */
export function findLanguageModel(fileOrName: string): string {
  const name = installedLanguageModels().find((name) => name.toLowerCase() === fileOrName.toLowerCase());
  if (name) return languageModelPath(name);
  if (existsSync(fileOrName)) return resolve(fileOrName);
  const isListed = CATALOGUE.some((entry) => "gguf" in entry && entry.name === fileOrName.toLowerCase());
  const cure = isListed ? `counterfoil models install ${fileOrName}` : "counterfoil models list";
  throw new Failure("not-found", `${fileOrName} is neither a file nor an installed language model. Run: ${cure}`);
}
