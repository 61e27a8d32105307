// `--self-test`: with the window open, reads the samples by the same road as a user's click.
import { setTimeout as sleep } from "node:timers/promises";
import type { WebContents } from "electron";

/** The first start on a build machine, under its virus scanner, takes a fraction of this. */
const PATIENCE_MS = 180_000;
const LOOK_EVERY_MS = 250;

/** Resolves with a line for the log, and rejects with what went wrong. */
export async function selfTest(page: WebContents): Promise<string> {
  const ask = (method: string, path: string) =>
    page.executeJavaScript(`fetch("/api/${path}", { method: "${method}" }).then((answer) => answer.json())`);
  const deadline = Date.now() + PATIENCE_MS;
  const until = async (what: string, isSo: () => Promise<boolean>) => {
    while (!(await isSo())) {
      if (Date.now() > deadline) throw new Error(`The self-test gave up waiting for ${what}.`);
      await sleep(LOOK_EVERY_MS);
    }
  };

  await until("the page to draw", () => page.executeJavaScript(`!!document.querySelector("#root > *")`));
  await ask("POST", "samples");
  await until("the samples to be read", async () => (await ask("GET", "status")).open?.queue.remaining === 0);
  const { counts } = (await ask("GET", "status")).open;
  if (!(counts.all > 0)) throw new Error("The self-test could not read the samples.");
  return `Self-test passed: the window opened, and ${counts.all} sample documents were read.`;
}
