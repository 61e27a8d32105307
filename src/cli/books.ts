// The decisions behind `export` and `match` that the app makes on its screens.
import { type Command, Option } from "commander";
import { markRepaid, match, setNeedsReceipt, unmatch } from "../bank/matches.ts";
import { listStatements, removeStatement } from "../bank/statements.ts";
import { DIFFERENCES, type Difference } from "../domain/bank.ts";
import { isDateOrMonth } from "../domain/dates.ts";
import type { Business } from "../domain/document.ts";
import { STARTER_SETS, type StarterSet } from "../domain/exports.ts";
import { Failure } from "../domain/failure.ts";
import { isAmount } from "../domain/money.ts";
import { addStarterSet, importCategories } from "../export/categories.ts";
import { setHomeAmount, setMonthlyRate } from "../export/rates.ts";
import { readSettings, saveSettings, settingsSchema } from "../export/settings.ts";
import { listCategories } from "../library/categories.ts";
import type { Library } from "../library/library.ts";
import { readBusiness } from "../library/settings.ts";
import { createReader } from "../reader/reader.ts";
import { type LibraryFlags, libraryOption, withLibrary } from "./library-option.ts";
import { startProgress } from "./progress.ts";
import { printable } from "./table.ts";
import { idNumber, letterCode, readTableFile, valueThat } from "./values.ts";

const id = idNumber("an id");
const currencyCode = letterCode(3, "EUR");
const ids = (text: string) => text.split(",").map(id);
const amount = valueThat(isAmount, "a number such as 12.50", String);
const month = valueThat((text) => text.length === 7 && isDateOrMonth(text), "a month such as 2026-03", String);
const printRows = (rows: unknown[][]) => {
  for (const row of rows) console.log(row.map((cell) => printable(String(cell ?? ""))).join("\t"));
};

/** `datev.adviser` and the like. A rate in `taxCodes.xero.5.5` keeps its point. */
function setSetting(library: Library, key: string, text: string): void {
  const [group = "", name, ...rest] = key.split(".");
  const settings: Record<string, unknown> = readSettings(library);
  const isText = /^(accounts|taxCodes|datev\.chart)/.test(key);
  const value = !isText && /^(\d+|true|false)$/.test(text) ? JSON.parse(text) : text;
  const inner = name && rest.length > 0 ? { ...Object(Object(settings[group])[name]), [rest.join(".")]: value } : value;
  const changed = { ...settings, [group]: name ? { ...Object(settings[group]), [name]: inner } : value };
  const parsed = settingsSchema.safeParse(changed);
  if (!parsed.success) throw new Failure("invalid", `${key} cannot be "${text}". ${parsed.error.issues[0]?.message}.`);
  saveSettings(library, parsed.data);
}

/** The business breaks ties in reading, so unconfirmed documents are understood again before anything is exported. */
async function changeBusiness(library: Library, { library: _, ...changes }: Business & LibraryFlags): Promise<void> {
  if (Object.keys(changes).length > 0) {
    const [{ setBusiness }, { Queue }] = await Promise.all([
      import("../library/reread.ts"),
      import("../library/queue.ts"),
    ]);
    setBusiness(library, { ...readBusiness(library), ...changes });
    const reader = createReader();
    const queue = new Queue(library, reader, { ignoresPause: true });
    const progress = await startProgress("Reading again", queue.progress().remaining, "documents");
    try {
      await queue.drain(({ done, remaining }) => progress.update(done, done + remaining));
    } finally {
      progress.stop();
      queue.stop();
      await reader.close();
    }
  }
  printRows(Object.entries(readBusiness(library)));
}

export function register(program: Command): void {
  const books = program
    .command("books")
    .description("Set the business, accounts, rates and export settings, and match bank lines by hand.")
    .addHelpText("after", "\nExample:\n  counterfoil books rate USD 2026-03 0.9214");
  const add = <Flags>(
    name: string,
    description: string,
    work: (library: Library, flags: Flags, ...args: never[]) => unknown,
  ) => {
    const command = books.command(name).description(description).addOption(libraryOption());
    return command.action(() =>
      withLibrary(
        command.opts(),
        async (library) => void (await work(library, command.opts() as Flags, ...(command.processedArgs as never[]))),
      ),
    );
  };

  add("business", "print whose books these are, after changing any of it", changeBusiness)
    .option("--name <name>", "as suppliers address it")
    .option("--tax-id <number>", "its own VAT or tax number")
    .option("--country <code>", "such as DE", letterCode(2, "DE"))
    .option("--currency <code>", "that the books are kept in", currencyCode);

  add(
    "categories",
    "list the categories, after adding a starter set or your own chart",
    async (library, flags: { starter?: StarterSet; language: string; encoding?: string }, file?: string) => {
      if (flags.starter) addStarterSet(library, flags.starter, flags.language);
      if (file) await importCategories(library, await readTableFile(file), flags.encoding);
      printRows(listCategories(library).map(({ name, account, taxCode }) => [name, account, taxCode]));
    },
  )
    .argument("[file]", "a CSV or XLSX file with the columns Category, Account and Tax code")
    .addOption(new Option("--starter <set>", "a starter set").choices(STARTER_SETS))
    .addOption(
      new Option("--language <code>", "of the starter set's names").choices(["en", "de", "ko", "zh"]).default("en"),
    )
    .option("--encoding <name>", "if the file is not UTF-8");

  add("settings", "print the export settings, after changing any", (library, _, assignments: string[]) => {
    library.write(() => {
      for (const assignment of assignments)
        setSetting(library, assignment.replace(/=.*/s, ""), assignment.replace(/^[^=]*=?/, ""));
    });
    console.log(JSON.stringify(readSettings(library), null, 2));
  }).argument("[key=value...]", "such as datev.adviser=29098 or taxCodes.datev.19=401");

  add(
    "rate",
    "set what one unit of a currency was worth in a month",
    (library, _, currency: string, when: string, rate?: string) =>
      setMonthlyRate(library, currency, when, rate ?? null),
  )
    .argument("<currency>", "such as USD", currencyCode)
    .argument("<month>", "such as 2026-03", month)
    .argument("[rate]", "in the business's currency; none removes it", amount);

  add("home-amount", "set what a foreign document cost", (library, _, document: number, cost?: string) =>
    setHomeAmount(library, document, cost ?? null),
  )
    .argument("<document>", "its id", id)
    .argument("[amount]", "in the business's currency; none removes it", amount);

  add(
    "link",
    "match bank lines with documents",
    (library, flags: { difference?: Difference }, lines: number[], documents: number[]) =>
      match(library, lines, documents, flags.difference),
  )
    .argument("<lines>", "ids, with commas between", ids)
    .argument("<documents>", "ids, with commas between", ids)
    .addOption(new Option("--difference <kind>", "what a difference between the sums is").choices(DIFFERENCES));

  add("unlink", "part a bank line's match", (library, _, line: number) => unmatch(library, line)).argument(
    "<line>",
    "its id",
    id,
  );

  add(
    "no-receipt",
    "say that a bank line needs no receipt",
    (library, flags: { payee?: boolean; undo?: boolean }, line: number) =>
      setNeedsReceipt(library, line, Boolean(flags.undo), Boolean(flags.payee)),
  )
    .argument("<line>", "its id", id)
    .option("--payee", "nor does any other line of its payee")
    .option("--undo", "it needs one after all");

  add("repaid", "say that an employee's outlays were paid back", (library, _, documents: number[]) =>
    markRepaid(library, documents),
  ).argument("<documents>", "ids, with commas between", ids);

  add("statements", "list the imported statements", (library, flags: { remove?: number }) => {
    if (flags.remove !== undefined) removeStatement(library, flags.remove);
    printRows(listStatements(library).map(({ id, name, from, to, lineCount }) => [id, name, from, to, lineCount]));
  }).option("--remove <id>", "remove one, with the lines that no other has", id);
}
