import { execFile } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import type { LanguageEntry, OcrEntry } from "../../src/models/catalogue.ts";
import { isInstalled, modelFiles } from "../../src/models/installed.ts";
import { findLanguageModel, installedLanguageModels } from "../../src/models/language.ts";
import { addModels, installModel, listModels, removeModel } from "../../src/models/store.ts";
import { packagePath } from "../../src/paths.ts";
import { GGUF_HEADER } from "../llm/pages.ts";
import { scratchFolder, setVariable } from "../support/scratch.ts";

const WEIGHTS = Buffer.concat([Buffer.from("GGUF"), randomBytes(200_000)]);
const HALF = 100_000;
const PIN = { repository: "maker/model", revision: "r1", bytes: WEIGHTS.length };
const FILE = { ...PIN, sha256: createHash("sha256").update(WEIGHTS).digest("hex") };
const ABOUT = { title: "Test", adds: "", licence: "MIT" };
const LANGUAGE: LanguageEntry = { ...ABOUT, name: "qwen3.5-2b", gguf: { ...FILE, file: "model.gguf" } };
const OCR: OcrEntry = { ...ABOUT, name: "pp-ocr", detector: FILE, recogniser: FILE };
const SETTINGS = "PostProcess:\n  name: CTCLabelDecode\n  character_dict: [0, '~', ' ', 合]\n";

/** Like the hub, it sends large files on to another path. `plan` says how it treats each request for one. */
async function startHub(...plan: ("cut" | "stall" | "whole" | "wrong" | "refuse")[]) {
  const ranges: (string | undefined)[] = [];
  const server = createServer(({ url = "", headers }, response) => {
    if (url.endsWith(".yml")) return response.end(SETTINGS);
    if (url.includes("/resolve/")) return response.writeHead(302, { location: "/blob" }).end();
    ranges.push(headers.range);
    const how = plan.shift();
    if (how === "refuse") return response.writeHead(403).end();
    if (how === "wrong") return response.end(randomBytes(WEIGHTS.length));
    if (how === "cut") return response.end(WEIGHTS.subarray(0, HALF));
    if (how === "stall") return response.write(WEIGHTS.subarray(0, HALF));
    const from = how === "whole" ? 0 : Number(headers.range?.match(/\d+/)?.[0] ?? 0);
    response.writeHead(from > 0 ? 206 : 200).end(WEIGHTS.subarray(from));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  setVariable("HF_ENDPOINT", `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  return ranges;
}

const installedBytes = () => readFileSync(findLanguageModel("Qwen3.5-2B"));

beforeEach(() => setVariable("COUNTERFOIL_MODELS", scratchFolder()));

describe("a download", () => {
  it("installs PP-OCR with its alphabet as written, and reports progress over both files", async () => {
    await startHub();
    const progress: number[] = [];
    await installModel(OCR, { onProgress: (bytes) => progress.push(bytes) });
    expect(readFileSync(modelFiles("pp-ocr").alphabet, "utf8")).toBe("0\n~\n \n合");
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(2 * WEIGHTS.length);
  });

  it.each([[undefined], ["whole"]] as const)("goes on after a cut, with a server that answers %s", async (second) => {
    const ranges = await startHub("cut", ...(second ? [second] : []));
    await expect(installModel(LANGUAGE)).rejects.toMatchObject({ code: "download-failed" });
    expect(installedLanguageModels()).toEqual([]);
    await installModel(LANGUAGE);
    expect(ranges).toEqual([undefined, `bytes=${HALF}-`]);
    expect(installedBytes().equals(WEIGHTS)).toBe(true);
  });

  it("can be stopped and taken up again", async () => {
    const ranges = await startHub("stall");
    const stopper = new AbortController();
    const onProgress = (bytes: number) => bytes === HALF && stopper.abort();
    await expect(installModel(LANGUAGE, { onProgress, signal: stopper.signal })).rejects.toThrow();
    await installModel(LANGUAGE);
    expect([ranges[1], installedBytes().equals(WEIGHTS)]).toEqual([`bytes=${HALF}-`, true]);
  });

  it("is thrown away if its hash is wrong", async () => {
    const ranges = await startHub("wrong");
    await expect(installModel(LANGUAGE)).rejects.toMatchObject({ code: "download-damaged" });
    expect(installedLanguageModels()).toEqual([]);
    await installModel(LANGUAGE);
    expect(ranges).toEqual([undefined, undefined]);
  });
});

describe("adding from disk", () => {
  it("takes a GGUF under its own name or the catalogue's, and removes it again", async () => {
    const folder = scratchFolder({ "My Model.GGUF": GGUF_HEADER, "Qwen3.5-4B-Q4_K_M.gguf": GGUF_HEADER });
    await expect(addModels(folder)).rejects.toMatchObject({ code: "model-ambiguous" });
    await addModels(join(folder, "My Model.GGUF"));
    await addModels(join(folder, "Qwen3.5-4B-Q4_K_M.gguf"));
    expect(installedLanguageModels()).toEqual(["qwen3.5-4b", "my model"]);
    expect([await removeModel("My Model"), await removeModel("../language")]).toMatchObject([
      { isInstalled: true },
      undefined,
    ]);
    expect(listModels().flatMap(({ name, isInstalled }) => (isInstalled ? name : []))).toEqual(["qwen3.5-4b"]);
  });

  it("takes PP-OCR with the alphabet in its metadata or beside it", async () => {
    const graph = "\x3a\x01g";
    const metadata = "\x72\x10\x0a\x09character\x12\x03a\nb";
    for (const [files, alphabet] of [
      [{ "v6_det.onnx": graph, "v6_rec.onnx": graph + metadata }, "a\nb"],
      [{ "det.onnx": graph, "rec.onnx": graph, "rec.yml": SETTINGS }, "0\n~\n \n合"],
    ] as const) {
      expect(await addModels(scratchFolder(files))).toEqual(["pp-ocr"]);
      expect(readFileSync(modelFiles("pp-ocr").alphabet, "utf8")).toBe(alphabet);
    }
    await removeModel("pp-ocr");
    expect(isInstalled("pp-ocr")).toBe(false);
  });

  it.each([
    [{ "page.gguf": "<html>" }, "is not a GGUF file"],
    [{ "det.onnx": "\x3a\x7fcut" }, "is cut off"],
    [{ "det.onnx": "\x3a\x01g" }, "holds no PP-OCR recogniser"],
  ])("says what is wrong with %o", (files, cause) => expect(addModels(scratchFolder(files))).rejects.toThrow(cause));
});

it("`counterfoil models` exits with 2 for a wrong name, and 1 for a refused download", async () => {
  await startHub("refuse");
  const run = (...args: string[]) =>
    new Promise((resolve) =>
      execFile(process.execPath, [packagePath("bin", "counterfoil.js"), "models", ...args], (error, out, err) =>
        resolve(`${error?.code ?? 0} ${out}${err}`),
      ),
    );
  expect(await run("list")).toMatch(/^0 .*qwen3\.5-2b +no +1281 MB +2\.1 GB +Apache-2\.0/s);
  expect(await run("install", "qwen")).toMatch(/^2 .*There are: pp-ocr, /);
  expect(await run("install", "pp-ocr")).toMatch(/^1 .*refused the download \(HTTP 403\)/);
});
