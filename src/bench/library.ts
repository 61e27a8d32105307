import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { Failure } from "../domain/failure.ts";
import { quantile } from "../domain/statistics.ts";
import type { DocumentQuery, StoredDocument } from "../domain/stored.ts";
import type { AddedFile } from "../library/files.ts";
import { isLibrary, openLibrary } from "../library/library.ts";
import { readSetting, writeSetting } from "../library/settings.ts";
import { packagePath } from "../paths.ts";
import type { Figures } from "./bench.ts";
import { inScratchFolder } from "./library/scratch.ts";
import { type Served, serve } from "./library/served.ts";
import { stock } from "./library/stock.ts";
import { wholeNumber } from "./options.ts";

interface Options {
  documents: number;
  import: number;
  keep?: string;
}

const REPEATS = 5;
const REVIEWED = 40;
/** A person at the desk, clicking ten times a second. */
const CLICK_EVERY_MS = 100;

// biome-ignore format: a table
const LISTS: DocumentQuery[] = [
  {}, { statuses: ["review"] }, { sort: "date", isDescending: true }, { sort: "merchant", offset: 25_000 }, { sort: "total" },
  { from: "2024-01-01", to: "2024-03-31", sort: "total" }, { currency: "EUR", minTotal: "100", sort: "date" }, { isSuspectedDuplicate: true },
];
/** From words on every document down to words on none. */
const SEARCHES = ["total", "thank you", "chair", "steel gloves", "12.50", "김밥", "胶囊", "re", "qqqq"];

export function describe(command: Command): void {
  command
    .description(
      "Milliseconds to list, search, open and correct, through the HTTP API of a served library, at rest and during an import.",
    )
    .option("--documents <n>", "how many generated documents the library holds", wholeNumber, 50_000)
    .option("--import <n>", "how many pictures to import and read meanwhile", wholeNumber, 600)
    .option("--keep <dir>", "build the library in this new folder, and use it again next time")
    .addHelpText("after", "\nExample:\n  counterfoil bench library --documents 5000 --import 50");
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function timesOf<Input>(inputs: Input[], work: (input: Input) => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  for (const input of inputs) times.push(await timed(() => work(input)));
  return times;
}

const at = (times: number[], share: number) => Math.round(10 * quantile(times, share, (time) => time)) / 10;
const repeated = <Item>(item: Item) => Array.from({ length: REPEATS }, () => item);

/** The median of each query's repeats, then the middle and the slowest of those. */
async function timeQueries(served: Served, name: string, queries: DocumentQuery[]): Promise<Figures> {
  const medians: number[] = [];
  for (const query of queries)
    medians.push(at(await timesOf(repeated(query), (each) => served.json("/api/documents/list", each)), 0.5));
  return { [`${name}Ms`]: at(medians, 0.5), [`${name}SlowestMs`]: Math.max(...medians) };
}

/** All that the page fetches before it can show the list. Drawing it in a browser is not included. */
async function loadPage(served: Served): Promise<void> {
  const html = await (await served.send("/")).text();
  const assets = [...html.matchAll(/"\.?(\/assets\/[^"]+)"/g)].map(([, path = ""]) =>
    served.send(path).then((response) => response.arrayBuffer()),
  );
  await Promise.all(assets);
  await served.json("/api/status");
  await served.json("/api/documents/list", {});
}

const open = (served: Served, id: number) =>
  Promise.all([served.json<StoredDocument>(`/api/documents/${id}`), served.json(`/api/documents/${id}/words`)]);

async function timeReview(served: Served): Promise<Figures> {
  const ids = await served.json<number[]>("/api/documents/ids", {
    statuses: ["review", "ready"],
    sort: "added",
    limit: REVIEWED,
  });
  const edits = await timesOf(ids, (id) =>
    served.json(`/api/documents/${id}/edits`, { edits: [{ op: "field", name: "total", value: `${id}.00` }] }),
  );
  const next = await timesOf([...ids.keys()], async (index) => {
    await served.json("/api/documents/confirm", { ids: [ids[index]] });
    await open(served, ids[(index + 1) % ids.length] ?? 0);
  });
  await served.json("/api/documents/reopen", { ids });
  return { editMs: at(edits, 0.5), confirmAndOpenNextMs: at(next, 0.5), confirmAndOpenNextP95Ms: at(next, 0.95) };
}

async function timeImport(served: Served, count: number): Promise<Figures> {
  const sample = await readFile(packagePath("assets", "samples", "receipt.jpg"));
  const files: AddedFile[] = [];
  let isDone = false;
  const importing = timed(async () => {
    // Bytes after a JPEG's end make it another file and the same picture.
    for (let n = 0; n < count; n++)
      files.push(
        await served.json(`/api/files?name=${n}.jpg`, Buffer.concat([sample, Buffer.from(crypto.randomUUID())])),
      );
    await served.drained();
  }).finally(() => {
    isDone = true;
  });
  const clicks: number[] = [];
  for (let click = 0; !isDone; click++) {
    clicks.push(await timed(() => (click % 2 ? served.json("/api/documents/list", {}) : open(served, 1))));
    await sleep(CLICK_EVERY_MS);
  }
  const seconds = (await importing) / 1000;
  const pictures = await timesOf(files.slice(0, REVIEWED), async ({ id }) =>
    (await served.send(`/api/files/${id}/image`)).arrayBuffer(),
  );
  return {
    importedFiles: count,
    importSeconds: Math.round(seconds),
    whileImportingMs: at(clicks, 0.5),
    whileImportingP99Ms: at(clicks, 0.99),
    whileImportingSlowestMs: at(clicks, 1),
    pictureMs: at(pictures, 0.5),
  };
}

/** Gives how many documents it holds. A library that is not the benchmark's own is never written to. */
export async function build(folder: string, count: number): Promise<number> {
  const isNew = !isLibrary(folder);
  const library = openLibrary(folder);
  try {
    if (isNew) {
      library.db.pragma("synchronous = OFF");
      await stock(library, count);
      writeSetting(library, "isBenchmark", "true");
    }
    if (!readSetting(library, "isBenchmark"))
      throw new Failure("invalid", `${folder} holds a library that this benchmark did not finish building.`);
    return library.ids("SELECT count(*) FROM current_documents")[0] ?? 0;
  } finally {
    library.close();
  }
}

async function measure(folder: string, options: Options): Promise<Figures> {
  const documents = await build(folder, options.documents);
  const started = performance.now();
  const served = await serve(folder);
  try {
    await loadPage(served);
    return {
      documents,
      startToUsableMs: Math.round(performance.now() - started),
      ...(await timeQueries(served, "list", LISTS)),
      ...(await timeQueries(
        served,
        "search",
        SEARCHES.map((search) => ({ search })),
      )),
      statusMs: at(await timesOf(repeated("/api/status"), served.json), 0.5),
      chartsMs: at(await timesOf(repeated({}), (filter) => served.json("/api/charts", filter)), 0.5),
      ...(await timeReview(served)),
      ...(await timeImport(served, options.import)),
    };
  } finally {
    await served.stop();
  }
}

export function run(options: Options): Promise<Figures> {
  return options.keep ? measure(options.keep, options) : inScratchFolder((folder) => measure(folder, options));
}
