// The language model's worker: a child process that holds one model and does one request at a time.

import { failureData } from "../../domain/failure.ts";
import { giveWay } from "../../give-way.ts";
import { checkModelFile, Engine, loadRuntime } from "./engine.ts";
import type { Reply, Request } from "./messages.ts";

let engine: Engine | undefined;

async function perform(request: Request): Promise<Reply> {
  try {
    if ("prompt" in request) return { output: await (engine as Engine).complete(request.prompt) };
    const { path, useGpu } = request.load;
    if (path) await checkModelFile(path);
    const runtime = await loadRuntime(useGpu);
    if (path) engine = await Engine.open(runtime, path);
    return { output: runtime.processor };
  } catch (error) {
    return { failure: failureData(error) };
  }
}

// A second opinion must never slow the window or the reader.
if (process.argv.includes("--background")) giveWay();
process.on("message", async (request: Request) => process.send?.(await perform(request), undefined, {}, () => {}));
// An ordinary exit would wait for llama.cpp's threads to finish their batch.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
