import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { failureData } from "../domain/failure.ts";
import { packagePath } from "../paths.ts";

/** Each command is a module of its own, loaded only when it is named, so that start-up stays quick. */
const COMMANDS: Record<string, () => Promise<{ register(program: Command): void | Promise<void> }>> = {
  read: () => import("./read.ts"),
  import: () => import("./import.ts"),
  list: () => import("./list.ts"),
  export: () => import("./export.ts"),
  match: () => import("./match.ts"),
  books: () => import("./books.ts"),
  serve: () => import("./serve.ts"),
  backup: () => import("./backup.ts"),
  restore: () => import("./restore.ts"),
  verify: () => import("./verify.ts"),
  passphrase: () => import("./passphrase.ts"),
  models: () => import("./models.ts"),
  synth: () => import("./synth.ts"),
  doctor: () => import("./doctor.ts"),
  bench: () => import("./bench.ts"),
};

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;

const program = new Command("counterfoil")
  .description("Reads receipts, invoices and shipping notes on this computer.")
  .version(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version)
  .addHelpText("after", "\nExample:\n  counterfoil read scans/ --format jsonl")
  .exitOverride();

// `counterfoil list | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  const named = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
  for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS)) await (await load()).register(program);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  } else {
    console.error(`counterfoil: ${failureData(error).message}`);
    process.exitCode = EXIT_FAILED;
  }
}
