// The only module that loads Electron. All others are handed it, so that they run under Node in the tests.
import electron from "electron";
import { startShell } from "./shell.ts";

startShell(electron);
