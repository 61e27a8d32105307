// Where the recogniser wavers inside a word, spelling decides among its own readings. Figures and codes are left alone.
import { maxBy } from "../../../domain/statistics.ts";
import type { Steps } from "../ctc.ts";
import { BOUNDARY, fold, isGlyph, ORDER, type Spelling } from "./spelling.ts";

const BLANK = 0;
/** A word is weighed only if another text has this much of some step. */
const WAVERING = 0.04;
const LEAST_ODDS = 0.004;
const SURE_SPACE = 0.9;
const BEAM = 6;
/** How much spelling counts beside the eye, and the cost of a usual character, which neither gains nor loses. */
const SAY = { latin: { weight: 0.6, usual: 2.5 }, glyphs: { weight: 0.25, usual: 6 } };
/** A character that spelling chose is never sure, so that it is read again, and shown as doubtful if it stays so. */
const OVERRULING_ODDS = 0.6;

type Script = keyof typeof SAY;

interface Choice {
  label: number;
  before: Choice | undefined;
}

/** All the paths through the steps so far that give one text and end on one class. `choice` ends the likeliest. */
interface Reading {
  text: string;
  history: string;
  odds: number;
  choice: Choice;
}

export class Respeller {
  readonly #alphabet: readonly string[];
  readonly #spelling: Spelling;
  readonly #folded: string[] = [];

  constructor(alphabet: readonly string[], spelling: Spelling) {
    this.#alphabet = alphabet;
    this.#spelling = spelling;
  }

  /** Changes the steps of one line in place. */
  respell(steps: Steps): void {
    const count = steps.classes.length / steps.k;
    for (let from = 0, to = 0; to <= count; to++) {
      const at = to * steps.k;
      const isSpace = this.#alphabet[steps.classes[at] ?? BLANK] === " " && (steps.probabilities[at] ?? 0) > SURE_SPACE;
      if (to < count && !isSpace) continue;
      const script = wavers(steps, from, to) && this.#scriptOfWord(steps, from, to);
      if (script) overrule(steps, to, this.#bestPath(steps, from, to, script));
      from = to + 1;
    }
  }

  #fold(label: number): string {
    this.#folded[label] ??= fold(this.#alphabet[label] ?? "");
    return this.#folded[label];
  }

  /** One digit among three letters or more may be a misread letter. Any more, and it is a code or a figure. */
  #scriptOfWord({ k, classes }: Steps, from: number, to: number): Script | undefined {
    let [letters, digits, glyphs] = [0, 0, 0];
    for (let step = from; step < to; step++) {
      const label = classes[step * k] as number;
      const folded = label === classes[(step - 1) * k] ? BOUNDARY : this.#fold(label);
      if (folded === "0") digits++;
      else if (isGlyph(folded)) glyphs++;
      else if (folded !== BOUNDARY) letters++;
    }
    if (glyphs > 1) return "glyphs";
    return digits <= 1 && letters > 1 + digits ? "latin" : undefined;
  }

  /** Spelling never puts in a digit. Chinese has no spaces to part its codes from its words, so only glyphs change. */
  #mayReplace(seen: number, other: number, script: Script): boolean {
    return script === "latin" ? this.#fold(other) !== "0" : isGlyph(this.#fold(seen)) && isGlyph(this.#fold(other));
  }

  #say(history: string, folded: string): number {
    if (folded === BOUNDARY && history === BOUNDARY) return 1;
    const { weight, usual } = isGlyph(folded) ? SAY.glyphs : SAY.latin;
    return Math.exp(weight * (usual - this.#spelling(history, folded)));
  }

  #extended({ text, history, odds, choice }: Reading, label: number, seen: number): Reading {
    const next = { text, history, odds: odds * seen, choice: { label, before: choice } };
    if (label === BLANK || label === choice.label) return next;
    const folded = this.#fold(label);
    next.text += this.#alphabet[label];
    next.history = folded === BOUNDARY ? BOUNDARY : (history + folded).slice(1 - ORDER.latin);
    next.odds *= this.#say(history, folded);
    return next;
  }

  #bestPath({ k, classes, probabilities }: Steps, from: number, to: number, script: Script): Choice {
    let readings: Reading[] = [{ text: "", history: BOUNDARY, odds: 1, choice: { label: BLANK, before: undefined } }];
    for (let step = from; step < to; step++) {
      const next: Reading[] = [];
      const first = step * k;
      for (let at = first; at < first + k && (at === first || (probabilities[at] as number) >= LEAST_ODDS); at++) {
        if (at > first && !this.#mayReplace(classes[first] as number, classes[at] as number, script)) continue;
        for (const reading of readings) {
          gather(next, this.#extended(reading, classes[at] as number, probabilities[at] as number));
        }
      }
      readings = next.length > BEAM ? next.sort((a, b) => b.odds - a.odds).slice(0, BEAM) : next;
    }
    const ended = ({ odds, history }: Reading) => odds * this.#say(history, BOUNDARY);
    return (maxBy(readings, ended) as Reading).choice;
  }
}

function gather(readings: Reading[], reading: Reading): void {
  const same = readings.find(({ text, choice }) => choice.label === reading.choice.label && text === reading.text);
  if (!same) return void readings.push(reading);
  if (reading.odds > same.odds) same.choice = reading.choice;
  same.odds += reading.odds;
}

/** Doubt about which of two steps a character stands on is no doubt about the text. */
function wavers({ k, classes, probabilities }: Steps, from: number, to: number): boolean {
  for (let at = from * k; at < to * k; at += k) {
    if ((probabilities[at + 1] as number) < WAVERING) continue;
    const character = classes[at] === BLANK ? classes[at + 1] : classes[at + 1] === BLANK ? classes[at] : undefined;
    if ((character === classes[at - k]) === (character === classes[at + k])) return true;
  }
  return false;
}

/** Puts the path's class first at each step where it was not. */
function overrule({ k, classes, probabilities }: Steps, to: number, last: Choice): void {
  for (let step = to - 1, choice = last; choice.before; step--, choice = choice.before) {
    const first = step * k;
    const at = classes.indexOf(choice.label, first);
    if (at === first) continue;
    const rest = (1 - OVERRULING_ODDS) / (1 - (probabilities[at] as number));
    classes.copyWithin(first + 1, first, at)[first] = choice.label;
    probabilities.copyWithin(first + 1, first, at)[first] = OVERRULING_ODDS;
    for (let other = first + 1; other < first + k; other++) (probabilities[other] as number) *= rest;
  }
}
