// Tells the detector and recognisers in a user's folder apart.
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { Failure } from "../domain/failure.ts";
import { inspectOnnx, readSettings } from "./alphabet.ts";
import type { ModelName } from "./installed.ts";

export interface FoundModel {
  name: ModelName;
  detector?: string;
  recogniser: string;
  alphabet: string[];
}

/** Enough for an unpacked wheel or the hub's cache, and not so much that naming a home folder searches all of it. */
const MOST_DEPTH = 3;
/** The v6 alphabet has a few Korean symbols; one that reads Korean has thousands of syllables. */
const LEAST_HANGUL_SYLLABLES = 2000;

async function onnxFilesIn(folder: string, depth = 0): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) paths.push(...(depth < MOST_DEPTH ? await onnxFilesIn(path, depth + 1) : []));
    else if (/^[^.].*\.onnx$/i.test(entry.name)) paths.push(path);
  }
  return paths.sort();
}

async function identify(path: string) {
  const model = inspectOnnx(await readFile(path));
  if (!model) throw new Failure("model-damaged", `${path} is cut off or is not an ONNX model.`);
  const settings = readSettings(await readFile(path.replace(/\.onnx$/i, ".yml"), "utf8").catch(() => ""));
  const alphabet = model.alphabet ?? settings?.alphabet;
  const name = /^inference\./.test(basename(path)) ? basename(dirname(path)) : basename(path);
  const isKorean = (alphabet ?? []).filter((symbol) => /[가-힣]/.test(symbol)).length >= LEAST_HANGUL_SYLLABLES;
  return { path, alphabet, isKorean, isDetector: !alphabet && (settings?.isDetector ?? /(^|[^a-z])det/i.test(name)) };
}

function atMostOne<T extends { path: string }>(networks: T[], kind: string): T | undefined {
  if (networks.length <= 1) return networks[0];
  const paths = networks.map(({ path }) => path).join(", ");
  throw new Failure("model-ambiguous", `There is more than one ${kind}: ${paths}. Name a folder that holds only one.`);
}

export async function findModels(folder: string): Promise<FoundModel[]> {
  const entry = await stat(folder).catch(() => undefined);
  if (!entry) throw new Failure("not-found", `There is no file or folder ${folder}.`);
  if (!entry.isDirectory()) {
    throw new Failure("model-unknown", `${folder} is neither a GGUF file nor a folder of PP-OCR models.`);
  }

  const networks = [];
  for (const path of await onnxFilesIn(folder)) networks.push(await identify(path));
  const detector = atMostOne(
    networks.filter(({ isDetector }) => isDetector),
    "detector",
  );
  const general = atMostOne(
    networks.filter(({ alphabet, isKorean }) => alphabet && !isKorean),
    "recogniser",
  );
  const korean = atMostOne(
    networks.filter(({ isKorean }) => isKorean),
    "Korean recogniser",
  );

  const found: FoundModel[] = [];
  if (detector && general?.alphabet) {
    found.push({ name: "pp-ocr", detector: detector.path, recogniser: general.path, alphabet: general.alphabet });
  }
  if (korean?.alphabet) found.push({ name: "pp-ocr-korean", recogniser: korean.path, alphabet: korean.alphabet });
  if (found.length > 0) return found;
  const missing = general
    ? "detector"
    : "recogniser with its alphabet (in inference.yml beside it, or in its ONNX metadata)";
  throw new Failure("model-unknown", `${folder} holds no PP-OCR ${missing}.`);
}
