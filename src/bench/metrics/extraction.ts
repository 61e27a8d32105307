// KORIE's extraction protocol: values are compared after normalising, and items are aligned greedily by name and price.

import { amountReadings } from "../../domain/amounts.ts";
import { dateReadings, parseTime } from "../../domain/dates.ts";
import { sum } from "../../domain/statistics.ts";
import { editDistance } from "./edits.ts";
import type { Matches } from "./matches.ts";

type Values = Partial<Record<string, string>>;

export interface Labels {
  fields: Values;
  /** Absent where a set does not label them. */
  items?: Values[];
}

export const HEADER_FIELDS = ["merchant", "address", "phone", "number", "date", "time", "subtotal", "tax", "total"];
export const ITEM_ATTRIBUTES = ["name", "quantity", "unit", "unitPrice", "total"];
const NUMBERS = ["subtotal", "tax", "total", "quantity", "unitPrice"];
const WEEKDAY = /(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?/i;
const LEAST_LIKENESS = 0.5;

const folded = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Every value that the text can stand for: a label gives `03/04/18` and `1.500` as they are printed. */
function meaningsOf(name: string, text: string): string[] {
  let meanings: (string | undefined)[] = [];
  if (name === "date") meanings = Object.values(dateReadings(text.replace(WEEKDAY, "")));
  else if (name === "time") meanings = [parseTime(text)?.slice(0, 5)];
  else if (NUMBERS.includes(name)) {
    meanings = Object.values(amountReadings(/\.?\d(?:[\d.,]*\d)?(?=\D*$)/.exec(text)?.[0] ?? "") ?? {}).map((amount) =>
      String(Number(amount)),
    );
  }
  const known = meanings.filter((meaning) => meaning !== undefined);
  return known.length > 0 ? known : [folded(text)];
}

export function isSameValue(name: string, said: string | undefined, wanted: string | undefined): boolean {
  if (!said || !wanted) return false;
  // What is said is in normal form already, where a point is the decimal mark.
  const [meaning = ""] = meaningsOf(name, said);
  return meaningsOf(name, wanted).includes(meaning);
}

const matchesIn = (name: string, said: Values | undefined, wanted: Values | undefined): Matches => ({
  hits: Number(isSameValue(name, said?.[name], wanted?.[name])),
  said: Number(Boolean(said?.[name])),
  wanted: Number(Boolean(wanted?.[name])),
});

function likeness(said: Values, wanted: Values): number {
  const [a, b] = [[...folded(said.name ?? "")], [...folded(wanted.name ?? "")]];
  const byName = 1 - editDistance(a, b) / Math.max(a.length, b.length, 1);
  return byName + Number(isSameValue("total", said.total, wanted.total)) / 2;
}

/** Every item of either list appears once, with its partner if it has one. */
function alignItems(said: Values[], wanted: Values[]): [Values | undefined, Values | undefined][] {
  const [freeSaid, freeWanted] = [new Set(said), new Set(wanted)];
  const pairs = said
    .flatMap((one) => wanted.map((other) => ({ one, other, score: likeness(one, other) })))
    .sort((a, b) => b.score - a.score)
    .filter(
      ({ one, other, score }) =>
        score >= LEAST_LIKENESS && freeWanted.has(other) && freeSaid.delete(one) && freeWanted.delete(other),
    );
  return [
    ...pairs.map(({ one, other }): [Values, Values] => [one, other]),
    ...[...freeSaid].map((one): [Values, undefined] => [one, undefined]),
    ...[...freeWanted].map((other): [undefined, Values] => [undefined, other]),
  ];
}

export function addMatches(all: Matches[]): Matches {
  const total = (key: keyof Matches) => sum(all.map((matches) => matches[key]));
  return { hits: total("hits"), said: total("said"), wanted: total("wanted") };
}

/** By header field, and by item attribute as `item.name` and so on. */
export function scoreDocument(said: Labels, wanted: Labels): Record<string, Matches> {
  const pairs = wanted.items ? alignItems(said.items ?? [], wanted.items) : [];
  return Object.fromEntries([
    ...HEADER_FIELDS.map((name) => [name, matchesIn(name, said.fields, wanted.fields)]),
    ...ITEM_ATTRIBUTES.map((name) => [
      `item.${name}`,
      addMatches(pairs.map(([one, other]) => matchesIn(name, one, other))),
    ]),
  ]);
}
