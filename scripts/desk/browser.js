// The served app in Chromium, for the scripts beside this one. They need `npm run build` to have run.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { serve } from "../../dist/bench/library/served.js";
import { openLibrary } from "../../dist/library/library.js";
import { writeSetting } from "../../dist/library/settings.js";
import { packagePath } from "../../dist/paths.js";

export function counterfoil(...args) {
  execFileSync(process.execPath, [packagePath("bin", "counterfoil.js"), ...args], { stdio: "ignore" });
}

/** Answers the first-run questions, making the library if need be. */
export function setUp(folder, business) {
  const library = openLibrary(folder);
  for (const [key, value] of Object.entries(business)) writeSetting(library, `business.${key}`, value);
  writeSetting(library, "isSetUp", "true");
  library.close();
}

/** Runs `work` with the page opening on the library. `startedAt` is when the core's process was started. */
export async function atDesk(folder, options, work) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  let served;
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en-US", ...options });
    // The user's own language, theme and list of libraries play no part.
    process.env.XDG_DATA_HOME = `${folder}-preferences`;
    const startedAt = performance.now();
    served = await serve(folder);
    await page.goto(served.address, { waitUntil: "commit" });
    const go = (path) => page.evaluate((hash) => location.assign(`#${hash}`), path);
    return await work({ page, served, go, startedAt });
  } finally {
    await browser.close();
    await served?.stop();
  }
}
