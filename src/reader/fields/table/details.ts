// What is printed with labels of its own among an item's lines: "Lot: A1207  Exp: 05/2028".
import type { Item, ItemFieldName } from "../../../domain/document.ts";
import { DRUG_APPROVAL } from "../../../domain/identifiers.ts";
import { hasRole, matchesIn, type Phrase, phrasesIn, type Row, type Span, textOf, wholeRow } from "../../text/print.ts";
import type { Figures } from "../figures.ts";
import { valueBeside } from "../labelled.ts";
import type { Paper } from "../paper.ts";
import { CONTENT_OF_ROLE } from "./headings.ts";
import { cellField, packDate } from "./values.ts";

/** These are known by their look, so their labels need no colon. */
const EVIDENT = ["itemLot", "itemExpiry", "itemMade"] as const;
const LOT = /^[A-Za-z\d][\w/-]*/g;
const DATE = /^\d{4}\s*年\s*\d\d?\s*月(?:\s*\d\d?\s*日)?|^(?:\d\d? )?\p{L}{3,9}\.? \d{2,4}|^[\w./-]+\w/gu;
const APPROVAL = new RegExp(DRUG_APPROVAL, "g");

export function isDetailLabel(phrase: Phrase): boolean {
  const after = phrase.row.text.slice(phrase.end);
  const hasColon = /^\.?\s?:/.test(after) && CONTENT_OF_ROLE.some(([role]) => phrase.roles.has(role));
  return hasColon || (hasRole(phrase, ...EVIDENT) && /^[.#\s]*[A-Z]{0,4}-?\d[\w./-]{3}/.test(after));
}

function detailsIn(row: Row): [ItemFieldName, Span][] {
  const details = phrasesIn(wholeRow(row))
    .filter(isDetailLabel)
    .flatMap((label): [ItemFieldName, Span][] => {
      const name = CONTENT_OF_ROLE.find(([role]) => label.roles.has(role))?.[1];
      const beside = valueBeside(label, isDetailLabel);
      if (!beside || !name || name === "position" || name === "other" || name === "unknown") return [];
      const [approval] = name === "approval" ? [] : matchesIn(beside, APPROVAL);
      const isDate = name === "made" || name === "expiry";
      const value =
        name === "lot" || isDate
          ? matchesIn(beside, isDate ? DATE : LOT)[0]
          : { ...beside, end: approval?.start ?? beside.end };
      return value && (!isDate || packDate(textOf(value)) || /\d{4}/.test(textOf(value))) ? [[name, value]] : [];
    });
  return [...details, ...matchesIn(wholeRow(row), APPROVAL).map((span): [ItemFieldName, Span] => ["approval", span])];
}

/** Adds the details in these rows to an item. A second lot makes a second item. */
export function withDetails(item: Item, rows: Row[], paper: Paper, figures: Figures): Item[] {
  const lots: Item[] = [{}];
  for (const [name, span] of rows.flatMap(detailsIn)) {
    if (name === "lot" && lots.at(-1)?.lot) lots.push({});
    const lot = lots.at(-1) as Item;
    const field = cellField(name, [span], figures, paper.locale.order);
    if (field) lot[name] ??= field;
  }
  const [first] = lots;
  if (lots.length === 1) return [{ ...first, ...item }];
  const { lot: _lot, made: _made, expiry: _expiry, quantity: _quantity, total, ...product } = { ...first, ...item };
  // The line's amount covers all its lots, so it stays with the first alone.
  return lots.map((lot, index) => ({ ...product, ...(index === 0 && total ? { total } : {}), ...lot }));
}

export const hasLot = (row: Row): boolean =>
  row.phrases.some((phrase) => hasRole(phrase, "itemLot") && isDetailLabel(phrase));
