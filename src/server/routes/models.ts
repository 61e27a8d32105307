import { join } from "node:path";
import { z } from "zod";
import { Failure, type FailureData, failureData } from "../../domain/failure.ts";
import { notFound } from "../../library/errors.ts";
import { countUnseen, forgetSuggestions } from "../../library/suggestions.ts";
import { advisorOf } from "../advisor/advisor.ts";
import { advisorSettingsSchema, readAdvisorSettings, writeAdvisorSettings } from "../advisor/settings.ts";
import { router, valid } from "../context.ts";

interface Download {
  bytes: number;
  isRunning: boolean;
  problem: FailureData | null;
}

/** They belong to the computer, and go on when the library is locked or switched. */
const downloads = new Map<string, { state: Download; stop(): Promise<void> }>();

const store = () => import("../../models/store.ts");
const named = valid("json", z.object({ name: z.string().max(300) }));

export const modelRoutes = router()
  .get("/models", async (c) => {
    const { library } = c.var;
    const advisor = {
      settings: readAdvisorSettings(),
      waiting: countUnseen(library),
      problem: advisorOf(library).problem,
    };
    const models = (await store()).listModels();
    return c.json({
      advisor,
      models: models.map((model) => ({ ...model, download: downloads.get(model.name)?.state ?? null })),
    });
  })
  .put("/models/settings", valid("json", advisorSettingsSchema), (c) => {
    writeAdvisorSettings(c.req.valid("json"));
    advisorOf(c.var.library).restart();
    forgetSuggestions(c.var.library);
    return c.json(readAdvisorSettings());
  })
  .post("/models/install", named, async (c) => {
    const { catalogueEntry, installModel } = await store();
    const entry = catalogueEntry(c.req.valid("json").name);
    if (!entry) throw notFound("model");
    if (downloads.get(entry.name)?.state.isRunning) return c.json(null);
    const state: Download = { bytes: 0, isRunning: true, problem: null };
    const [stopper, { core }] = [new AbortController(), c.var];
    const abort = () => stopper.abort();
    core.closed.addEventListener("abort", abort);
    const ended = installModel(entry, {
      signal: stopper.signal,
      onProgress: (bytes) => Object.assign(state, { bytes }),
    })
      .then(
        () => {
          downloads.delete(entry.name);
          if (core.session) advisorOf(core.session.library).restart();
        },
        (error) =>
          void Object.assign(state, { isRunning: false, problem: stopper.signal.aborted ? null : failureData(error) }),
      )
      .finally(() => core.closed.removeEventListener("abort", abort));
    const stop = () => {
      abort();
      return ended;
    };
    downloads.set(entry.name, { state, stop });
    return c.json(null);
  })
  .post("/models/pause", named, async (c) => {
    await downloads.get(c.req.valid("json").name)?.stop();
    return c.json(null);
  })
  .post("/models/remove", named, async (c) => {
    const { name } = c.req.valid("json");
    await downloads.get(name)?.stop();
    downloads.delete(name);
    // Windows cannot delete a model that is loaded, so the worker goes first as well as after.
    advisorOf(c.var.library).restart();
    if (!(await (await store()).removeModel(name))) throw notFound("model");
    advisorOf(c.var.library).restart();
    return c.json(null);
  })
  // Where the folder holds several language models, their names come back, and one of them is asked for as `file`.
  .post("/models/add", valid("json", z.object({ folderId: z.string(), file: z.string().optional() })), async (c) => {
    const { folderId, file } = c.req.valid("json");
    const [{ addModels, ggufFilesIn }, folder] = [await store(), c.var.core.folders.pathOf(folderId)];
    const choices = await ggufFilesIn(folder);
    if (file === undefined && choices.length > 1) return c.json({ choices });
    if (file !== undefined && !choices.includes(file)) throw new Failure("notFound", "That file is no longer there.");
    await addModels(join(folder, file ?? ""));
    advisorOf(c.var.library).restart();
    return c.json({ choices: [] as string[] });
  });
