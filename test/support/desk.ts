// The built page in Chromium, on a real core with a library of its own. `npm run build` must have run.
import { createRequire } from "node:module";
import { join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, test as anyTest, expect, onTestFinished } from "vitest";
import type { Business } from "../../src/domain/document.ts";
import type { Reader } from "../../src/reader/types.ts";
import { Core } from "../../src/server/core.ts";
import { listenForBrowser } from "../../src/server/listen.ts";
import { tempFolder } from "./library.ts";
import { findProgram } from "./programs.ts";
import { setVariable } from "./scratch.ts";
import { type Slip, slipFile, slipReader } from "./slips.ts";

const CHROMIUM = findProgram("chromium");
const PATIENCE_MS = 30_000;

/** `test`, skipped where Chromium is not installed. */
export const chromiumTest = anyTest.skipIf(!CHROMIUM);

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

interface DeskOptions extends BrowserContextOptions {
  /** Read before the page opens. Their documents' ids count from 1. */
  slips?: Slip[];
  reader?: () => Reader;
  /** Null leaves the first-run questions to be asked. */
  business?: Business | null;
  /** The screen to start on, such as "/review/1". */
  at?: string;
}

export async function openDesk({
  slips = [],
  reader = slipReader,
  business = {},
  at = "/",
  ...options
}: DeskOptions = {}) {
  const home = tempFolder();
  for (const name of ["HOME", "XDG_DATA_HOME", "LOCALAPPDATA"]) setVariable(name, home);
  browser ??= chromium.launch({
    executablePath: CHROMIUM,
    env: { ...process.env, HOME: undefined, XDG_DATA_HOME: undefined },
    args: ["--use-fake-device-for-media-stream", "--disable-gpu"],
  });
  const context = await (await browser).newContext({
    viewport: { width: 1280, height: 720 },
    locale: "en-US",
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));

  async function start() {
    const core = new Core(join(home, "library"), reader);
    await core.open();
    const listener = await listenForBrowser(core);
    await context.request.get(listener.url);
    return { core, listener, origin: new URL(listener.url).origin };
  }
  let running = await start();

  const desk = {
    page,
    home,
    get library() {
      return running.core.session!.library;
    },
    /** Calls the API as the page would, and gives the JSON. */
    async api(method: string, path: string, data?: unknown): Promise<any> {
      const response = await context.request.fetch(`${running.origin}/api${path}`, {
        method,
        data,
        headers: { Origin: running.origin },
      });
      expect(response.ok(), await response.text()).toBe(true);
      return response.json();
    },
    document: (id: number) => desk.api("GET", `/documents/${id}`),
    /** Adds files, and waits until they have been read. */
    async add(files: { name: string; buffer: Buffer }[]) {
      for (const { name, buffer } of files) await desk.api("POST", `/files?name=${encodeURIComponent(name)}`, buffer);
      await eventually(() => running.core.session!.queue.progress().remaining, 10 * PATIENCE_MS).toBe(0);
    },
    go: (path: string) => page.goto(`${running.origin}/#${path}`),
    stop: () => running.listener.close(),
    async restart(path = "/") {
      await desk.stop();
      running = await start();
      await desk.go(path);
    },
    /** Presses keys in turn, in Playwright's notation. */
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    button: (name: string | RegExp, within: Page | Locator = page) => within.getByRole("button", { name, exact: true }),
    box: (name: string, within: Page | Locator = page) => within.getByRole("textbox", { name, exact: true }),
    select: (name: string, within: Page | Locator = page) => within.getByRole("combobox", { name, exact: true }),
    dialog: page.locator(".dialog").last(),
    /** Waits until this text is on screen. */
    sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
  };
  onTestFinished(async () => {
    await context.close();
    await desk.stop();
    expect(faults).toEqual([]);
  });
  if (business) await desk.api("PUT", "/business", business);
  await desk.add(slips.map((slip) => slipFile(slip)));
  await desk.go(at);
  return desk;
}

export type Desk = Awaited<ReturnType<typeof openDesk>>;

export function eventually<Value>(read: () => Value, timeout = PATIENCE_MS) {
  return expect.poll(read, { timeout });
}

/** Fails on any serious or critical finding of axe in what is on screen. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(createRequire(import.meta.url)("axe-core").source);
  const { violations } = await page.evaluate(() => (window as any).axe.run({ resultTypes: ["violations"] }));
  const findings = violations
    .filter(({ impact }: any) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }: any) => nodes.map((node: any) => `${id}: ${node.html} ${node.failureSummary}`));
  expect(findings).toEqual([]);
}
