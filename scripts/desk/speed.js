// How quick the desk is in a real page, drawing included. `counterfoil bench library` times the core alone.
//   node scripts/desk/speed.js [--documents 50000] [--import 600] [--keep DIR]
import { createHash, randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { inScratchFolder } from "../../dist/bench/library/scratch.js";
import { stock } from "../../dist/bench/library/stock.js";
import { quantile } from "../../dist/domain/statistics.js";
import { openLibrary } from "../../dist/library/library.js";
import { storeOriginal } from "../../dist/library/originals.js";
import { packagePath } from "../../dist/paths.js";
import { atDesk, setUp } from "./browser.js";

const { values: flags } = parseArgs({
  options: {
    documents: { type: "string", default: "50000" },
    import: { type: "string", default: "600" },
    keep: { type: "string" },
  },
});
const REVIEWED = 20;
/** Only the latest documents are still to be reviewed, so only they need a picture. */
const WITH_PICTURES = 600;
/** Five times as fast as the five seconds a receipt that the desk is meant for. */
const LOOK_MS = 1000;
/** No two in a row find as many documents, since it is the count that is watched. */
const SEARCHES = ["chair", "total", "steel gloves", "thank you", "김밥", "re", "胶囊"];

const sample = readFileSync(packagePath("assets", "samples", "receipt.jpg"));
/** Bytes after a JPEG's end make it another file and the same picture. */
const anotherPicture = () => Buffer.concat([sample, Buffer.from(randomUUID())]);
const at = (times, share) => Math.round(quantile(times, share, (time) => time));

async function build(folder, count) {
  const library = openLibrary(folder);
  library.db.pragma("synchronous = OFF");
  await stock(library, count, async (index) =>
    index < count - WITH_PICTURES
      ? createHash("sha256").update(String(index)).digest("hex")
      : (await storeOriginal(library, { stream: [anotherPicture()] })).sha256,
  );
  library.close();
  setUp(folder, {});
}

/** Milliseconds from an event to the end of the first frame in which what `selector` finds has changed. */
async function timeUntilChanged(page, eventName, selector, cause) {
  await page.evaluate(
    ([eventName, selector]) => {
      const shown = () => document.querySelector(selector)?.outerHTML;
      const before = shown();
      const look = (since, resolve) =>
        requestAnimationFrame(() => {
          if (shown() && shown() !== before) setTimeout(() => resolve(performance.now() - since));
          else look(since, resolve);
        });
      window.timing = new Promise((resolve) =>
        addEventListener(eventName, ({ timeStamp }) => look(timeStamp, resolve), { once: true, capture: true }),
      );
    },
    [eventName, selector],
  );
  await cause();
  return (await page.waitForFunction(() => window.timing)).jsonValue();
}

async function timeReview(page) {
  const times = [];
  while (times.length < REVIEWED) {
    await page.waitForTimeout(LOOK_MS);
    times.push(await timeUntilChanged(page, "keydown", ".sheet image", () => page.keyboard.press("Enter")));
  }
  return times;
}

async function timeSearch(page) {
  const times = [];
  for (const search of SEARCHES) {
    await page.waitForTimeout(LOOK_MS);
    times.push(await timeUntilChanged(page, "input", ".list-foot", () => page.getByRole("searchbox").fill(search)));
  }
  return times;
}

async function timeImport(page, served, count, folder) {
  // From the disk, as a user's are: bytes that Playwright hands over are decoded in the page, which stops it for seconds.
  mkdirSync(folder);
  for (let n = 0; n < count; n++) writeFileSync(join(folder, `${n}.jpg`), anotherPicture());
  await page.evaluate(() => {
    window.longFrames = [0];
    new PerformanceObserver((list) =>
      window.longFrames.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: "long-animation-frame" });
  });
  const startedAt = performance.now();
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
  const next = await timeReview(page);
  await page.keyboard.press("Escape");
  await page.locator(".queue-status").waitFor({ state: "hidden", timeout: 0 });
  await served.drained();
  const longFrames = await page.evaluate(() => window.longFrames);
  return {
    importedFiles: count,
    importSeconds: Math.round((performance.now() - startedAt) / 1000),
    nextWhileImportingMs: at(next, 0.5),
    nextWhileImportingP95Ms: at(next, 0.95),
    framesOver100MsWhileImporting: longFrames.filter((duration) => duration > 100).length,
    longestFrameWhileImportingMs: at(longFrames, 1),
  };
}

async function measure({ page, served, go, startedAt }, scratch) {
  await page.locator("tbody tr").first().waitFor();
  const startToUsableMs = Math.round(performance.now() - startedAt);
  const documents = (await served.json("/api/status")).open.counts.all;
  await go("/documents");
  await page.getByRole("searchbox").waitFor();
  const searches = await timeSearch(page);
  await go("/inbox");
  await page.getByRole("button", { name: "Start reviewing" }).click();
  await page.locator(".sheet image").waitFor();
  const next = await timeReview(page);
  return {
    documents,
    startToUsableMs,
    searchMs: at(searches, 0.5),
    searchSlowestMs: at(searches, 1),
    nextDocumentMs: at(next, 0.5),
    nextDocumentP95Ms: at(next, 0.95),
    ...(Number(flags.import) > 0 && (await timeImport(page, served, Number(flags.import), join(scratch, "drop")))),
  };
}

await inScratchFolder(async (scratch) => {
  const folder = join(scratch, "library");
  if (!existsSync(flags.keep ?? folder)) await build(flags.keep ?? folder, Number(flags.documents));
  if (flags.keep) cpSync(flags.keep, folder, { recursive: true });
  console.log(JSON.stringify(await atDesk(folder, {}, (desk) => measure(desk, scratch)), null, 2));
});
