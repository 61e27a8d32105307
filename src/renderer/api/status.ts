// One long poll tells the page of every change: its own, the queue's, and those of the command line.
import { create } from "zustand";
import type { Status } from "../../server/status.ts";
import { setRegion } from "../i18n/format.ts";
import { api, call, queries, refresh } from "./client.ts";

/** While hundreds of files are read, the screen is loaded again no more often than this. */
const CALM_MS = 400;
const RETRY_MS = 1000;

export const useStatus = create<{ status?: Status; error?: unknown }>(() => ({}));

/** For screens that are shown only while a library is open. */
export function useOpenLibrary<Part>(select: (open: NonNullable<Status["open"]>) => Part): Part | undefined {
  return useStatus(({ status }) => (status?.open ? select(status.open) : undefined));
}

/** Changes when another library is opened, and when this one is locked or unlocked. */
export const identityOf = (status?: Status) => `${status?.library?.id} ${Boolean(status?.open)}`;

let waiting = new AbortController();

/** Cuts the wait short, when the page knows that there is a change to be seen. */
export const lookNow = () => waiting.abort();

function pause(milliseconds: number): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, waiting.signal.aborted ? 0 : milliseconds);
    waiting.signal.addEventListener("abort", resolve);
  });
}

function take(status: Status): void {
  const { status: known, error } = useStatus.getState();
  const isSameLibrary = identityOf(status) === identityOf(known);
  // Nothing of one client's books may show in another's, or stay in memory behind the lock screen.
  if (!isSameLibrary) queries.clear();
  setRegion(status.open?.business.country);
  useStatus.setState({ status, error: undefined });
  if (isSameLibrary && (error || status.revision !== known?.revision)) void refresh();
}

export async function followStatus(): Promise<never> {
  for (;;) {
    const { status: known, error } = useStatus.getState();
    const after = error || waiting.signal.aborted ? undefined : known?.revision;
    waiting = new AbortController();
    try {
      // Only a wait is cut short, so that a run of quick changes cannot keep every answer from arriving.
      const init = { signal: after ? waiting.signal : undefined };
      const status = await call(api.status.$get({ query: { after } }, { init }));
      take(status);
      if (status.open?.queue.remaining) await pause(CALM_MS);
    } catch (failure) {
      if (waiting.signal.aborted) continue;
      useStatus.setState({ error: failure });
      await pause(RETRY_MS);
    }
  }
}

/** State that outlives a screen, and must not pass from one library to the next. */
export function libraryStore<State>(initial: State) {
  const store = create<State>(() => initial);
  useStatus.subscribe((now, before) => {
    if (identityOf(now.status) !== identityOf(before.status)) store.setState(initial, true);
  });
  return store;
}
