// `npm start`: the window, or else the same app in the browser. Options are those of `counterfoil serve`.
import { pathToFileURL } from "node:url";
import { packagePath } from "../paths.ts";
import { runWindow } from "./launch.ts";

const args = process.argv.slice(2);
const failure = await runWindow(args);

if (failure && args.includes("--self-test")) {
  console.error(`The self-test failed (${failure}).`);
  process.exitCode = 1;
} else if (failure) {
  console.error(`No window (${failure}), so Counterfoil opens in the browser.`);
  process.argv.splice(2, 0, "serve");
  await import(pathToFileURL(packagePath("bin", "counterfoil.js")).href);
}
