// Writes a run of generated documents to a folder, one at a time, so that memory stays flat.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../domain/failure.ts";
import { flexDocOf, roorOf, truthOf } from "./annotations.ts";
import { generateDocument, type Recipe, segmentsOf } from "./document.ts";
import { type NoiseRates, readWithNoise } from "./noise.ts";
import { renderDocument } from "./page.ts";
import { Random } from "./random.ts";
import { flatScene } from "./wear/scene.ts";

export interface Run {
  /** The documents take these in turn. */
  recipes: Recipe[];
  count: number;
  seed: number;
  look: "worn" | "clean" | "layoutOnly";
  /** Also write each document as an OCR engine with these faults would read it. */
  noise?: NoiseRates;
}

/** Calls `onWritten` after each document. Document N is the same whatever the count. */
export async function writeDocuments(
  folder: string,
  { recipes, count, seed, look, noise }: Run,
  onWritten: (done: number) => void = () => {},
): Promise<void> {
  const path = (name: string) => join(folder, name);
  const lists = ["truth.jsonl", ...(noise ? ["sheets.jsonl"] : [])];
  try {
    for (const part of ["flexdoc", "jsons", ...(look === "layoutOnly" ? [] : ["images"])])
      mkdirSync(path(part), { recursive: true });
    for (const list of lists) writeFileSync(path(list), "");
  } catch (cause) {
    throw new Failure("cannotWrite", `Cannot write to ${folder}: ${cause instanceof Error ? cause.message : cause}`, {
      cause,
    });
  }
  for (let index = 0; index < count; index++) {
    const random = new Random(seed, index);
    const document = generateDocument(recipes[index % recipes.length] as Recipe, random);
    const name = String(index).padStart(6, "0");
    const file = `images/${name}.jpg`;
    const picture = look === "layoutOnly" ? undefined : await renderDocument(document, look === "worn", random);
    const scene = picture?.scene ?? flatScene(document.width, document.height);
    if (picture) writeFileSync(path(file), picture.jpeg);
    writeFileSync(path(`flexdoc/${name}.json`), JSON.stringify(flexDocOf(document, scene)));
    writeFileSync(path(`jsons/${name}.json`), JSON.stringify(roorOf(document, scene, name, file)));
    appendFileSync(path("truth.jsonl"), `${JSON.stringify({ file, ...truthOf(document) })}\n`);
    if (noise) {
      const { sheet } = readWithNoise(segmentsOf(document), document, noise, random);
      appendFileSync(path("sheets.jsonl"), `${JSON.stringify({ file, sheets: [sheet] })}\n`);
    }
    onWritten(index + 1);
  }
}
