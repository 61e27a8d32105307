// Scripts stand in for Electron's binary, at the place where its npm package is told to look.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runWindow } from "../../src/main/launch.ts";
import { WINDOW_SHOWN } from "../../src/main/messages.ts";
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
