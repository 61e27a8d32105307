import { existsSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { type Command, Option } from "commander";
import { failureData } from "../domain/failure.ts";
import { packagePath } from "../paths.ts";
import { type LibraryFlags, libraryFolder, libraryOption, withLibrary } from "./library-option.ts";
import { printable } from "./table.ts";

interface Flags extends LibraryFlags {
  format: "table" | "jsonl";
  findScanners?: boolean;
}

interface Finding {
  subject: string;
  /** `absent` is something optional that is not there, and no fault. */
  state: "ok" | "absent" | "fault";
  detail: string;
}

type Check = (flags: Flags) => Promise<Omit<Finding, "subject">[]>;

const ok = (detail: string) => ({ state: "ok", detail }) as const;
const absent = (detail: string) => ({ state: "absent", detail }) as const;
const fault = (detail: string) => ({ state: "fault", detail }) as const;

export function register(program: Command): void {
  program
    .command("doctor")
    .description("Check the reader, models, graphics card, scanners and library. Exits with 1 on a fault.")
    .option("--find-scanners", "also search for scanners, which uses the local network")
    .addOption(
      new Option("--format <format>", "how to print the findings").choices(["table", "jsonl"]).default("table"),
    )
    .addOption(libraryOption())
    .addHelpText("after", "\nExample:\n  counterfoil doctor --find-scanners")
    .action(doctor);
}

async function system() {
  const { version, platform, arch } = process;
  return [
    ok(`Node ${version}, ${platform} ${arch}, ${availableParallelism()} cores, ${Math.round(totalmem() / 1e9)} GB`),
  ];
}

async function reading() {
  const reader = (await import("../reader/reader.ts")).createReader({ workers: 1 });
  const { documents } = await reader
    .readFile({ path: packagePath("assets", "samples", "receipt.jpg") })
    .finally(reader.close);
  const total = documents[0]?.reading.fields.total?.value;
  return [
    total ? ok(`read the sample receipt, with a total of ${total}`) : fault("found no total on the sample receipt"),
  ];
}

async function models() {
  const [{ listModels }, { modelsFolder }] = await Promise.all([
    import("../models/store.ts"),
    import("../models/installed.ts"),
  ]);
  const names = listModels().flatMap(({ name, isInstalled }) => (isInstalled ? name : []));
  return [
    names.length > 0
      ? ok(`${names.join(", ")} in ${modelsFolder()}`)
      : absent("only the built-in ones; see: counterfoil models list"),
  ];
}

async function languageModel() {
  const [{ LanguageModel }, { languageModelPath }, { readAdvisorSettings }] = await Promise.all([
    import("../reader/llm/model.ts"),
    import("../models/language.ts"),
    import("../server/advisor/settings.ts"),
  ]);
  const name = readAdvisorSettings().model;
  const model = new LanguageModel(name ? languageModelPath(name) : undefined);
  try {
    const processor = await model.load();
    const gpu = processor === "cpu" ? absent("no usable GPU, so it runs on the CPU") : ok(`GPU: ${processor}`);
    return [name ? ok(`${name} loads`) : absent("none is installed"), gpu];
  } catch (error) {
    return [(name ? fault : absent)(failureData(error).message)];
  } finally {
    model.close();
  }
}

async function scanners({ findScanners }: Flags) {
  const [{ hasSane }, { hasNaps2 }] = await Promise.all([import("../capture/sane.ts"), import("../capture/naps2.ts")]);
  const ways = ["eSCL", ...((await hasSane()) ? ["SANE"] : []), ...(hasNaps2() ? ["NAPS2"] : [])];
  const found = findScanners
    ? await (await import("../capture/scanners.ts")).findScanners()
    : (await import("../server/capture/scanning.ts")).knownScanners();
  const none = absent(findScanners ? "none was found" : "none is known; --find-scanners looks for them");
  const each = found.map(({ name, driver, address, sources }) =>
    ok(`${name} (${driver}, ${address}): ${sources.join(", ")}`),
  );
  return [ok(`can use ${ways.join(", ")}`), ...(each.length > 0 ? each : [none])];
}

async function library(flags: Flags) {
  const [{ isEncrypted, isLibrary }, { libraryHealth }] = await Promise.all([
    import("../library/folder.ts"),
    import("../library/verify.ts"),
  ]);
  const folder = libraryFolder(flags);
  // Opening a library would create it.
  if (!isLibrary(folder))
    return [(flags.library && !existsSync(folder) ? fault : absent)(`there is none in ${folder}`)];
  if (isEncrypted(folder) && !process.env.COUNTERFOIL_PASSPHRASE) {
    return [absent(`${folder} is encrypted; set COUNTERFOIL_PASSPHRASE to have it checked`)];
  }
  const { documents, waiting, failed, lastBackupAt, problems } = await withLibrary(flags, libraryHealth);
  return [
    ok(`${folder}: ${documents} documents, ${waiting} waiting, ${failed} unreadable`),
    lastBackupAt ? ok(`last backed up ${lastBackupAt}`) : absent("no backup yet"),
    ...problems.map(({ message }) => fault(message)),
  ];
}

const CHECKS: Record<string, Check> = {
  system,
  reader: reading,
  models,
  "language model": languageModel,
  scanners,
  library,
};

async function doctor(flags: Flags): Promise<void> {
  for (const [subject, check] of Object.entries(CHECKS)) {
    for (const { state, detail } of await check(flags).catch((error) => [fault(failureData(error).message)])) {
      if (state === "fault") process.exitCode = 1;
      const row = `${subject.padEnd(16)}${state.padEnd(8)}${printable(detail)}`;
      console.log(flags.format === "jsonl" ? JSON.stringify({ subject, state, detail }) : row);
    }
  }
}
