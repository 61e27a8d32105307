// Items from a table with headings, as on invoices and shipping notes.

import { lastDayOf } from "../../../domain/dates.ts";
import { type Field, ITEM_FIELD_NAMES, type Item, type ItemFieldName } from "../../../domain/document.ts";
import { boundsOf, quadOf, type Rect } from "../../../domain/geometry.ts";
import { maxBy, mean } from "../../../domain/statistics.ts";
import { letterCount, printedText, type Row, rectOf, type Span, textOf } from "../../text/print.ts";
import { isTillRoll } from "../../text/shape.ts";
import type { Figure, Figures } from "../figures.ts";
import { doubted, fieldOf, type Paper } from "../paper.ts";
import { anchorsOf } from "./anchors.ts";
import { type Body, bodiesOf } from "./body.ts";
import { dealCell } from "./cells.ts";
import { piecesByColumn } from "./columns.ts";
import { detailsIn, withDetails, withoutDetails } from "./details.ts";
import type { Content } from "./headings.ts";
import { withPlainFigures } from "./line-figures.ts";
import { cellsOf, levelOf } from "./records.ts";
import { cellField, figureIn, isNumeric, suits } from "./values.ts";

export interface TableItem {
  item: Item;
  /** Its amount, which the proof of the sums may yet repair. */
  total?: Figure;
}

export interface Table {
  items: TableItem[];
  rows: Set<Row>;
  /** Where its quantities stand: a figure under them counts goods, not money. */
  counts?: Rect;
}

/** One thing that a column holds, item by item. */
interface Series {
  content: Content;
  cells: Span[][];
  isGuessed?: boolean;
}

/** What a product's second lot leaves blank, because it is the same as the line above. */
const SHARED: ItemFieldName[] = [
  "name",
  "code",
  "form",
  "strength",
  "manufacturer",
  "holder",
  "approval",
  "unit",
  "unitPrice",
];
const GUESSABLE: Content[] = [
  "approval",
  "manufacturer",
  "expiry",
  "made",
  "strength",
  "unit",
  "form",
  "lot",
  "name",
  "total",
  "quantity",
  "unitPrice",
];

/** Without a heading, only decimals tell money from a count. */
const mayBeGuessed = (content: Content, text: string) =>
  (content !== "total" && content !== "unitPrice") || /[.,]\d\d/.test(text);

/** A column whose heading was misread is known by what it holds. */
function guessUnknown(series: Series[]): void {
  const isMedical = series.some(({ content }) => ["lot", "expiry", "approval", "made"].includes(content));
  for (const content of GUESSABLE.slice(isMedical ? 0 : -4)) {
    if (series.some((one) => one.content === content)) continue;
    const suitability = (one: Series) =>
      mean(one.cells.map(printedText).map((text) => (mayBeGuessed(content, text) ? suits(content, text) : 0)));
    const fitting = series.filter(
      (one) => one.content === "unknown" && suitability(one) >= (content === "name" ? 0.3 : 0.7),
    );
    const chosen = content === "expiry" || content === "total" ? fitting.at(-1) : fitting[0];
    if (chosen) Object.assign(chosen, { content, isGuessed: true });
  }
}

/** Of columns with like headings, the price and amount meant are those that the quantity joins. */
function chooseAmongAlike(series: Series[], figures: Figures): Map<Content, Series> {
  const all = (content: Content) => series.filter((one) => one.content === content);
  const numbers = (one: Series | undefined) => one?.cells.map((cell) => Number(figureIn(cell, figures)?.value)) ?? [];
  const possible = (content: Content) =>
    all(content).some(({ isGuessed }) => !isGuessed)
      ? all(content)
      : series.filter((one) => one.content === "unknown" || (one.isGuessed && isNumeric(one.content)));
  const triples = possible("quantity")
    .flatMap((quantity) =>
      possible("unitPrice").flatMap((unitPrice) => possible("total").map((total) => ({ quantity, unitPrice, total }))),
    )
    .filter((triple) => new Set(Object.values(triple)).size === 3)
    .filter(({ unitPrice, total }) =>
      [unitPrice, total].every(
        (one) => (isNumeric(one.content) && !one.isGuessed) || mayBeGuessed("total", printedText(one.cells.flat())),
      ),
    );
  const productsIn = ({ quantity, unitPrice, total }: (typeof triples)[number]) => {
    const [counts, prices] = [numbers(quantity), numbers(unitPrice)];
    return numbers(total).filter((amount, at) => Math.abs((counts[at] ?? 0) * (prices[at] ?? 0) - amount) < 0.011)
      .length;
  };
  const product = maxBy(triples.filter((triple) => productsIn(triple) > 0).reverse(), productsIn);
  const name = maxBy(all("name"), ({ cells }) => letterCount(printedText(cells.flat())));
  const suitability = ({ content, cells }: Series) =>
    mean(
      cells
        .map(printedText)
        .map((text) => suits(content, text) + (content === "taxRate" && text.includes("%") ? 2 : 0)),
    );
  const chosen = new Map(series.map(({ content }) => [content, maxBy(all(content), suitability) as Series]));
  for (const [content, one] of Object.entries({ total: all("total").at(-1), name, ...product }))
    if (one) chosen.set(content as Content, one);
  return chosen;
}

function itemAt(index: number, chosen: Map<Content, Series>, paper: Paper, figures: Figures): Item {
  const item: Item = {};
  for (const name of ITEM_FIELD_NAMES) {
    const series = chosen.get(name);
    const lines = series?.cells[index] ?? [];
    const field = cellField(name, lines, figures, paper.locale.order);
    if (!field) continue;
    const isUnsure =
      (name === "lot" || name === "expiry") &&
      (series?.isGuessed || lines.some((line) => "isCut" in line && line.isCut));
    item[name] = isUnsure ? doubted(field, "unclearLabel") : field;
  }
  const [, counted, measure] = /^(\d+) (\p{L}.*)$/u.exec(item.unit?.value ?? "") ?? [];
  if (item.unit && counted && measure && !item.quantity) {
    item.quantity = { ...item.unit, value: counted };
    item.unit = { ...item.unit, value: measure };
  }
  // The unit often follows the quantity in its cell: 24盒.
  const [count] = chosen.get("quantity")?.cells[index] ?? [];
  const unit = count && /(?<=\d ?)\p{L}{1,6}\.?$/u.exec(textOf(count));
  if (count && unit) item.unit ??= fieldOf([{ ...count, start: count.start + unit.index }]);
  return item;
}

/** A column of lots may hold a date under each, whose heading was not read. */
function withUnheadedDate(contents: Content[], lines: Span[], items: number): Content[] {
  const dates = lines.filter((line) => suits("expiry", textOf(line)) === 1);
  if (contents.join() !== "lot" || 2 * dates.length < items || lines.length < 1.5 * items) return contents;
  return dates[0] === lines[0] ? ["unknown", "lot"] : ["lot", "unknown"];
}

function itemsOf({ columns, body }: Body, paper: Paper, figures: Figures): Table {
  const pieces = piecesByColumn(body, columns, paper.height);
  const anchors = anchorsOf(columns, pieces, figures, paper.height);
  if (!anchors) return { items: [], rows: new Set() };
  const details = body.flatMap((row) => detailsIn(row, paper));
  const rows = anchors.levels.map(() => new Set<Row>());
  const series = columns.flatMap((column, index): Series[] => {
    const lines = (pieces[index] ?? []).sort((a, b) => levelOf(a) - levelOf(b));
    const contents = withUnheadedDate(column.contents, lines, anchors.levels.length);
    const cells = cellsOf(lines, { ...column, contents }, anchors, paper.height);
    for (const [at, cell] of cells.entries()) for (const { row } of cell) rows[at]?.add(row);
    const dealt = cells.map((cell) => dealCell(withoutDetails(cell, details), contents));
    return contents.map((content, place) => ({ content, cells: dealt.map((runs) => runs[place] ?? []) }));
  });
  guessUnknown(series);
  const chosen = chooseAmongAlike(series, figures);
  const rowsAt = (index: number) => [...(rows[index] ?? [])].sort((a, b) => a.index - b.index);
  const items: TableItem[] = [];
  for (const index of anchors.levels.keys()) {
    const item = withPlainFigures(
      itemAt(index, chosen, paper, figures),
      !["en", "zh", "ko", undefined].includes(paper.languages[0]),
    );
    const above = items.at(-1)?.item;
    if (item.lot && above && (!item.name || /^(?:同上|〃|"|ditto)$/i.test(item.name.value))) {
      delete item.name;
      for (const name of SHARED) if (above[name]) item[name] ??= above[name];
    }
    if (!item.name && !item.code && !item.lot && !(item.quantity && item.unitPrice)) continue;
    const total = figureIn(chosen.get("total")?.cells[index] ?? [], figures);
    const lots = withDetails(item, rowsAt(index), paper, figures);
    items.push(...lots.map((lot, place) => ({ item: lot, total: place === 0 ? total : undefined })));
  }
  const counts = boundsOf((chosen.get("quantity")?.cells.flat() ?? []).flatMap((span) => quadOf(rectOf(span))));
  return { items, rows: new Set(anchors.levels.flatMap((_, index) => rowsAt(index))), counts };
}

/** Made before expiry is the one check that a lot's dates allow. */
export function withDatesChecked(item: Item): Item {
  const { made, expiry } = item;
  if (!made || !expiry?.value || made.value < lastDayOf(expiry.value)) return item;
  return { ...item, made: doubted(made, "evidenceDisagrees"), expiry: doubted(expiry, "evidenceDisagrees") };
}

/** Where most lines have a lot or an expiry, a line without one is more likely unread than without, and must be looked at. */
export function withGapsMarked(items: Item[]): Item[] {
  const usual = (["lot", "expiry"] as const).filter(
    (name) => 2 * items.filter((item) => item[name]).length >= items.length,
  );
  return items.map((item) => {
    const missing = usual.filter((name) => !item[name] && (item.quantity || item.lot || item.expiry));
    const boxes = Object.values(item).flatMap((field) => field.boxes);
    const corners = boxes.filter(({ page }) => page === boxes[0]?.page).flatMap(({ quad }) => quad);
    const line = boxes.slice(0, 1).map(({ page }) => ({ page, quad: quadOf(boundsOf(corners)) }));
    const gap: Field = { value: "", text: "", confidence: 0, state: "doubtful", reason: "notFound", boxes: line };
    return { ...item, ...Object.fromEntries(missing.map((name) => [name, gap])) };
  });
}

/** A till roll's headings are too loosely set to cut columns by, unless it lists lots. */
export function tableOf(paper: Paper, figures: Figures): Table | undefined {
  const isRoll = isTillRoll(paper);
  const tables = bodiesOf(paper, figures)
    .filter(
      ({ columns }) =>
        !isRoll || columns.some(({ contents }) => contents.includes("lot") || contents.includes("expiry")),
    )
    .map((body) => itemsOf(body, paper, figures));
  const items = tables.flatMap((table) => table.items);
  return items.length > 0
    ? { items, rows: new Set(tables.flatMap(({ rows }) => [...rows])), counts: tables.at(-1)?.counts }
    : undefined;
}
