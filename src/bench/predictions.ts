// Predictions kept as JSONL, a `{"name": …}` object a page, so that a run resumes and anyone's output can be scored.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";

export interface RunOptions {
  first?: number;
  predictions?: string;
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above zero.");
  return Number(text);
}

export function addRunOptions(command: Command): Command {
  return command
    .option("--first <n>", "only this many pages", wholeNumber)
    .option("--predictions <file>", "JSONL to write; pages already in it are scored as they stand");
}

function savedIn<Prediction>(path: string): Map<string, Prediction> {
  const rows = readFileSync(path, "utf8")
    .split("\n")
    .filter((row) => row.trim() !== "");
  // A run that was killed may have left half a row at the end.
  if (!rows.at(-1)?.trim().endsWith("}")) rows.pop();
  writeFileSync(path, rows.map((row) => `${row}\n`).join(""));
  return new Map(rows.map((row) => JSON.parse(row)).map((prediction) => [prediction.name, prediction]));
}

export async function predictAll<Page extends { name: string }, Prediction extends object>(
  pages: Page[],
  { first, predictions: path }: RunOptions,
  predict: (page: Page) => Promise<Prediction>,
): Promise<{ page: Page; prediction: Prediction }[]> {
  const saved = path && existsSync(path) ? savedIn<Prediction>(path) : undefined;
  const results = [];
  for (const page of pages.slice(0, first)) {
    const known = saved?.get(page.name);
    const prediction = known ?? (await predict(page));
    if (path && !known) appendFileSync(path, `${JSON.stringify({ name: page.name, ...prediction })}\n`);
    results.push({ page, prediction });
  }
  return results;
}
