// From a document's sheets to its reading: fields, items, taxes, pairs and checks, each with its state.

import { checkSums } from "../domain/checks.ts";
import type { Business, Check, Field, Fields, Item, Reading } from "../domain/document.ts";
import { isNegative, negate } from "../domain/money.ts";
import type { Sheet } from "../domain/sheet.ts";
import type { Debug } from "./debug.ts";
import { beliefIn, linkageIn } from "./fields/belief.ts";
import { dateFields, datesIn } from "./fields/dates.ts";
import { entriesOf } from "./fields/entries.ts";
import { favouring } from "./fields/favoured.ts";
import { type Figures, figuresOf, unitsOf } from "./fields/figures.ts";
import { kindOf, titleOf } from "./fields/kind.ts";
import { linesInOrder } from "./fields/lines.ts";
import { currencyOn, localeOf } from "./fields/locale.ts";
import { pairsOf } from "./fields/pairs/pairs.ts";
import { doubted, type Paper, present } from "./fields/paper.ts";
import { partyFields } from "./fields/parties.ts";
import { referenceFields } from "./fields/references.ts";
import { blockItems } from "./fields/table/blocks.ts";
import { type Table, tableOf, withDatesChecked, withGapsMarked } from "./fields/table/table.ts";
import { taxLinesOf } from "./fields/tax-table.ts";
import { tillItems } from "./fields/till-items.ts";
import { layoutOf } from "./layout/layout.ts";
import { bestAligned } from "./prove/alignment.ts";
import { statementOf } from "./prove/codes.ts";
import { withProductChecked } from "./prove/item-sums.ts";
import { fieldOfSteps } from "./prove/proofs.ts";
import { withRates } from "./prove/rates.ts";
import { reconcile, type Source, statedRow } from "./prove/statements.ts";
import { type Sums, sumsOf } from "./prove/sums.ts";
import { ALL_TAX_READ, calibrated, statusOf, withTotalChecked } from "./prove/verdict.ts";
import { printOf } from "./text/phrases.ts";
import { type Print, wholeRow } from "./text/print.ts";
import { isTillRoll } from "./text/shape.ts";
import type { Favoured } from "./types.ts";

export interface UnderstandOptions {
  business?: Business;
  invoiceXml?: string;
  favoured?: Favoured[];
  debug?: Debug;
  /** Leaves a source of evidence out, so that a benchmark can show what it adds. */
  without?: "layout" | "proof";
}

type Values = Partial<Record<string, Field>>;

const SIGNED = new Set(["subtotal", "service", "tip", "tax", "total", "net", "amount"]);

function mapFields<T extends Values>(values: T, change: (field: Field, name: string) => Field): T {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, field]) => (field ? [[name, change(field, name)]] : [])),
  ) as T;
}

/** A credit note prints its amounts as positive, but they are booked as negative. */
const negated = <T extends Values>(values: T): T =>
  mapFields(values, (field, name) => (SIGNED.has(name) ? { ...field, value: negate(field.value) } : field));

function codesOn(sheets: Sheet[]): Source[] {
  return sheets.flatMap(({ page, barcodes }) =>
    barcodes.flatMap(({ text, quad }): Source[] => {
      const statement = statementOf(text);
      return statement ? [{ ...statement, reason: "barcodeAgrees", boxes: [{ page, quad }] }] : [];
    }),
  );
}

/** `rows` are surely those of items. */
function itemsOf(paper: Paper, figures: Figures, table: Table | undefined, { steps, proofs }: Sums) {
  if (!table) {
    const priced = tillItems(paper, figures, steps, proofs);
    const rows = new Set(priced.flatMap(({ item, rows }) => (item.total?.reason === "sumsAgree" ? rows : [])));
    return { items: blockItems(paper, figures, priced) ?? priced.map(({ item }) => item), rows };
  }
  const items = table.items.map(({ item, total }): Item => {
    const step = steps.find(({ entry }) => entry.figure === total);
    return step && item.total?.reason !== "inferred"
      ? { ...item, total: fieldOfSteps([step], proofs, figures.places) }
      : item;
  });
  return { items, rows: table.rows };
}

function readPrint(paper: Paper, sources: Source[], weighsSums: boolean) {
  const allDates = paper.rows.flatMap((row) => datesIn(wholeRow(row)));
  const figures = figuresOf(
    paper,
    allDates.filter(({ score }) => score > 0),
  );
  const table = tableOf(paper, figures);
  const dates = allDates.filter(({ row }) => !table?.rows.has(row));
  const taxLines = taxLinesOf(paper, figures, table?.rows);
  const entries = entriesOf(paper, figures, taxLines, table);
  const witnesses = sources.flatMap(({ values, reason }) =>
    values.total ? [{ units: Math.abs(unitsOf(values.total)), reason }] : [],
  );
  const sums = sumsOf(paper, entries, { taxLines, figures, coded: witnesses, weighsSums });
  const { items: listed, rows: itemRows } = itemsOf(paper, figures, table, sums);
  const { buyerLines, ...parties } = partyFields(paper, itemRows);
  const when = dateFields(paper, dates.length > 0 ? dates : allDates);
  const currency = currencyOn(when.date?.value, paper.locale);
  let fields: Fields = present({
    ...parties,
    ...referenceFields(paper, dates, buyerLines),
    ...when,
    currency,
    ...sums.fields,
    tax: sums.tax,
  });
  let items = withGapsMarked(listed).map(withProductChecked).map(withDatesChecked);
  let taxes = withRates(sums.taxes, items, fields.total, paper.locale.country, figures.places);
  const refund = titleOf(paper, "refundTitle");
  const firstAmount = sums.steps.find(({ entry }) => entry.figure.form === "money")?.entry.figure.row.index ?? Infinity;
  if (fields.total && !isNegative(fields.total.value) && refund && refund.row.index < firstAmount) {
    [fields, items, taxes] = [negated(fields), items.map(negated), taxes.map(negated)];
    // Tills print a refund with its minus, so there the word alone is not enough.
    if (fields.total && isTillRoll(paper)) fields.total = doubted(fields.total, "evidenceDisagrees");
  }
  return { paper, fields, items, taxes, isTaxComplete: sums.isComplete, score: sums.score };
}

export async function understand(
  sheets: Sheet[],
  { business = {}, invoiceXml, favoured, debug, without }: UnderstandOptions = {},
): Promise<Reading> {
  const xml = invoiceXml ? (await import("./prove/invoice-xml.ts")).readInvoiceXml(invoiceXml) : undefined;
  const sources: Source[] = [...codesOn(sheets), ...(xml ? [{ ...xml, reason: "xmlAgrees" as const, boxes: [] }] : [])];
  const print = printOf(sheets);
  const layout = without === "layout" ? undefined : await layoutOf(print);
  if (layout && debug) await (await import("./layout/picture.ts")).drawLayout(layout, debug);
  const known = {
    business,
    locale: localeOf(print, business),
    belief: favouring(layout ? beliefIn(layout) : () => 0, favoured),
  };
  const readRows = (rows: Print) => readPrint({ ...rows, ...known }, sources, without !== "proof");
  const read = bestAligned(readRows(print), (tilt) => readRows(printOf(sheets, tilt)));
  const { paper } = read;
  const fields = sources.reduce((sofar, source) => reconcile(sofar, source, paper), read.fields);
  const items = xml?.items.length ? xml.items.map((item) => statedRow(item, paper)) : read.items;
  const taxes = xml?.taxes.length ? xml.taxes.map((tax) => statedRow(tax, paper)) : read.taxes;
  const checks: Check[] = checkSums({ fields, taxes, items }).map(({ name, passed }) => ({ name, passed }));
  if (fields.total && (read.isTaxComplete || xml?.taxes.length)) checks.push(ALL_TAX_READ);
  const pairs = pairsOf(paper, layout ? linkageIn(layout) : () => 0);
  const kind = xml ? "invoice" : kindOf(paper, fields, items, pairs.length);
  return {
    pages: [...new Set(sheets.map(({ page }) => page))],
    kind,
    status: statusOf({ kind, fields, checks }),
    fields: mapFields(withTotalChecked(fields, checks), calibrated),
    taxes: taxes.map((tax) => mapFields(tax, calibrated)),
    items: items.map((item) => mapFields(item, calibrated)),
    pairs,
    checks,
    lines: linesInOrder(paper, layout),
  };
}
