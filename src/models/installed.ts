// Where installed models lie. Workers import this at start-up, so it stays light.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";

export const MODEL_NAMES = ["pp-ocr", "pp-ocr-korean"] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

export function modelsFolder(): string {
  return resolve(process.env.COUNTERFOIL_MODELS || join(envPaths("counterfoil", { suffix: "" }).data, "models"));
}

export function modelFolder(name: ModelName): string {
  return join(modelsFolder(), name);
}

/** The Korean model has no detector of its own. The alphabet holds one symbol a line, in the order of the classes. */
export function filesIn(folder: string) {
  return {
    detector: join(folder, "detector.onnx"),
    recogniser: join(folder, "recogniser.onnx"),
    alphabet: join(folder, "alphabet.txt"),
  };
}

export function modelFiles(name: ModelName) {
  return filesIn(modelFolder(name));
}

/** A model's folder gets its name only once it is whole. */
export function isInstalled(name: ModelName): boolean {
  return existsSync(modelFiles(name).alphabet);
}
