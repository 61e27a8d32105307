// Progress on standard error: a bar on a terminal, an occasional line in a log.
import type { SingleBar } from "cli-progress";

export interface Progress {
  update(done: number, total?: number): void;
  /** Runs `write` with the bar out of the way, so that what it prints, or asks, is not drawn over. */
  aside<T>(write: () => T | Promise<T>): Promise<T>;
  stop(): void;
}

/** Often enough to show that a long job is alive, and never for a short one. */
const LOG_INTERVAL_MS = 10_000;

/** `unit` follows the count: "Reading 3/78 files", "Downloading 12/31 MB". */
export async function startProgress(label: string, total: number, unit: string): Promise<Progress> {
  if (!process.stderr.isTTY) return loggedProgress(label, total, unit);
  const { SingleBar } = await import("cli-progress");
  const format = `${label} {bar} {value}/{total} ${unit}, {duration_formatted}`;
  const look = { barsize: 24, barCompleteChar: "█", barIncompleteChar: "░" };
  return barProgress(new SingleBar({ format, ...look, clearOnComplete: true, linewrap: true }), total);
}

function barProgress(bar: SingleBar, total: number): Progress {
  const startTime = Date.now();
  const state = { done: 0, total };
  const show = () => {
    bar.start(state.total, state.done);
    Object.assign(bar, { startTime });
  };
  show();
  return {
    update(done, newTotal = state.total) {
      Object.assign(state, { done, total: newTotal });
      bar.setTotal(newTotal);
      bar.update(done);
    },
    async aside(write) {
      bar.stop();
      const result = await write();
      show();
      return result;
    },
    stop: () => bar.stop(),
  };
}

function loggedProgress(label: string, total: number, unit: string): Progress {
  let loggedAt = Date.now();
  return {
    update(done, newTotal = total) {
      if (Date.now() - loggedAt < LOG_INTERVAL_MS) return;
      loggedAt = Date.now();
      console.error(`${label} ${done}/${newTotal} ${unit}`);
    },
    aside: async (write) => write(),
    stop() {},
  };
}
