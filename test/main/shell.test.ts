// The real entry of Electron's main process, on a stand-in for Electron, with the real core behind it.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { COMMANDS } from "../../src/domain/commands.ts";
import { packagePath } from "../../src/paths.ts";
import { findProgram } from "../support/programs.ts";
import { scratchFolder, setVariable } from "../support/scratch.ts";
import { standInElectron } from "./electron.ts";

const soon = <Value>(look: () => Value) => expect.poll(look, { timeout: 100_000 });

function processes() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" }).trim().split("\n");
  const all = rows.map((row) => row.trim().split(/\s+/));
  return all.flatMap(([pid, parent, state, ...args]) =>
    state!.startsWith("Z") ? [] : { pid: Number(pid), parent: Number(parent), args },
  );
}
const cores = () => processes().filter(({ parent, args }) => parent === process.pid && args.includes("--socket"));

async function start({ args = [] as string[], node = process.execPath, ...options } = {}) {
  const [home, temporary] = [scratchFolder(), scratchFolder()];
  for (const name of ["HOME", "XDG_DATA_HOME"]) setVariable(name, home);
  setVariable("TMPDIR", temporary);
  setVariable("COUNTERFOIL_NODE", node);
  const standIn = standInElectron(options);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const errors = vi.spyOn(console, "error").mockImplementation(() => {});
  const { argv } = process;
  onTestFinished(async () => {
    standIn.app.quit();
    await soon(() => standIn.seen.exitCode).toBeDefined();
    vi.restoreAllMocks();
  });
  process.argv = ["electron", "--no-sandbox", ".", ...args];
  vi.resetModules();
  vi.doMock("electron", () => ({ default: standIn.electron }));
  await import("../../src/main/entry.ts");
  process.argv = argv;
  const json = async (path: string, init?: RequestInit) => (await standIn.fetchInPage(path, init)).json();
  const shown = () => soon(() => standIn.seen.windows[0]?.isShown).toBe(true);
  return { ...standIn, json, shown, temporary, home, said: () => [...log.mock.calls, ...errors.mock.calls].join("\n") };
}

describe.skipIf(!findProgram("ps"))("the desktop shell", () => {
  it("serves the page and the API through app://, outlives a crash of the core, and leaves nothing behind", async () => {
    const { app, seen, json, fetchInPage, shown, temporary } = await start();
    await shown();
    const page = await fetchInPage("/");
    expect(page.headers.get("content-security-policy")).toContain("default-src 'none'");
    expect(await page.text()).toContain('<div id="root">');

    const receipt = readFileSync(packagePath("assets", "samples", "receipt.jpg"));
    const { id } = await json("/api/files?name=%ED%95%A9.jpg", { method: "POST", body: receipt });
    await soon(async () => (await json(`/api/files/${id}`)).state).toBe("read");

    const [first] = cores();
    const workers = processes().filter(({ parent }) => parent === first!.pid);
    expect(workers).not.toEqual([]);
    process.kill(first!.pid, "SIGKILL");
    await soon(async () => (await json(`/api/files/${id}`)).name).toBe("합.jpg");
    const original = await (await fetchInPage(`/api/files/${id}/original`)).arrayBuffer();
    expect(receipt.equals(Buffer.from(original))).toBe(true);
    expect((await fetchInPage("/api/pages/1/image")).status).toBe(200);

    const [second] = cores();
    const started = [...workers, second!, ...processes().filter(({ parent }) => parent === second!.pid)].map(
      ({ pid }) => pid,
    );
    app.emit("window-all-closed");
    await soon(() => seen.exitCode).toBe(0);
    await soon(() => processes().filter(({ pid }) => started.includes(pid))).toEqual([]);
    expect(readdirSync(temporary)).toEqual([]);
  });

  it("holds to Electron's security checklist, and lets nothing reach the network", async () => {
    const { seen, page, fetchInPage, shown } = await start();
    await shown();
    const { webPreferences } = seen.windows[0]!.options;
    expect(webPreferences).toMatchObject({ contextIsolation: true, sandbox: true, nodeIntegration: false });
    expect(webPreferences).not.toHaveProperty("preload");
    expect(webPreferences!.partition).not.toMatch(/^persist:/);
    expect(seen.switches["host-resolver-rules"]).toBe("MAP * ~NOTFOUND");

    const outside = [
      "https://example.invalid/",
      "file:///notes.txt",
      "app://counterfoil.example/",
      "app://counterfoil@other/",
    ];
    const isCancelled = (url: string) =>
      new Promise((done) => (seen.filter as any)({ url }, ({ cancel }: any) => done(cancel)));
    expect(await Promise.all([...outside, "app://counterfoil/api"].map(isCancelled))).toEqual([
      true,
      true,
      true,
      true,
      false,
    ]);
    const preventDefault = vi.fn();
    for (const url of [...outside, "app://counterfoil/#/inbox"])
      page.emit("will-frame-navigate", { url, preventDefault });
    expect(preventDefault).toHaveBeenCalledTimes(outside.length);
    expect(seen.open!({} as any)).toEqual({ action: "deny" });
    expect((await fetchInPage("/api/status", {}, "null")).status).toBe(403);

    const ask = (permission: any, mediaTypes?: string[], requestingUrl = "app://counterfoil/") =>
      new Promise((done) => seen.permit!(page, permission, done, { requestingUrl, mediaTypes } as any));
    const answers = [
      ask("media", ["video"]),
      ask("media", ["video", "audio"]),
      ask("geolocation"),
      ask("media", ["video"], outside[0]),
    ];
    expect(await Promise.all(answers)).toEqual([true, false, false, false]);
  });

  it("has every command in its menus, in the page's language, and comes forward when started again", async () => {
    const { app, seen, shown } = await start();
    await shown();
    await soon(() => seen.menu[0]?.label).toBe("Datei");
    for (const entry of seen.menu.flatMap(({ submenu }) => submenu as any[])) entry.click?.();
    await soon(() => seen.commands.toSorted()).toEqual(COMMANDS.toSorted());
    app.emit("second-instance");
    expect(seen.windows).toMatchObject([{ focuses: 1 }]);
  });

  it("starts no core as a second instance", async () => {
    const { seen, said } = await start({ isFirstInstance: false });
    expect([seen.exitCode, seen.windows, cores(), said()]).toEqual([0, [], [], "Counterfoil is open."]);
  });

  it.each([
    ["exit 3", "keeps stopping (exit code 3)"],
    ["echo 'counterfoil: The disk is full.' >&2; exit 1", "The disk is full."],
  ])("gives up, with the reason, on a core that does: %s", async (script, reason) => {
    const { seen, said } = await start({ node: join(scratchFolder({ node: `#!/bin/sh\n${script}` }), "node") });
    await soon(() => seen.exitCode).toBe(1);
    expect(said()).toContain(reason);
    expect(seen.windows.some(({ isShown }) => isShown)).toBe(false);
  });

  it("passes its self-test without touching the user's library", async () => {
    const { seen, said, home, temporary } = await start({ args: ["--self-test"] });
    await soon(() => seen.exitCode).toBe(0);
    expect(said()).toMatch(/Self-test passed: the window opened, and 3 sample documents were read/);
    expect([...readdirSync(home), ...readdirSync(temporary)]).toEqual([]);
  });
});
