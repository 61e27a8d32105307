// The headings of an item table, gathered into columns. A column may stack several: lot above expiry.
import type { ItemFieldName } from "../../../domain/document.ts";
import type { Rect } from "../../../domain/geometry.ts";
import type { Role } from "../../../domain/wordings.ts";
import { rolesOfWording } from "../../text/lexicon.ts";
import {
  hasRole,
  letterCount,
  middleY,
  overlaps,
  type Print,
  type Row,
  rectOf,
  type Span,
  sharedWidth,
  textOf,
  wholeRow,
} from "../../text/print.ts";
import { coverage } from "../labelled.ts";

/** `other` is a known heading of no interest; `unknown` may be a misread one. */
export type Content = ItemFieldName | "position" | "other" | "unknown";

export interface Column {
  /** From top to bottom. */
  contents: Content[];
  rect: Rect;
}

export interface Headings {
  rows: Row[];
  /** From left to right. */
  columns: Column[];
}

/** Where a wording has several roles, the first here wins. */
// biome-ignore format: a table
export const CONTENT_OF_ROLE: [Role, Content][] = [
  ["itemLot", "lot"], ["itemExpiry", "expiry"], ["itemMade", "made"], ["itemApproval", "approval"], ["itemHolder", "holder"],
  ["itemManufacturer", "manufacturer"], ["itemStrength", "strength"], ["itemForm", "form"], ["itemBrand", "brand"],
  ["itemName", "name"], ["itemCode", "code"], ["itemQuantity", "quantity"], ["itemUnitPrice", "unitPrice"],
  ["itemTotal", "total"], ["itemUnit", "unit"], ["itemDiscount", "discount"], ["itemTaxRate", "taxRate"],
  ["itemPosition", "position"], ["itemOther", "other"],
];
const MIN_COLUMNS = 3;
const DIGIT_BOXES = /^[亿万千百十元角分\s]+$/;

interface Cell extends Column {
  spans: Span[];
}

const contentOf = (roles: Iterable<Role>) => CONTENT_OF_ROLE.find(([role]) => new Set(roles).has(role))?.[1];

const union = (a: Rect, b: Rect): Rect => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
  top: Math.min(a.top, b.top),
  bottom: Math.max(a.bottom, b.bottom),
});

function cellsIn(row: Row): Cell[] {
  const cells: Cell[] = [];
  for (const [index, phrase] of row.phrases.entries()) {
    const content = contentOf(phrase.roles);
    const [last, previous] = [cells.at(-1), row.phrases[index - 1]];
    const between = row.text.slice(last?.spans.at(-1)?.end, phrase.start);
    const qualifies = previous && hasRole(previous, "including", "excluding") && phrase.start - previous.end <= 2;
    if (!content || qualifies) continue;
    // One heading can name two things: "Lot/Expiry", or 品名规格, which is the name and strength together.
    const contents: Content[] =
      content === "name" && textOf(phrase).endsWith("规格") ? ["name", "strength"] : [content];
    if (last && (/^ ?[/(、&及] ?$/.test(between) || (between === " " && last.contents.at(-1) === content))) {
      last.contents = [...new Set([...last.contents, ...contents])];
      last.rect = union(last.rect, rectOf(phrase));
      last.spans.push(phrase);
    } else cells.push({ contents, rect: rectOf(phrase), spans: [phrase] });
  }
  for (const segment of row.segments) {
    const isKnown = cells.some(({ spans }) => spans.some((span) => overlaps(span, segment)));
    const text = textOf(segment);
    if (!isKnown && (letterCount(text) > 1 || text === "#")) {
      cells.push({ contents: [text === "#" ? "position" : "unknown"], rect: segment.rect, spans: [segment] });
    }
  }
  return cells;
}

function columnsOf(rows: Row[]): Column[] {
  const columns: Cell[] = [];
  const known = (cell: Cell) => cell.contents.some((content) => content !== "unknown");
  const cells = rows.flatMap(cellsIn).filter(({ spans }) => !spans.every((span) => DIGIT_BOXES.test(textOf(span))));
  const shares = (a: Cell, b: Cell) =>
    sharedWidth(a.rect, b.rect) > 0.3 * Math.min(a.rect.right - a.rect.left, b.rect.right - b.rect.left);
  // A heading over several others names their group and no column.
  const isGroup = (cell: Cell) =>
    cells.filter((other) => other.rect.top > middleY(cell.rect) && shares(cell, other)).length > 1 && !known(cell);
  for (const cell of cells.filter((one) => !isGroup(one))) {
    const above = columns.find((column) => shares(column, cell));
    if (!above) {
      columns.push(cell);
      continue;
    }
    const joined = contentOf(rolesOfWording([...above.spans, ...cell.spans].map(textOf).join("")));
    const isChinese = /\p{Script=Han}{2}/u.test(cell.spans.map(textOf).join(""));
    const stacked = [...above.contents, ...cell.contents].filter((content) => content !== "unknown" || isChinese);
    above.contents = joined ? [joined] : stacked.length > 0 ? [...new Set(stacked)] : ["unknown"];
    above.rect = union(above.rect, cell.rect);
    above.spans.push(...cell.spans);
  }
  const boxes = rows.flatMap((row) => row.segments.filter((segment) => DIGIT_BOXES.test(textOf(segment))));
  const amount = columns.find(({ contents }) => contents.includes("total"));
  if (amount && boxes.some((box) => textOf(box).includes("分")))
    for (const { rect } of boxes) amount.rect = union(amount.rect, rect);
  return columns.sort((a, b) => a.rect.left + a.rect.right - b.rect.left - b.rect.right);
}

const contentsIn = (row: Row) => new Set(row.phrases.flatMap((phrase) => contentOf(phrase.roles) ?? []));

const isPlain = (row: Row) => !/\d{3}|\d[.,]\d|:\s*\S/.test(row.text);

/** The first band of headings among these rows. */
export function headingsAmong(rows: Row[], { height }: Print): Headings | undefined {
  const joins = (row: Row | undefined, neighbour: Row) =>
    row !== undefined &&
    isPlain(row) &&
    Math.abs(middleY(row.rect) - middleY(neighbour.rect)) < 1.9 * Math.max(height, row.height) &&
    !row.phrases.some((phrase) => hasRole(phrase, "shippingNoteTitle", "invoiceTitle", "buyer")) &&
    (coverage(wholeRow(row)) >= 0.5 || DIGIT_BOXES.test(row.text));
  for (const [index, row] of rows.entries()) {
    if (contentsIn(row).size < 2 || !isPlain(row) || coverage(wholeRow(row)) < 0.4) continue;
    let [first, last] = [index, index];
    while (first > index - 2 && joins(rows[first - 1], rows[first] as Row)) first--;
    while (last < index + 3 && joins(rows[last + 1], rows[last] as Row)) last++;
    const band = rows.slice(first, last + 1);
    const contents = new Set(band.flatMap((one) => [...contentsIn(one)]));
    const listsGoods = ["name", "quantity", "lot", "code"].some((content) => contents.has(content as Content));
    if (contents.size >= MIN_COLUMNS && listsGoods) return { rows: band, columns: columnsOf(band) };
  }
  return undefined;
}
