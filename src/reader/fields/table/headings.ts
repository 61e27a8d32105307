// The headings of an item table, gathered into columns. A column may stack several: lot above expiry.
import type { ItemFieldName } from "../../../domain/document.ts";
import type { Rect } from "../../../domain/geometry.ts";
import type { Role } from "../../../domain/wordings.ts";
import { rolesOfWording } from "../../text/lexicon.ts";
import {
  contains,
  hasRole,
  letterCount,
  middleY,
  overlaps,
  type Print,
  type Row,
  rectOf,
  type Span,
  segmentAt,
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
  /** All that is printed over its column, from the top. */
  text?: string;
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
    if (last && (/^\.? ?[/(、&及] ?$/.test(between) || (between === " " && last.contents.at(-1) === content))) {
      last.contents = [...new Set([...last.contents, ...contents])];
      last.rect = union(last.rect, rectOf(phrase));
      last.spans.push(phrase);
    } else cells.push({ contents, rect: rectOf(phrase), spans: [phrase] });
  }
  for (const segment of row.segments) {
    const isKnown = cells.some(({ spans }) => spans.some((span) => overlaps(span, segment)));
    const text = textOf(segment);
    if (!isKnown && (letterCount(text) > 1 || /^[#\p{Script=Han}]$/u.test(text))) {
      cells.push({ contents: [text === "#" ? "position" : "unknown"], rect: segment.rect, spans: [segment] });
    }
  }
  for (const cell of cells) {
    const segment = segmentAt(cell.spans[0] as Span);
    const isAlone =
      cell.spans.length === 1 &&
      contains(segment, cell.spans[0] as Span) &&
      cells.every((other) => other === cell || !overlaps(other.spans[0] as Span, segment));
    if (isAlone) Object.assign(cell, { spans: [segment], rect: segment.rect });
  }
  return cells;
}

/** A heading may wrap; or else the lower one is a second heading of the same column. */
function stack(above: Cell, cell: Cell): void {
  const roles = rolesOfWording([...above.spans, ...cell.spans].map(textOf).join(""));
  const wrapped = roles && (contentOf(roles) ?? (roles.length === 0 ? above.contents.at(-1) : undefined));
  const isHeading = cell.contents[0] !== "unknown" || /\p{Script=Han}{2}/u.test(cell.spans.map(textOf).join(""));
  above.rect = union(above.rect, cell.rect);
  if (wrapped) above.contents.splice(-1, 1, wrapped);
  else if (above.contents.join() === "unknown") above.contents = cell.contents;
  else if (isHeading) above.contents = [...new Set([...above.contents, ...cell.contents])];
  above.spans = wrapped ? [...above.spans, ...cell.spans] : cell.spans;
}

/** The headings that a text is made of, the longest first, where it is nothing else. They may have wrapped at any letter. */
function contentsSpeltBy(text: string): Content[] | undefined {
  if (!/\p{L}/u.test(text)) return [];
  for (let end = text.length; end > 1; end--) {
    const first = text.slice(0, end);
    const content = /\p{L}[/]\p{L}/u.test(first) ? undefined : contentOf(rolesOfWording(first) ?? []);
    const rest = content && contentsSpeltBy(text.slice(end));
    if (content && rest)
      return [
        ...new Set([content, ...(content === "name" && first.endsWith("规格") ? ["strength" as const] : []), ...rest]),
      ];
  }
  return undefined;
}

function columnsOf(rows: Row[]): Column[] {
  const columns: Cell[] = [];
  const known = (cell: Cell) => cell.contents.some((content) => content !== "unknown");
  const cells = rows.flatMap(cellsIn).filter(({ spans }) => !spans.every((span) => DIGIT_BOXES.test(textOf(span))));
  const shares = (a: Cell, b: Cell) =>
    sharedWidth(a.rect, b.rect) > 0.3 * Math.min(a.rect.right - a.rect.left, b.rect.right - b.rect.left);
  // A heading over several others names their group and no column.
  const isGroup = (cell: Cell) => {
    const under = cells.filter((other) => other.rect.top > middleY(cell.rect) && shares(cell, other));
    return !known(cell) && under.some((one) => under.some((other) => !shares(one, other)));
  };
  const isOwn = (segment: Span, cell: Cell) =>
    cells.every((other) => other === cell || !overlaps(other.spans[0] as Span, segment));
  for (const cell of cells.filter((one) => !isGroup(one))) {
    const above = columns.find((column) => shares(column, cell));
    const text = cell.spans.map((span) =>
      textOf(cell.spans.length > 1 && isOwn(segmentAt(span), cell) ? segmentAt(span) : span),
    );
    const column = above ?? cell;
    column.text = (column.text ?? "") + [...new Set(text)].join("");
    if (above) stack(above, cell);
    else columns.push(cell);
  }
  for (const column of columns) {
    const spelt = contentsSpeltBy(column.text ?? "") ?? [];
    if (spelt.length > 0) column.contents = spelt;
  }
  const boxes = rows.flatMap((row) => row.segments.filter((segment) => DIGIT_BOXES.test(textOf(segment))));
  const amount = columns.find(({ contents }) => contents.includes("total"));
  if (amount && boxes.some((box) => textOf(box).includes("分")))
    for (const { rect } of boxes) amount.rect = union(amount.rect, rect);
  const named = columns.find(({ contents }) => contents.includes("name"));
  if (named && columns.some((column) => column !== named && column.contents.includes("strength"))) {
    named.contents = named.contents.filter((content) => content !== "strength");
  }
  return columns.sort((a, b) => a.rect.left + a.rect.right - b.rect.left - b.rect.right);
}

const contentsIn = (row: Row) => new Set(row.phrases.flatMap((phrase) => contentOf(phrase.roles) ?? []));

const isPlain = (row: Row) => !/\d{3}|\d[.,]\d|:\s*\S/.test(row.text);

/** Whether most of a row's segments make a wording, or the start of one, with the print above or below them. */
function wraps(row: Row, rows: Row[]): boolean {
  const near = rows
    .filter(({ index }) => index !== row.index && Math.abs(index - row.index) <= 2)
    .flatMap(({ segments }) => segments);
  const wrapping = row.segments.filter((segment) => {
    const others = near.filter(({ rect }) => sharedWidth(rect, segment.rect) > 0);
    const texts = (step: number) =>
      others.filter((other) => Math.sign(other.row.index - row.index) === step).map(textOf);
    const own = textOf(segment);
    return [texts(-1).join("") + own, (texts(-1).at(-1) ?? "") + own, own + (texts(1)[0] ?? "")].some(
      (text) => text !== own && (rolesOfWording(text) || (text.includes("/") && contentsSpeltBy(text))),
    );
  });
  return wrapping.length >= row.segments.length / 2;
}

/** The first band of headings among these rows. */
export function headingsAmong(rows: Row[], { height }: Print): Headings | undefined {
  const joins = (row: Row | undefined, neighbour: Row) =>
    row !== undefined &&
    isPlain(row) &&
    Math.abs(middleY(row.rect) - middleY(neighbour.rect)) < 2.2 * Math.max(height, row.height) &&
    !row.phrases.some((phrase) => hasRole(phrase, "shippingNoteTitle", "invoiceTitle", "buyer")) &&
    (coverage(
      wholeRow(row),
      row.phrases.filter(({ roles }) => contentOf(roles)),
    ) >= 0.5 ||
      DIGIT_BOXES.test(row.text) ||
      (!/\d/.test(row.text) && wraps(row, rows)));
  for (const [index, row] of rows.entries()) {
    if (contentsIn(row).size < 2 || !isPlain(row) || coverage(wholeRow(row)) < 0.4) continue;
    let [first, last] = [index, index];
    while (first > index - 2 && joins(rows[first - 1], rows[first] as Row)) first--;
    while (last < index + 4 && joins(rows[last + 1], rows[last] as Row)) last++;
    const band = rows.slice(first, last + 1);
    const contents = new Set(band.flatMap((one) => [...contentsIn(one)]));
    const listsGoods = ["name", "quantity", "lot", "code"].some((content) => contents.has(content as Content));
    if (contents.size >= MIN_COLUMNS && listsGoods) return { rows: band, columns: columnsOf(band) };
  }
  return undefined;
}
