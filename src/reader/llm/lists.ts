// Items, and labels with their values. Each entry must lie after the last, so the model can neither loop nor repeat.
import type { Item, Reading } from "../../domain/document.ts";
import { printedText, type Row, type Span } from "../text/print.ts";
import { answersOn, fieldAt, type Interview } from "./interview.ts";
import { shown } from "./page.ts";

/** An item's figures, or a label's value, are on its own row or just below. */
const ROWS_BELOW = 2;
const MOST_ENTRIES = 60;

const said = (place?: Span[]) => (place ? ` "${shown(printedText(place))}"` : " null");
const lastRow = (place: Span[]) => place.at(-1)?.row.index ?? 0;

/** `readEntry` gives the entry as the model's own JSON would have it, and the last row that it uses. */
async function eachEntry(
  interview: Interview,
  question: string,
  readEntry: (ask: Ask, left: Row[], window: Row[]) => Promise<{ json: string; row: number } | undefined>,
): Promise<void> {
  let [done, count] = [-1, 0];
  for (const window of interview.windows) {
    let lead = "[";
    while (count++ < MOST_ENTRIES) {
      const left = window.filter(({ index }) => index > done);
      const ask: Ask = async (soFar, rows, shape) =>
        (await interview.point(window, question, lead + soFar, answersOn(rows, shape)))[0];
      const entry = await readEntry(ask, left, window);
      if (!entry) break;
      [done, lead] = [entry.row, lead + entry.json];
      if (!(await interview.goesOn(window, question, lead, "]"))) break;
      lead += ", ";
    }
  }
}

type Ask = (soFar: string, rows: Row[], shape: "text" | "amount") => Promise<Span[] | undefined>;

const near = (rows: Row[], place: Span[]) =>
  rows.filter(({ index }) => index >= (place[0]?.row.index ?? 0) && index <= lastRow(place) + ROWS_BELOW);

export async function askItems(interview: Interview): Promise<Item[]> {
  const items: Item[] = [];
  const question = 'List the items bought, each with "name", "quantity" and "total".';
  await eachEntry(interview, question, async (ask, left, window) => {
    let json = '{"name":';
    const name = await ask(json, left, "text");
    if (!name) return undefined;
    json += said(name);
    const item: Item = { name: fieldAt(name, "text", window) };
    let row = lastRow(name);
    for (const key of ["quantity", "total"] as const) {
      json += `, "${key}":`;
      const place = await ask(json, near(left, name), "amount");
      json += said(place);
      if (place) [item[key], row] = [fieldAt(place, "amount", window), Math.max(row, lastRow(place))];
    }
    items.push(item);
    return { json: `${json}}`, row };
  });
  return items;
}

export async function askPairs(interview: Interview): Promise<Reading["pairs"]> {
  const pairs: Reading["pairs"] = [];
  const question = 'List each printed label with its value, as "label" and "value".';
  await eachEntry(interview, question, async (ask, left) => {
    const label = await ask('{"label":', left, "text");
    if (!label) return undefined;
    const json = `{"label":${said(label)}, "value":`;
    const value = await ask(json, near(left, label), "text");
    const [key, text] = [printedText(label), printedText(value ?? [])];
    if (text && text !== key) pairs.push({ key, value: text });
    return { json: `${json}${said(value)}}`, row: lastRow(label) };
  });
  return pairs;
}
