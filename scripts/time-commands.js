// Times every command at a usual size and at ten times that, and prints a Markdown table. Not on Windows.
// Usage, after a build: node scripts/time-commands.js FOLDER [--scans DIR] [--only WORD]
// The inputs are made in FOLDER once, which takes minutes. --scans names 600 real files to read in place of generated ones.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { PDFDocument } from "@cantoo/pdf-lib";
import { statementOf } from "../dist/bench/books.js";
import { stockDeliveries } from "../dist/bench/library/deliveries.js";
import { build } from "../dist/bench/library.js";
import { residentMegabytes } from "../dist/bench/speed.js";
import { openLibrary } from "../dist/library/library.js";
import { packagePath } from "../dist/paths.js";

const USUAL = { files: 60, pages: 50, documents: 5000, lines: 500, deliveries: 50, generated: 10 };
const FORMATS = ["csv", "xlsx", "json", "xero", "quickbooks", "datev", "beancount", "hledger"];
const MEMORY_INTERVAL_MS = 200;
const BIN = packagePath("bin", "counterfoil.js");

const options = { scans: { type: "string" }, only: { type: "string", default: "" } };
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
if (positionals.length !== 1) throw new Error("Name a folder for the inputs.");
const root = resolve(positionals[0]);

/** An input that was cut off is made again. */
async function made(path, make) {
  if (existsSync(path)) return;
  console.error(`Making ${path}`);
  rmSync(`${path}.part`, { recursive: true, force: true });
  await make(`${path}.part`);
  renameSync(`${path}.part`, path);
}

async function inLibrary(folder, work) {
  const library = openLibrary(folder);
  try {
    return await work(library);
  } finally {
    library.close();
  }
}

function makeScans(folder, count) {
  const generate = ["synth", "--locale", "en,de,ko", "--count", count, "--out", `${folder}.all`];
  if (!flags.scans) execFileSync(process.execPath, [BIN, ...generate]);
  const source = flags.scans ?? join(`${folder}.all`, "images");
  const names = readdirSync(source);
  if (names.length < count) throw new Error(`${source} has fewer than ${count} files.`);
  for (let n = 0; n < count; n++) {
    const name = names[Math.floor((n * names.length) / count)];
    cpSync(join(source, name), join(folder, name), { dereference: true });
  }
  rmSync(`${folder}.all`, { recursive: true, force: true });
}

/** A full page for each invoice, as a supplier's yearly run has them. */
async function makeStack(path, count) {
  const pdf = await PDFDocument.create();
  for (let serial = 1; serial <= count; serial++) {
    const items = Array.from({ length: 30 }, (_, n) => [
      `Oak board, planed, ${serial + n} mm`,
      "2",
      `${n + 1}.50`,
      `${2 * n + 3}.00`,
    ]);
    // biome-ignore format: a page
    const rows = [
      ["Oak Hardware Ltd", "INVOICE"], ["4 Mill Lane, Leeds LS1 4AB"], [`Invoice No: N${100_000 + serial}`], ["Date: 24 March 2026"], [],
      ["Description", "Qty", "Unit price", "Amount"], ...items, [],
      ["", "", "Subtotal", "960.00"], ["", "", "VAT 20%", "192.00"], ["", "", "Total GBP", "1,152.00"],
    ];
    const page = pdf.addPage([595, 842]);
    for (const [row, cells] of rows.entries()) {
      for (const [column, cell] of cells.entries())
        page.drawText(cell, { x: [50, 320, 390, 490][column], y: 790 - row * 17, size: 10 });
    }
  }
  writeFileSync(path, await pdf.save());
}

async function makeInputs(at, size) {
  mkdirSync(at(""), { recursive: true });
  await made(at("scans"), (path) => makeScans(path, size.files));
  await made(at("stack.pdf"), (path) => makeStack(path, size.pages));
  await made(at("books"), (path) => build(path, size.documents));
  await made(at("bank.csv"), (path) =>
    inLibrary(at("books"), (library) => writeFileSync(path, statementOf(library, size.lines).bytes)),
  );
  await made(at("pharmacy"), (path) => inLibrary(path, (library) => stockDeliveries(library, size.deliveries)));
}

/** Each is a name, what it works on, and the command. All run in `run`, in this order. */
function jobsOf(size) {
  const [files, documents] = [`${size.files} files`, `${size.documents} documents`];
  const deliveries = `${size.deliveries} deliveries`;
  const exported = (format, library) =>
    `export --format ${format} --include-doubtful --out out.${format} --library ${library}`;
  return [
    ["read", files, "read ../scans --format jsonl"],
    ["read, one typed PDF", `${size.pages} pages`, "read ../stack.pdf --format jsonl"],
    ["import", files, "import ../scans --library new"],
    ["import again", files, "import ../scans --library new"],
    ["export pack", files, exported("pack", "new")],
    ["backup", files, "backup --out backups --library new"],
    ["restore", files, "restore backups --library restored"],
    ["verify", files, "verify --library new"],
    ["doctor", files, "doctor --library new"],
    ["list", documents, "list --library books"],
    ["list --search", documents, "list --search gloves --library books"],
    ...FORMATS.map((format) => [`export ${format}`, documents, exported(format, "books")]),
    ["match", `${size.lines} lines`, "match ../bank.csv --library books"],
    ["export register", deliveries, "export --format register --out register.xlsx --library pharmacy"],
    ["list --lot", deliveries, "list --lot K10007 --library pharmacy"],
    ["synth", `${size.generated} pages`, `synth --count ${size.generated} --out generated`],
    ["models list", "", "models list"],
  ];
}

/** The shell's `times` counts the processor time of the workers too. */
async function measure(command, cwd) {
  const started = performance.now();
  const script = '"$@" & echo $! >&3; wait $!; code=$?; times >&3; exit $code';
  const child = spawn("bash", ["-c", script, "bash", process.execPath, BIN, ...command.split(" ")], {
    cwd,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  const [ended, errors] = [once(child, "close"), text(child.stderr)];
  let report = "";
  child.stdio[3].on("data", (data) => {
    report += data;
  });
  const samples = [];
  const timer = setInterval(() => samples.push(residentMegabytes(Number.parseInt(report, 10))), MEMORY_INTERVAL_MS);
  const [code] = await ended;
  clearInterval(timer);
  const seconds = (performance.now() - started) / 1000;
  if (code !== 0) throw new Error(`counterfoil ${command} failed:\n${await errors}`);
  const times = [...report.matchAll(/(\d+)m([\d.]+)s/g)].map(([, minutes, rest]) => 60 * minutes + Number(rest));
  const megabytes = Math.round(Math.max(0, ...(await Promise.all(samples))));
  return [seconds.toFixed(1), (times.at(-1) + times.at(-2)).toFixed(1), megabytes || ""];
}

const table = new Map();
for (const factor of [1, 10]) {
  const at = (name) => join(root, `x${factor}`, name);
  const size = Object.fromEntries(Object.entries(USUAL).map(([name, count]) => [name, count * factor]));
  await makeInputs(at, size);
  rmSync(at("run"), { recursive: true, force: true });
  for (const name of ["books", "pharmacy"]) {
    // An upgrade of the schema is not what is timed.
    await inLibrary(at(name), () => {});
    cpSync(at(name), at(`run/${name}`), { recursive: true });
  }
  for (const [name, amount, command] of jobsOf(size).filter(([name]) => new RegExp(flags.only).test(name))) {
    const cells = [amount, ...(await measure(command, at("run")))];
    console.error(name, ...cells);
    table.set(name, [...(table.get(name) ?? []), ...cells]);
  }
  rmSync(at("run"), { recursive: true });
}

const FIGURES = ["seconds", "processor seconds", "peak MB"];
const titles = ["Command", "Usual", ...FIGURES, "Ten times", ...FIGURES];
const rows = [titles, titles.map(() => "---"), ...[...table].map(([name, cells]) => [name, ...cells])];
for (const row of rows) console.log(`| ${row.join(" | ")} |`);
