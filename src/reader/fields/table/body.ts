// Which rows under a table's headings are its items, page by page.
import { hasRole, letterCount, type Row, rectOf, segmentAt, sharedWidth, textOf } from "../../text/print.ts";
import type { Figures } from "../figures.ts";
import { coverage } from "../labelled.ts";
import type { Paper } from "../paper.ts";
import { type Headings, headingsAmong } from "./headings.ts";

export interface Body extends Headings {
  body: Row[];
}

const CLOSING = [
  "total",
  "totalDue",
  "subtotal",
  "net",
  "amountInWords",
  "itemCount",
  "taxSummary",
  "taxTotal",
  "staff",
] as const;
const ASIDE = ["discount", "tax", "service", "deposit", "balance", "rounding", "tendered", "carriedForward"] as const;

/** A sum's label opens its segment and is most of it, or is followed by its figure; a product's name may only contain one. */
function isLabelledAs(row: Row, roles: typeof CLOSING | typeof ASIDE): boolean {
  return row.phrases.some((phrase) => {
    if (!hasRole(phrase, ...roles)) return false;
    const segment = segmentAt(phrase);
    const opens = letterCount(row.text.slice(segment.start, phrase.start)) <= 2;
    const isChinese = /\p{Script=Han}/u.test(textOf(phrase));
    return (
      (opens && (isChinese || /^[^\p{L}]*:|^(?: \p{L}+){1,2}:/u.test(row.text.slice(phrase.end, segment.end)))) ||
      coverage(segment) > 0.7
    );
  });
}

function bodyUnder(
  { columns }: Headings,
  rows: Row[],
  { byRow }: Figures,
  isCarried: boolean,
): { body: Row[]; isClosed: boolean } {
  const hasNumberIn = (row: Row, content: string) =>
    columns.some(
      ({ contents, rect }) =>
        contents.some((one) => one === content) &&
        byRow[row.index]?.some((figure) => sharedWidth(rectOf(figure), rect) > -row.height),
    );
  const isFull = (row: Row) =>
    hasNumberIn(row, "quantity") &&
    (hasNumberIn(row, "unitPrice") || hasNumberIn(row, "lot")) &&
    (byRow[row.index]?.length ?? 0) >= 3;
  const body: Row[] = [];
  let [isOpen, isClosed] = [!isCarried, false];
  for (const row of rows) {
    const closes =
      isLabelledAs(row, CLOSING) && !(isFull(row) && coverage({ row, start: 0, end: row.text.length }) < 0.6);
    if (closes && body.length > 0) [isOpen, isClosed] = [false, true];
    else if (!isOpen && isFull(row) && !isLabelledAs(row, ASIDE) && row.index - (body.at(-1)?.index ?? row.index) <= 3)
      [isOpen, isClosed] = [true, false];
    if (isOpen && !closes && (isFull(row) || !isLabelledAs(row, ASIDE))) body.push(row);
  }
  return { body, isClosed };
}

/** A page with no headings goes on with those of the page before, unless that table was closed by its sums. */
export function bodiesOf(paper: Paper, figures: Figures): Body[] {
  const bodies: Body[] = [];
  let open: Headings | undefined;
  for (const sheet of new Set(paper.rows.map((row) => row.sheet))) {
    const rows = paper.rows.filter((row) => row.sheet === sheet);
    const own = headingsAmong(rows, paper);
    const headings = own ?? open;
    if (!headings) continue;
    const under = rows.filter(({ index }) => index > (own?.rows.at(-1)?.index ?? -1));
    const { body, isClosed } = bodyUnder(headings, under, figures, !own);
    bodies.push({ ...headings, body });
    open = isClosed ? undefined : headings;
  }
  return bodies;
}
