// Opens the Electron window from plain Node, and finds out why if it does not open.
import { execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { packagePath } from "../paths.ts";
import { NODE_VARIABLE, WINDOW_SHOWN } from "./messages.ts";

/** The first start fetches Electron's binary, of about 120 MB. */
const FETCH_WAIT_MS = 300_000;
const FETCH_NOTICE_MS = 5000;
/** A cold start on a slow disk, under a virus scanner, takes a third of this. */
const WINDOW_WAIT_MS = 30_000;
const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Resolves when the window has been closed, with the reason if it failed. */
export async function runWindow(args: string[], waitMs = WINDOW_WAIT_MS): Promise<string | undefined> {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    return "there is no display";
  }
  const binary = await findElectron();
  return binary ? runElectron(binary, args, waitMs) : "Electron is not installed and could not be downloaded";
}

/** In a process of its own, since loading the package blocks while it downloads, and prints a stack if that fails. */
async function findElectron(): Promise<string | undefined> {
  const notice = setTimeout(() => console.error("Fetching Electron, for the first start only…"), FETCH_NOTICE_MS);
  try {
    const options = { cwd: packagePath(), timeout: FETCH_WAIT_MS };
    const { stdout } = await promisify(execFile)(process.execPath, ["-p", "require('electron')"], options);
    return stdout.trim().split("\n").at(-1);
  } catch {
    return undefined;
  } finally {
    clearTimeout(notice);
  }
}

function runElectron(binary: string, args: string[], waitMs: number): Promise<string | undefined> {
  // Editors built on Electron set this in their terminals, and it would make the binary act as Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  // Chromium refuses to run its sandbox as root.
  const switches = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const child = spawn(binary, [...switches, packagePath(), ...args], {
    env: { ...env, [NODE_VARIABLE]: process.execPath },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const state = { isShown: false, isLate: false, isInterrupted: false, lastWords: "" };
  const timer = setTimeout(() => {
    state.isLate = true;
    child.kill("SIGKILL");
  }, waitMs);
  const interrupt = () => {
    state.isInterrupted = true;
    child.kill();
  };
  for (const signal of INTERRUPTS) process.on(signal, interrupt);
  createInterface(child.stdout).on("line", (line) => {
    if (line === WINDOW_SHOWN) {
      state.isShown = true;
      clearTimeout(timer);
    }
    if (state.isShown) console.log(line);
  });
  createInterface(child.stderr).on("line", (line) => {
    if (state.isShown) console.error(line);
    else state.lastWords = line.replace(/^\[.*?\]/, "").trim() || state.lastWords;
  });

  return new Promise((resolve) => {
    const finish = (failure?: string) => {
      clearTimeout(timer);
      for (const signal of INTERRUPTS) process.off(signal, interrupt);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve(state.isInterrupted ? undefined : failure);
    };
    const explain = (code: number | null, signal: string | null) => {
      if (state.isLate) return `Electron showed no window within ${Math.round(waitMs / 1000)} seconds`;
      if (state.isShown && code === 0) return undefined;
      return `Electron stopped with ${signal ?? `exit code ${code}`}${state.lastWords && `: ${state.lastWords}`}`;
    };
    child.on("error", (error) => finish(`Electron could not be started: ${error.message}`));
    child.on("exit", (code, signal) => {
      // Its last words may still be in the pipes, which a helper that it left behind can hold open for good.
      const patience = setTimeout(() => finish(explain(code, signal)), 1000);
      child.once("close", () => {
        clearTimeout(patience);
        finish(explain(code, signal));
      });
    });
  });
}
