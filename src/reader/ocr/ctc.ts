// From a recogniser's steps along a line to characters, by the best path of connectionist temporal classification.
import type { Quad } from "../../domain/geometry.ts";
import type { Character, Line } from "../../domain/sheet.ts";
import { clamp, median, sum } from "./statistics.ts";

/** The `k` most probable classes at each step, best first, step after step. Class 0 is the blank. */
export interface Steps {
  k: number;
  classes: ArrayLike<number | bigint>;
  probabilities: ArrayLike<number>;
}

/** Less probable readings than this never win a sum back, and only swell what is stored. */
const LEAST_RUNNER_UP = 0.002;

/** For a network that gives the probability of every class at every step. */
export function topSteps(scores: Float32Array, classCount: number, k: number): Steps {
  const count = scores.length / classCount;
  const classes = new Int32Array(count * k);
  const probabilities = new Float32Array(count * k);
  for (let step = 0; step < count; step++) {
    const [first, row] = [step * k, step * classCount];
    // Most steps are sure blanks, and the search ends once too little probability is left to matter.
    for (let label = 0, unseen = 1; label < classCount && unseen >= LEAST_RUNNER_UP; label++) {
      const score = scores[row + label] ?? 0;
      if (score < LEAST_RUNNER_UP) continue;
      unseen -= score;
      let rank = first + k;
      for (; rank > first && score > (probabilities[rank - 1] ?? 0); rank--) {
        if (rank === first + k) continue;
        probabilities[rank] = probabilities[rank - 1] ?? 0;
        classes[rank] = classes[rank - 1] ?? 0;
      }
      if (rank === first + k) continue;
      probabilities[rank] = score;
      classes[rank] = label;
    }
  }
  return { k, classes, probabilities };
}

/** Steps in a row that agree on a class. `best` is the surest of them. */
interface Spike {
  label: number;
  first: number;
  last: number;
  best: number;
}

function findSpikes({ k, classes, probabilities }: Steps): Spike[] {
  const spikes: Spike[] = [];
  for (let step = 0; step * k < classes.length; step++) {
    const label = Number(classes[step * k]);
    if (label === 0) continue;
    const open = spikes.at(-1);
    if (open?.label === label && open.last === step - 1) {
      open.last = step;
      if ((probabilities[step * k] ?? 0) > (probabilities[open.best * k] ?? 0)) open.best = step;
    } else spikes.push({ label, first: step, last: step, best: step });
  }
  return spikes;
}

function runnersUpAt({ k, classes, probabilities }: Steps, step: number, alphabet: readonly string[]) {
  const found: NonNullable<Character["runnersUp"]> = [];
  for (let at = step * k + 1; at < (step + 1) * k; at++) {
    const confidence = probabilities[at] ?? 0;
    if (confidence >= LEAST_RUNNER_UP) found.push({ text: alphabet[Number(classes[at])] ?? "", confidence });
  }
  return found.length > 0 ? { runnersUp: found } : {};
}

/** A character reaches halfway to its neighbours, but beside a gap no further than this many usual pitches. */
const MOST_REACH = 0.75;

/**
 * `alphabet` is indexed by class, with "" for the blank. The line itself starts at step `start` and is `length` steps
 * long; the rest is padding. Both may be fractions.
 */
export function decodeSteps(steps: Steps, alphabet: readonly string[], length: number, start = 0): Character[] {
  const spikes = findSpikes(steps);
  const centres = spikes.map(({ first, last }) => (first + last + 1) / 2 - start);
  const gaps = centres.slice(1).map((centre, i) => centre - (centres[i] ?? 0));
  const pitch = median(gaps, (gap) => gap) || length;
  const reach = (gap = pitch) => Math.min(gap / 2, pitch * MOST_REACH);
  return spikes.map(({ label, best }, i) => ({
    text: alphabet[label] ?? "",
    from: clamp(((centres[i] ?? 0) - reach(gaps[i - 1])) / length, 0, 1),
    to: clamp(((centres[i] ?? 0) + reach(gaps[i])) / length, 0, 1),
    confidence: steps.probabilities[best * steps.k] ?? 0,
    ...runnersUpAt(steps, best, alphabet),
  }));
}

/** Drops spaces at the ends and doubled ones. The line's confidence is the mean of its printed characters'. */
export function makeLine(quad: Quad, read: Character[]): Line {
  const isPrinted = (character?: Character) => Boolean(character?.text.trim());
  const characters = read.filter((character, i) => isPrinted(character) || isPrinted(read[i - 1]));
  if (!isPrinted(characters.at(-1))) characters.pop();
  const confidences = characters.filter(isPrinted).map((character) => character.confidence);
  const text = characters.map((character) => character.text).join("");
  return { text, quad, confidence: sum(confidences) / Math.max(1, confidences.length), characters };
}
