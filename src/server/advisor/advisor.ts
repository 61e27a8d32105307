// Works through the unconfirmed documents with the language model, whenever the reader has nothing to do.
import { setTimeout as sleep } from "node:timers/promises";
import { type FailureData, failureData } from "../../domain/failure.ts";
import { perLibrary, revisionOf } from "../../library/library.ts";
import { claimUnseen, noSuggestions, storeSuggestions } from "../../library/suggestions.ts";
import { languageModelPath } from "../../models/language.ts";
import { LanguageModel } from "../../reader/llm/model.ts";
import type { Session } from "../core.ts";
import { readAdvisorSettings } from "./settings.ts";

const LOOK_EVERY_MS = 2000;
/** These are the document's own, and must not hold up the next. Any other would come again. */
const DOCUMENT_FAULTS = ["tooLarge", "timedOut", "workerDied", "notFound", "internal"];

export const advisorOf = perLibrary(() => ({
  problem: null as FailureData | null,
  /** Unloads the model, and starts afresh with the settings and files as they now are. */
  restart: () => {},
}));

async function work({ library, queue, reader }: Session, signal: AbortSignal): Promise<void> {
  let loaded: { name: string; model: LanguageModel } | undefined;
  let idleAt: string | undefined;
  signal.addEventListener("abort", () => loaded?.model.close());
  while (!signal.aborted) {
    const settings = readAdvisorSettings();
    const { model: name, doubtfulFields, ownFields, categories, pairs } = settings;
    const hasWork = name && (doubtfulFields || ownFields || categories || pairs) && revisionOf(library) !== idleAt;
    const id = hasWork && queue.progress().remaining === 0 && claimUnseen(library);
    if (!id) {
      if (hasWork) idleAt = revisionOf(library);
      await sleep(LOOK_EVERY_MS, undefined, { signal, ref: false });
      continue;
    }
    const { advise } = await import("./advise.ts");
    signal.throwIfAborted();
    if (loaded?.name !== name) {
      loaded?.model.close();
      loaded = { name, model: new LanguageModel(languageModelPath(name), { isBackground: true }) };
    }
    await advise({ library, reader, model: loaded.model, settings, signal }, id).catch((error) => {
      if (signal.aborted || !DOCUMENT_FAULTS.includes(failureData(error).code)) throw error;
      advisorOf(library).problem = failureData(error);
      storeSuggestions(library, id, noSuggestions());
    });
    // A document with nothing to ask about takes no turn of the event loop, and requests must get theirs.
    await sleep(0);
  }
}

export function startAdvisor(session: Session): () => void {
  const state = advisorOf(session.library);
  let running = new AbortController();
  state.restart = () => {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    state.problem = null;
    work(session, signal).catch((error) => {
      if (!signal.aborted) state.problem = failureData(error);
    });
  };
  state.restart();
  return () => {
    state.restart = () => {};
    running.abort();
  };
}
