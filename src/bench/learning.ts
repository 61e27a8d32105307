import { basename, join } from "node:path";
import type { Command } from "commander";
import pMap from "p-map";
import { isDate } from "../domain/dates.ts";
import type { Fields, Reading } from "../domain/document.ts";
import { equal, isAmount } from "../domain/money.ts";
import { confirmDocuments } from "../library/confirm.ts";
import { editDocument } from "../library/edits.ts";
import { type Library, openLibrary } from "../library/library.ts";
import { nameKey } from "../library/search.ts";
import { valuesOf } from "../library/values.ts";
import { createReader } from "../reader/reader.ts";
import type { EngineName } from "../reader/types.ts";
import type { Figures } from "./bench.ts";
import { inScratchFolder } from "./library/scratch.ts";
import { storeReadings } from "./library/stock.ts";
import { engineOption } from "./options.ts";
import { readJsonRows } from "./sets/files.ts";

const SCORED = ["merchant", "address", "date", "total"] as const;
type Scored = (typeof SCORED)[number];

interface Truth {
  file: string;
  fields: Partial<Record<Scored, string>>;
}

interface Options {
  ocr?: EngineName;
  readings?: string;
  misses?: boolean;
}

export function describe(command: Command): void {
  command
    .description(
      "Replay documents in order, with the truth typed as corrections, and count the errors that learning saves.",
    )
    .argument("<folder>", "holds truth.jsonl, with `file` and `fields` on each line")
    .addOption(engineOption())
    .option("--readings <file>", "the output of `read --format jsonl` for these files, to save reading them again")
    .option("--misses", "print each value that is wrong after learning, on standard error")
    .addHelpText("after", "\nExample:\n  counterfoil bench learning sroie/");
}

async function readingsOf(
  folder: string,
  truths: Truth[],
  { ocr, readings }: Options,
): Promise<(Reading | undefined)[]> {
  if (readings) {
    const given = readJsonRows<Reading & { file: string }>(readings);
    return truths.map((truth) => given.find(({ file, fields }) => fields && basename(file) === basename(truth.file)));
  }
  const reader = createReader({ engine: ocr });
  const read = ({ file }: Truth) =>
    reader.readFile({ path: join(folder, file) }).then(
      ({ documents }) => documents[0]?.reading,
      () => undefined,
    );
  return pMap(truths, read, { concurrency: reader.capacity }).finally(() => reader.close());
}

function isRight(name: Scored, said: string | undefined, truth: string): boolean {
  if (said === undefined) return false;
  return name === "total" ? isAmount(said) && equal(said, truth) : nameKey(said) === nameKey(truth);
}

/** Labels that a person could not have typed, such as a total of "", are not scored. */
function labelsOf({ fields }: Truth): [Scored, string][] {
  const isUsable = (name: Scored, value: string) =>
    name === "total" ? isAmount(value) : name !== "date" || isDate(value);
  return SCORED.flatMap((name) =>
    fields[name] && isUsable(name, fields[name]) ? [[name, fields[name]] as [Scored, string]] : [],
  );
}

function replay(library: Library, truths: Truth[], readings: (Reading | undefined)[], showsMisses = false): Figures {
  const counts: Record<string, number> = { documents: 0, seenBefore: 0, errorsWithout: 0, errorsWith: 0 };
  const count = (name: string, isSo = true) => {
    counts[name] = (counts[name] ?? 0) + Number(isSo);
  };
  const seen = new Set<string>();
  for (const [index, truth] of truths.entries()) {
    const reading = readings[index];
    if (!reading) continue;
    const [id = 0] = storeReadings(library, truth.file, [reading]);
    const { fields } = valuesOf(library, id);
    const isSeen = seen.has(nameKey(truth.fields.merchant ?? ""));
    const wrongIn = (values: Fields) =>
      labelsOf(truth).filter(([name, value]) => !isRight(name, values[name]?.value, value));
    const [without, withLearning] = [wrongIn(reading.fields), wrongIn(fields)];
    count("documents");
    count("seenBefore", isSeen);
    for (const name of SCORED) {
      const [was, is] = [without, withLearning].map((wrong) => wrong.some(([each]) => each === name));
      for (const [label, isWrong] of [
        ["Without", was],
        ["With", is],
      ] as const) {
        count(`errors${label}`, isSeen && isWrong);
        count(`${name}Errors${label}`, isSeen && isWrong);
      }
      count("madeWrong", is && !was);
      count("madeWrongUnflagged", is && !was && fields[name]?.state !== "doubtful");
      if (showsMisses && is && (isSeen || !was)) {
        console.error(
          [
            truth.file,
            name,
            was ? "still" : "made",
            fields[name]?.state,
            fields[name]?.reason,
            fields[name]?.value,
            truth.fields[name],
          ].join(" | "),
        );
      }
    }
    editDocument(
      library,
      id,
      withLearning.map(([name, value]) => ({ op: "field", name, value })),
    );
    confirmDocuments(library, [id]);
    if (truth.fields.merchant) seen.add(nameKey(truth.fields.merchant));
  }
  return counts;
}

/** Errors are counted on suppliers seen before. What learning made wrong is counted on all documents. */
export async function run(folder: string, options: Options): Promise<Figures> {
  const truths = readJsonRows<Truth>(join(folder, "truth.jsonl"));
  const readings = await readingsOf(folder, truths, options);
  return inScratchFolder(async (scratch) => {
    const library = openLibrary(scratch);
    try {
      return replay(library, truths, readings, options.misses);
    } finally {
      library.close();
    }
  });
}
