import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { tempFolder } from "../support/library.ts";
import { AT_19, booksIn, buy, records } from "./books.ts";

function office() {
  const [library, folder] = [booksIn("DE", "EUR"), tempFolder()];
  buy(library, { number: "RE-1042" }, { ...AT_19, kind: "invoice" });
  buy(library, { merchant: "Cafe Ono", total: "3.80", date: "2026-03-09" });
  buy(library, { merchant: "Smudge", total: "9.00" }, { status: "review" });
  const run = (words: string) =>
    spawnSync(
      process.execPath,
      [packagePath("bin", "counterfoil.js"), ...words.split(" "), "--library", library.folder],
      { encoding: "utf8", cwd: folder },
    );
  return { library, run, folder, read: (name: string) => readFileSync(join(folder, name)) };
}

test("export writes its files, lists what it leaves out, and writes a past export again", () => {
  const { run, folder, read } = office();
  expect(run("export --format xero --period 2026-Q1 --out q1.csv")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/EUR +all +103.80 +19.00 +122.80/),
    stderr: expect.stringMatching(/Left out, 1 document: in doubt.*\n {2}#3 {2}2026-03-04 {2}Smudge/),
  });
  expect(readdirSync(folder)).toEqual(["q1-2-payments-other.csv", "q1.csv"]);
  expect(run("export --again 1 --out again.csv").status).toBe(0);
  expect(read("again.csv")).toEqual(read("q1.csv"));
  run("export --format csv --preview --columns supplier,total --separator comma --save-profile short");
  run("export --format csv --profile short --include-doubtful --to 2026-03-04 --out short.csv");
  expect(records(read("short.csv"))).toEqual([
    { Supplier: "Papier Nord", Total: "119.00" },
    { Supplier: "Smudge", Total: "9.00" },
  ]);
  for (const words of ["--format csv", "--format sage --out a", "--format csv --out a --from 03/04/2026"])
    expect(run(`export ${words}`).status, words).toBe(2);
});

test("a shipping note is found by its lot, and enters the register once it is signed or asked for", () => {
  const { library, run, read } = office();
  buy(
    library,
    { merchant: "Nord Pharma" },
    {
      kind: "shippingNote",
      status: "review",
      items: [{ name: "Ibuprofen", lot: "00S170", expiry: "2028-05", quantity: "6" }],
    },
  );
  expect(run("list --lot OO5I7D").stdout).toContain("?00S170  2028-05  6  Ibuprofen");
  expect(run("list --lot S170")).toMatchObject({ stdout: "", stderr: expect.stringContaining("has the lot 00S170") });
  expect(run("export --format register --out a.csv")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("#4  2026-03-04  Nord Pharma"),
  });
  run("export --format register --include-doubtful --out b.csv");
  expect([records(read("a.csv"), ";"), records(read("b.csv"), ";")]).toMatchObject([
    [],
    [{ Lot: "00S170", Expiry: "2028-05", Record: "not signed" }],
  ]);
});

test("match prints each line with its document, and books makes the decisions that are left", () => {
  const { run, folder, read } = office();
  writeFileSync(
    join(folder, "bank.csv"),
    "Date,Description,Amount\n10/03/2026,CAFE ONO,-3.80\n11/03/2026,PN TRADING,-120.00\n12/03/2026,RENT,-900\n",
  );
  expect(run("match bank.csv")).toMatchObject({ status: 1, stderr: expect.stringContaining("--date-order") });
  const lines = run("match bank.csv --date-order dmy --format jsonl").stdout.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { date: "2026-03-10", amount: "-3.80", text: "CAFE ONO", document: 2 },
    { document: null },
    { document: null },
  ]);
  expect(run("books link 2 1 --difference fee").status).toBe(0);
  run("export --format unmatched-lines --out missing.csv");
  expect(records(read("missing.csv"), ";")).toMatchObject([{ Payee: "RENT", Amount: "-900,00" }]);
  expect(JSON.parse(run("books settings datev.adviser=29098 taxCodes.datev.5.5=7").stdout)).toMatchObject({
    datev: { adviser: 29098 },
    taxCodes: { datev: { "5.5": "7" } },
  });
  expect(run("books settings datev.advisor=1").status).toBe(1);
});

test("a mistyped library or a misleading name writes nothing", () => {
  const { run, folder } = office();
  expect(run("export --format csv --out q1.xlsx").status).toBe(2);
  const words = "export --format csv --out q1.csv --library typo".split(" ");
  const mistyped = spawnSync(process.execPath, [packagePath("bin", "counterfoil.js"), ...words], { cwd: folder });
  expect([mistyped.status, String(mistyped.stderr)]).toEqual([1, expect.stringContaining("no library")]);
  expect(readdirSync(folder)).toEqual([]);
});

test("the business is set without the app, and list filters by status and period", () => {
  const { run } = office();
  const ids = (words: string) => run(`list --format jsonl ${words}`).stdout.match(/(?<=^\{"id":)\d+/gm);
  expect([ids("--status review"), ids("--from 2026-03-05")]).toEqual([["3"], ["2"]]);
  expect(run("books business --currency chf --name Acme").stdout).toBe("name\tAcme\ncountry\tDE\ncurrency\tCHF\n");
});
