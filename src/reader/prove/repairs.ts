// Other ways to read a figure. Each comes from the recogniser's own runners-up or from a lost mark; none is invented.
import { type Amount, absolute, decimalPlaces } from "../../domain/money.ts";
import { amountOf, type Figure, unitsOf } from "../fields/figures.ts";
import { glyphsOf } from "../text/print.ts";

export interface Version {
  value: Amount;
  units: number;
  /** In log-odds; nothing for the figure as it was read. */
  cost: number;
}

const LEAST_CONFIDENCE = 0.004;
const MAX_REPAIRS = 3;
const BASE_COST = 1.2;
const LOST_MARK_COST = 0.8;

/** The figure as read comes first. */
export function versionsOf(figure: Figure, places: number): Version[] {
  const repairs: Version[] = [];
  const add = (value: Amount, cost: number) => {
    const units = unitsOf(value);
    if (units !== figure.units && Number.isFinite(units)) repairs.push({ value: amountOf(units, places), units, cost });
  };
  const { value } = figure;
  const decimals = decimalPlaces(value);
  if (figure.row.sheet.source === "ocr") {
    // The point was lost or read as a comma, or a tax code was read as one more digit.
    if (places === 2 && decimals === 0 && /\d{3}/.test(value)) add(amountOf(figure.units / 100, 2), LOST_MARK_COST);
    if (places === 2 && decimals === 3) add(value.slice(0, -1), LOST_MARK_COST);
    // A speck or a leader passes for a minus.
    if (figure.units < 0) add(absolute(value), BASE_COST);
    if (places === 0 && decimals === 4) add(value.slice(0, -1).replace(".", ""), LOST_MARK_COST);
    if (places === 0 && decimals === 2) add(amountOf(figure.units * 1000, 0), BASE_COST);
    const digits = glyphsOf(figure).filter(({ character }) => /\d/.test(character.text));
    const indexes = [...value.matchAll(/\d/g)].map(({ index }) => index);
    for (const [nth, { character }] of digits.length === indexes.length ? digits.entries() : []) {
      const at = indexes[nth] as number;
      for (const other of character.runnersUp ?? []) {
        const isDigit = /^\d$/.test(other.text);
        const isNothing = (other.text === "" || (nth === 0 && !isDigit)) && at < value.length - decimals;
        if (other.confidence < LEAST_CONFIDENCE || !(isDigit || isNothing)) continue;
        const cost = BASE_COST + 0.35 * Math.log(character.confidence / other.confidence);
        add(`${value.slice(0, at)}${isDigit ? other.text : ""}${value.slice(at + 1)}`, cost);
      }
    }
  }
  return [{ value, units: figure.units, cost: 0 }, ...repairs.sort((a, b) => a.cost - b.cost).slice(0, MAX_REPAIRS)];
}
