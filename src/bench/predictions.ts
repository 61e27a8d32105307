// Predictions kept as JSONL, a `{"name": …}` object a page, so that a run resumes and anyone's output can be scored.
import { appendFileSync, existsSync, readFileSync, truncateSync } from "node:fs";
import { parse } from "node:path";
import { z } from "zod";
import { Failure } from "../domain/failure.ts";

export interface RunOptions {
  first?: number;
  predictions?: string;
}

export interface Predictor<Page, Prediction> {
  predict(page: Page): Promise<Prediction>;
  /** What a saved row must hold. */
  shape: z.ZodType<Prediction>;
  /** What another system is taken to have said of a page that it left out. Without it, only our own runs are scored. */
  nothing?: Prediction;
}

/** Only our own rows have `options`, which is how another system's file is known and left as it is. */
const ROW = z.looseObject({ name: z.string(), options: z.string().optional() });
type Row = z.infer<typeof ROW>;

const refusal = (message: string) => new Failure("badPredictions", message);

function rowsIn(path: string): Row[] {
  const bytes = readFileSync(path);
  const lines = bytes.toString().split("\n");
  // A run that was killed may have left half a row at the end.
  if (lines.at(-1)?.startsWith('{"options"')) {
    lines.pop();
    truncateSync(path, bytes.lastIndexOf("\n") + 1);
  }
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [ROW.parse(JSON.parse(line.trim()))] : [];
    } catch {
      throw refusal(`Line ${index + 1} of ${path} is not a JSON object with the page's "name".`);
    }
  });
}

/** The options that bear on a prediction, as they would be typed. */
function optionsText(options: RunOptions): string {
  return Object.entries(options)
    .filter(([name, value]) => value !== undefined && !["first", "predictions", "format"].includes(name))
    .map(([name, value]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}${value === true ? "" : ` ${value}`}`)
    .sort()
    .join(" ");
}

export async function predictAll<Page extends { name: string }, Prediction extends object>(
  allPages: Page[],
  options: RunOptions,
  { predict, shape, nothing }: Predictor<Page, Prediction>,
): Promise<{ page: Page; prediction: Prediction }[]> {
  const [path, pages, asked] = [options.predictions, allPages.slice(0, options.first), optionsText(options)];
  const rows = path && existsSync(path) ? rowsIn(path) : [];
  const other = rows.find((row) => row.options !== undefined && row.options !== asked);
  if (other) throw refusal(`${path} was made with ${other.options || "no options"}. Give the same, or another file.`);

  const isOutside = rows.some((row) => row.options === undefined);
  if (isOutside && !nothing) throw refusal(`${path} was not written by this benchmark.`);
  // Another system may name a page by its picture's file name or path.
  const saved = new Map(isOutside ? rows.map((row) => [parse(row.name).name, row]) : []);
  for (const row of rows) saved.set(row.name, row);
  const rowOf = ({ name }: Page) => saved.get(name) ?? (isOutside ? saved.get(parse(name).name) : undefined);
  const missing = isOutside ? pages.filter((page) => !rowOf(page)) : [];
  if (isOutside && missing.length === pages.length)
    throw refusal(`${path} names no page of this set, such as "${pages[0]?.name}".`);
  if (missing.length > 0) console.error(`${missing.length} of ${pages.length} pages are not in ${path}, and score 0.`);

  const predictionOf = async (page: Page): Promise<Prediction> => {
    const row = rowOf(page);
    if (row) {
      const { success, data, error } = shape.safeParse(row);
      if (success) return data;
      throw refusal(`The row "${row.name}" of ${path} is not for this benchmark.\n${z.prettifyError(error)}`);
    }
    if (isOutside && nothing) return nothing;
    const prediction = await predict(page);
    if (path) appendFileSync(path, `${JSON.stringify({ options: asked, name: page.name, ...prediction })}\n`);
    return prediction;
  };
  const results = [];
  for (const page of pages) results.push({ page, prediction: await predictionOf(page) });
  return results;
}
