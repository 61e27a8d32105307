// A reader worker: a child process that does one task at a time, and holds the only copies of the native libraries.
import { failureData } from "../../domain/failure.ts";
import { isInstalled, MODEL_NAMES } from "../../models/installed.ts";
import { type OpenFile, openFile } from "../intake/file.ts";
import type { Ocr } from "../ocr/ocr.ts";
import type { Reply, Request, Slot } from "./messages.ts";
import { type Context, TASKS } from "./tasks.ts";

const files = new Map<Slot, OpenFile>();
let engine: { ocr: Ocr; setup: string } | undefined;

async function fileFor({ file: wanted }: Request): Promise<OpenFile | undefined> {
  if (wanted && "source" in wanted) {
    files.get(wanted.slot)?.close();
    files.delete(wanted.slot);
    files.set(wanted.slot, await openFile(wanted.source, wanted.password));
  }
  return wanted && files.get(wanted.slot);
}

async function ocrFor({ engine: name, threads }: Request): Promise<Ocr> {
  // A model that is installed while the app runs is used from the next page on.
  const setup = [threads, ...MODEL_NAMES.map(isInstalled)].join();
  if (engine?.setup === setup) return engine.ocr;
  await engine?.ocr.close();
  engine = undefined;
  const { openOcr } = await import("../ocr/ocr.ts");
  engine = { ocr: await openOcr({ engine: name, threads }), setup };
  return engine.ocr;
}

async function perform(request: Request): Promise<Reply> {
  try {
    const file = await fileFor(request);
    const task = TASKS[request.name] as (input: unknown, context: Context) => Promise<unknown>;
    return { output: await task(request.input, { file: file as OpenFile, ocr: () => ocrFor(request) }) };
  } catch (error) {
    return { failure: failureData(error) };
  }
}

// The parent may have gone while the task ran, and then there is nobody to tell.
process.on("message", async (request: Request) => process.send?.(await perform(request), undefined, {}, () => {}));
process.on("disconnect", () => process.exit());
