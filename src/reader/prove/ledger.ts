// Reads down the amounts as a bookkeeper would, keeping a running sum, and finds by beam search the most probable
// part for each: labels make a part likely, and a sum that comes out makes it far more so.

import { negate } from "../../domain/money.ts";
import { type Entry, wrongFormCost } from "../fields/entries.ts";
import { UNIT } from "../fields/figures.ts";
import type { Part } from "../fields/sum-labels.ts";
import { type Version, versionsOf } from "./repairs.ts";

export interface Step {
  entry: Entry;
  part: Part;
  version: Version;
  /** False for a figure that is only noted, such as tax that the prices already include. */
  isCounted: boolean;
  /** For a sum or a payment: whether the figures before it come to it, if there are any. */
  agrees?: boolean;
}

export interface Account {
  steps: Step[];
  /** The step that states what was charged. Where no total is printed it is a payment or a subtotal. */
  total?: Step;
  score: number;
}

const [ITEMS, SUMS, TOTALLED, PAYING] = [0, 1, 2, 3];

interface State {
  score: number;
  stage: number;
  running: number;
  /** How many figures have gone into `running` since it was last stated. */
  terms: number;
  /** The last subtotal, from which the next group of items counts. */
  base: number;
  paid: number;
  total?: Step;
  /** The best claim among the labels of that total and its repeats. */
  finality: number;
  step?: Step;
  previous?: State;
}

const BEAM = 28;
/** A reading this far behind the best cannot catch up on one sum. */
const BEAM_DEPTH = 6.5;
/** The log-odds that a sum of several figures, or a figure repeated, would not agree by chance. */
const SUM_BONUS = 4.2;
const REPEAT_BONUS = 2;
const ROUNDED_BONUS = 2.5;
const MOST_TAX = 0.3;
const NOTED_COST = 0.5;
const ITEM_COST_BY_STAGE = [0, 3.2, 4, 6];

/** Tax, service and tip come after the items, so what seems one of them among the items is more likely an item. */
const AFTER_CHARGE_COST = 1.2;
const followsCharge = ({ step }: State) => step?.part === "tax" || step?.part === "service" || step?.part === "tip";

/** Cash totals are rounded to five cents, or to a hundred of a small unit, often with no line to say so. */
function isRoundedFrom(stated: number, sum: number, places: number): boolean {
  const gap = Math.abs(stated - sum);
  if (places === 0) return gap <= UNIT || (gap < 100 * UNIT && stated % (100 * UNIT) === 0 && stated > 5000 * UNIT);
  return gap <= 10 || (gap <= 20 && stated % 50 === 0);
}

/** The states reached after one entry, and the worth of the best. */
interface Search {
  states: Map<number, State>;
  best: number;
  /** What agreement is worth: 1, or 0 to go by labels alone. */
  weight: number;
}

const worthOf = (state: State) => state.score + state.finality;

/** Of states with the same future, only the better is kept. */
function offer(search: Search, state: State): void {
  const { running, paid, stage, terms, total } = state;
  const key =
    running * 1.000003 +
    paid * 0.7310001 +
    (total?.version.units ?? 0) * 0.377 +
    stage * 0.11 +
    Math.min(terms, 2) * 0.013;
  const rival = search.states.get(key);
  if (!rival || worthOf(rival) < worthOf(state)) search.states.set(key, state);
  search.best = Math.max(search.best, worthOf(state));
}

/** The states that can follow when the entry plays this part with this value. */
function advance(from: State, step: Step, score: number, places: number, search: Search): void {
  const { part, entry } = step;
  const { units } = step.version;
  const size = Math.abs(units);
  const next = (gain: number, change: Partial<State>, how?: Partial<Step>) => {
    const finality = change.finality ?? from.finality;
    const worth = from.score + score + (gain > 0 ? gain * search.weight : gain);
    if (worth + finality < search.best - BEAM_DEPTH) return;
    const taken = how
      ? { entry, part, version: step.version, isCounted: how.isCounted ?? true, agrees: how.agrees }
      : step;
    offer(search, {
      score: worth,
      stage: change.stage ?? from.stage,
      running: change.running ?? from.running,
      terms: change.terms ?? from.terms,
      base: change.base ?? from.base,
      paid: change.paid ?? from.paid,
      total: change.finality === undefined ? from.total : taken,
      finality,
      step: taken,
      previous: from,
    });
  };
  const note = (cost = NOTED_COST) => step.version.cost === 0 && score > cost && next(-cost, {}, { isCounted: false });
  const add = (gain: number, term: number, stage = from.stage) =>
    next(gain, { running: from.running + term, terms: from.terms + (term === 0 ? 0 : 1), stage });
  const bonus = (stated: number, sum: number, terms: number) => {
    if (terms === 0 || stated === 0) return 0;
    if (stated === sum) return terms > 1 ? SUM_BONUS : REPEAT_BONUS;
    return isRoundedFrom(stated, sum, places) ? (terms > 1 ? ROUNDED_BONUS : 1) : 0;
  };
  // Rounding to a hundred is loose enough to be met by chance: it guides the search and proves nothing.
  const isLoose = places === 0 && Math.abs(units - from.running) > UNIT;
  const verdict = (gain: number) => ({ agrees: from.terms === 0 || (gain > 0 && isLoose) ? undefined : gain > 0 });
  const sign = from.running < 0 ? -1 : 1;
  const late = from.stage === PAYING ? -2 : 0;
  const due = from.total ? Math.abs(from.total.version.units) : Math.abs(from.running);
  switch (part) {
    case "item":
      add(
        -(ITEM_COST_BY_STAGE[from.stage] || (followsCharge(from) ? AFTER_CHARGE_COST : 0)),
        units,
        from.total ? from.stage : ITEMS,
      );
      return;
    case "discount":
      if (from.terms > 0) add(late, -sign * size);
      note();
      return;
    case "rounding":
      add(late, units);
      // Some tills print no sign on it.
      if (units > 0) {
        const version = { ...step.version, value: negate(step.version.value), units: -units };
        advance(from, { ...step, version }, score - 0.7, places, search);
      }
      note(1);
      return;
    case "exempt":
      note(0);
      return;
    case "tax":
    case "service":
    case "tip":
      if (from.terms > 0 && size <= Math.abs(from.running) * (part === "tax" ? MOST_TAX : 1)) {
        add(late, sign * size, from.stage);
      }
      if (from.terms === 0 || size < Math.abs(from.running) || from.terms > 1) note(part === "tax" ? 0.15 : NOTED_COST);
      return;
    case "net":
    case "subtotal": {
      const gain = bonus(units, from.running, from.terms);
      const change = { running: units, terms: 1, base: units, stage: Math.max(from.stage, SUMS) };
      // Goods at two rates, or two seats at a table, each have a sum of their own on the way to the total.
      const isGroupSum =
        from.base !== 0 && from.terms > 1 && !from.total && (units === from.running - from.base || units === from.base);
      if (isGroupSum && score > 0 && step.version.cost === 0) next(REPEAT_BONUS, {}, { isCounted: false });
      if (units !== 0 && !from.total && (from.paid !== due || due === 0))
        next(gain || (from.stage === ITEMS ? -0.2 : -0.8), change, verdict(gain));
      note(part === "net" ? 0.4 : 1);
      return;
    }
    case "total": {
      const gain = bonus(units, from.running, from.terms);
      const isRepeat = from.total?.version.units === units;
      const finality = isRepeat ? Math.max(from.finality, entry.finality) : entry.finality;
      const change = { running: units, terms: 1, stage: Math.max(from.stage, TOTALLED), finality };
      if (isRepeat) next(REPEAT_BONUS - (from.running === units ? 0 : 1), change, { agrees: true });
      else if (units === 0) next(from.running === 0 && from.paid === 0 ? -3 : -7, change);
      else if (gain > 0)
        next(gain + late, { ...change, finality: Math.max(finality, from.finality - 0.5) }, verdict(gain));
      else
        next(
          from.total ? late - 2.6 : from.stage === PAYING && (units < from.paid / 2 || from.paid === due) ? -3.5 : 0,
          { ...change, paid: 0 },
          verdict(gain),
        );
      return;
    }
    case "deposit":
    case "tendered": {
      const paid = from.paid + size;
      const isFirst = from.paid === 0;
      const gain = from.total ? bonus(paid, due, isFirst ? 1 : 2) : bonus(paid, due, from.terms);
      const stage = size === 0 ? from.stage : PAYING;
      const isShort = part === "tendered" && paid < due && size > 0;
      if (from.total || score > 0) {
        next(
          gain - (isShort ? 0.8 : 0) - (from.paid >= due && due > 0 ? 1 : 0),
          { paid, stage },
          gain > 0 ? { agrees: true } : {},
        );
      }
      if (!isFirst) note(size === from.paid || size === due ? 0 : 1);
      return;
    }
    case "change": {
      const gain = from.paid === 0 ? 0 : bonus(from.paid - size, due, size === 0 ? 0 : 2);
      const isOverpaid = from.paid > due && !isRoundedFrom(from.paid, due, places);
      if (from.total || from.paid > 0)
        next(
          gain,
          { stage: PAYING },
          from.paid === 0 ? {} : { agrees: size === 0 && !isOverpaid ? undefined : gain > 0 },
        );
      return;
    }
    case "balance":
      if (from.paid > 0 && (from.total || units === 0) && due - from.paid === units)
        next(units === 0 ? 1 : SUM_BONUS, {}, { agrees: units === 0 ? undefined : true });
      return;
  }
}

function stepsOf(last: State): Step[] {
  const steps: Step[] = [];
  for (let state: State | undefined = last; state?.step; state = state.previous) steps.push(state.step);
  return steps.reverse();
}

/** Where no total is printed: a payment with no change, or else a subtotal with nothing added to it. */
function standIn(steps: Step[]): Step | undefined {
  const payments = steps.filter(
    ({ part, isCounted, version }) => part === "tendered" && isCounted && version.units !== 0,
  );
  const hasChange = steps.some(({ part, version }) => part === "change" && version.units !== 0);
  if (payments.length === 1 && (!hasChange || payments[0]?.agrees)) return payments[0];
  const sizeOf = (wanted: Part) => Math.abs(steps.find(({ part }) => part === wanted)?.version.units ?? 0);
  const kept = steps.find(
    ({ part, version }) => hasChange && part === "tendered" && version.units === sizeOf("tendered") - sizeOf("change"),
  );
  if (kept) return kept;
  return steps.findLast(({ part, isCounted }) => (part === "subtotal" || part === "net") && isCounted);
}

/** The best account for each total that the paper could have, the best first. `support` is what other evidence gives a total. */
export function balance(
  entries: Entry[],
  places: number,
  weight: number,
  support: (units: number) => number,
): Account[] {
  let beam: State[] = [
    {
      score: 0,
      stage: ITEMS,
      running: 0,
      terms: 0,
      base: 0,
      paid: 0,
      total: undefined,
      finality: 0,
      step: undefined,
      previous: undefined,
    },
  ];
  for (const entry of entries) {
    const search: Search = { states: new Map(), best: -Infinity, weight };
    for (const state of beam) offer(search, state);
    for (const version of versionsOf(entry.figure, places)) {
      // A repair that gives a figure the form of an amount also answers the doubt about its form.
      const relief = version.cost > 0 && entry.figure.form !== "money" ? wrongFormCost(places) : 0;
      for (const [part, fit] of Object.entries(entry.scores) as [Part, number][]) {
        if (version.cost > 0 && fit + relief < 0) continue;
        const step = { entry, part, version, isCounted: true, agrees: undefined };
        const score = fit + relief - version.cost;
        for (const state of beam) {
          if (worthOf(state) + score + SUM_BONUS + entry.finality > search.best - BEAM_DEPTH)
            advance(state, step, score, places, search);
        }
      }
    }
    beam = [...search.states.values()]
      .filter((state) => worthOf(state) > search.best - BEAM_DEPTH)
      .sort((a, b) => worthOf(b) - worthOf(a))
      .slice(0, BEAM);
  }
  const accounts = beam.map((state): Account => {
    const steps = stepsOf(state);
    const total = state.total ?? standIn(steps);
    return { steps, total, score: worthOf(state) + (total ? weight * support(Math.abs(total.version.units)) : -1) };
  });
  const seen = new Set<number | undefined>();
  return accounts
    .sort((a, b) => b.score - a.score)
    .filter(({ total }) => !seen.has(total?.version.units) && seen.add(total?.version.units));
}
