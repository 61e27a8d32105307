// Electron's main process: a window, and the core behind it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type * as ElectronApi from "electron";
import { failureData } from "../domain/failure.ts";
import { packagePath } from "../paths.ts";
import { CoreProcess } from "./core-process.ts";
import { APP_ORIGIN, NODE_VARIABLE, WINDOW_SHOWN } from "./messages.ts";
import { forward } from "./proxy.ts";
import { APP_SCHEME, PARTITION, secureApp, secureSession } from "./security.ts";
import { selfTest } from "./self-test.ts";
import { createWindow } from "./window.ts";

export type Electron = Pick<
  typeof ElectronApi,
  "app" | "BrowserWindow" | "dialog" | "Menu" | "protocol" | "screen" | "session" | "systemPreferences"
>;

export function startShell(electron: Electron): void {
  const { app, dialog, protocol, session, systemPreferences } = electron;
  const { library, isSelfTest } = readArguments();
  // A self-test touches neither the user's library nor an instance that is running.
  const scratch = isSelfTest ? mkdtempSync(join(tmpdir(), "counterfoil-self-test-")) : undefined;
  if (!isSelfTest && !app.requestSingleInstanceLock()) {
    console.log(WINDOW_SHOWN);
    app.exit(0);
    return;
  }
  protocol.registerSchemesAsPrivileged([APP_SCHEME]);
  secureApp(app);

  let isLeaving = false;
  const leave = async (exitCode: number) => {
    if (isLeaving) return;
    isLeaving = true;
    await core.stop();
    if (scratch) rmSync(scratch, { recursive: true, force: true });
    app.exit(exitCode);
  };
  const fail = (reason: string) => {
    if (isLeaving) return;
    console.error(reason);
    // In a checkout the launcher is listening, and opens the browser instead.
    if (app.isPackaged && !isSelfTest) dialog.showErrorBox("Counterfoil cannot go on", reason);
    leave(1);
  };
  // Started before Chromium is ready, so that the two get ready side by side.
  const core = new CoreProcess({ ...coreFiles(app.isPackaged), library: scratch ?? library, onLost: fail });

  app.on("window-all-closed", () => app.quit());
  app.on("will-quit", (event) => {
    event.preventDefault();
    leave(0);
  });

  const open = async () => {
    const askForCamera = async () => process.platform !== "darwin" || systemPreferences.askForMediaAccess("camera");
    const own = session.fromPartition(PARTITION, { cache: false });
    for (const each of [session.defaultSession, own]) secureSession(each, askForCamera);
    own.protocol.handle(APP_SCHEME.scheme, (request) => forward(request, core));
    const window = createWindow(electron);
    app.on("second-instance", () => {
      if (window.isDestroyed()) return;
      if (window.isMinimized()) window.restore();
      window.focus();
    });
    await core.address();
    await window.loadURL(`${APP_ORIGIN}/`);
    window.show();
    console.log(WINDOW_SHOWN);
    if (!isSelfTest) return;
    console.log(await selfTest(window.webContents));
    await leave(0);
  };
  // Not awaited: Electron becomes ready only after an ES module entry has finished.
  app
    .whenReady()
    .then(open)
    .catch((error) => fail(failureData(error).message));
}

function readArguments() {
  const options = { library: { type: "string" }, "self-test": { type: "boolean" } } as const;
  // Chromium's own switches come the same way.
  const { values } = parseArgs({ args: process.argv.slice(1), options, strict: false });
  const library = typeof values.library === "string" ? resolve(values.library) : undefined;
  return { library, isSelfTest: values["self-test"] === true };
}

function coreFiles(isPackaged: boolean): { node: string; script: string } {
  const script = join("bin", "counterfoil.js");
  if (!isPackaged) return { node: process.env[NODE_VARIABLE] ?? "node", script: packagePath(script) };
  const core = join(process.resourcesPath, "core");
  return { node: join(core, process.platform === "win32" ? "node.exe" : "node"), script: join(core, script) };
}
