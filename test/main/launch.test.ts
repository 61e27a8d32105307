// Scripts stand in for Electron's binary, at the place where its npm package is told to look.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { describe, expect, it, onTestFinished } from "vitest";
import { runWindow } from "../../src/main/launch.ts";
import { WINDOW_SHOWN } from "../../src/main/messages.ts";
import { packagePath } from "../../src/paths.ts";
import { scratchFolder, setVariable } from "../support/scratch.ts";

function fakeElectron(script?: string) {
  const folder = scratchFolder(script ? { electron: `#!/bin/sh\n${script}\n` } : {});
  setVariable("ELECTRON_OVERRIDE_DIST_PATH", folder);
  setVariable("DISPLAY", ":0");
  return folder;
}

describe("opening the window", () => {
  it("passes on its options and its own Node, and has no complaint when the user quits", async () => {
    const folder = fakeElectron(`echo "$COUNTERFOIL_NODE[$ELECTRON_RUN_AS_NODE] $*" > "$0.log"; echo ${WINDOW_SHOWN}`);
    setVariable("ELECTRON_RUN_AS_NODE", "1");
    expect(await runWindow(["--library", "books"])).toBeUndefined();
    const log = readFileSync(join(folder, "electron.log"), "utf8");
    expect(log).toContain(`${process.execPath}[] `);
    expect(log).toMatch(/ --library books\n$/);
  });

  it.each([
    ["echo '[1:FATAL:x.cc] No usable sandbox!' >&2; exit 5", "Electron stopped with exit code 5: No usable sandbox!"],
    ["exit 0", "Electron stopped with exit code 0"],
    [`echo ${WINDOW_SHOWN}; kill -KILL $$`, "Electron stopped with SIGKILL"],
    [undefined, "Electron could not be started"],
  ])("gives the reason when the binary does: %s", async (script, reason) => {
    fakeElectron(script);
    expect(await runWindow([])).toContain(reason);
  });

  it("ends a binary that hangs, even one that will not be asked", async () => {
    const folder = fakeElectron(`trap '' TERM; echo $$ > "$0.pid"; exec sleep 600`);
    expect(await runWindow([], 2000)).toBe("Electron showed no window within 2 seconds");
    expect(() => process.kill(Number(readFileSync(join(folder, "electron.pid"), "utf8")), 0)).toThrow("ESRCH");
  });
});

describe("npm start", () => {
  function npmStart(...args: string[]) {
    const child = spawn(process.execPath, [packagePath("dist", "main", "start.js"), ...args]);
    onTestFinished(() => void child.kill("SIGKILL"));
    const firstLine = async (stream: Readable) => (await once(createInterface(stream), "line"))[0];
    return { child, exit: once(child, "exit"), out: firstLine(child.stdout), complaint: firstLine(child.stderr) };
  }

  it("says in one line why there is no window, and serves the app on loopback", async () => {
    fakeElectron("exit 7");
    const { child, exit, out, complaint } = npmStart("--no-open", "--library", scratchFolder());
    expect(await complaint).toBe("No window (Electron stopped with exit code 7), so Counterfoil opens in the browser.");
    expect(await out).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=/);
    expect(await (await fetch(await out)).text()).toContain('<div id="root">');
    child.kill("SIGINT");
    expect(await exit).toEqual([0, null]);
  });

  it("fails a self-test that has no window, and opens no browser", async () => {
    fakeElectron("exit 7");
    expect(await npmStart("--self-test").exit).toEqual([1, null]);
  });
});
