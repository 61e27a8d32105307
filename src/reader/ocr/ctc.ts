// From a recogniser's steps along a line to characters, by the best path of connectionist temporal classification.
import type { Quad } from "../../domain/geometry.ts";
import type { Character, Line } from "../../domain/sheet.ts";
import { clamp, median, sum } from "../../domain/statistics.ts";

/** The `k` most probable classes at each step, best first, step after step. Class 0 is the blank. */
export interface Steps {
  k: number;
  classes: Int32Array;
  probabilities: Float32Array;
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

/** Steps in a row that agree on a class. */
interface Spike {
  label: number;
  first: number;
  last: number;
}

function oddsAt({ k, classes, probabilities }: Steps, step: number, label: number): number {
  for (let at = step * k; at < (step + 1) * k; at++) if (classes[at] === label) return probabilities[at] ?? 0;
  return 0;
}

/** A character that the network cannot place to the step wins no step, yet is more likely there than not. */
function splitSpike(steps: Steps, step: number, before?: Spike): Spike | undefined {
  const { k, classes, probabilities } = steps;
  if ((probabilities[step * k] ?? 1) > 0.85 || classes[(step + 1) * k] !== 0) return undefined;
  const label = classes[step * k + 1] as number;
  const isNeighbours = (before?.label === label && before.last >= step - 2) || classes[(step + 2) * k] === label;
  const absence = (1 - oddsAt(steps, step, label)) * (1 - oddsAt(steps, step + 1, label));
  return label !== 0 && !isNeighbours && absence < 0.5 ? { label, first: step, last: step + 1 } : undefined;
}

function findSpikes(steps: Steps): Spike[] {
  const spikes: Spike[] = [];
  for (let step = 0; step * steps.k < steps.classes.length; step++) {
    const label = steps.classes[step * steps.k] as number;
    const open = spikes.at(-1);
    if (label === 0) {
      const split = open?.last === step ? undefined : splitSpike(steps, step, open);
      if (split) spikes.push(split);
    } else if (open?.label === label && open.last === step - 1) open.last = step;
    else spikes.push({ label, first: step, last: step });
  }
  return spikes;
}

/** The odds of each reading of a spike, and of there being nothing, gathered from its steps and the two beside it. */
function readingsOf(steps: Steps, spikes: Spike[], index: number): [label: number, odds: number][] {
  const { k, classes, probabilities } = steps;
  const [before, { label, first, last }, after] = [spikes[index - 1], spikes[index] as Spike, spikes[index + 1]];
  const from = Math.max(first - 1, (before?.last ?? -1) + 1);
  const to = Math.min(last + 1, (after?.first ?? classes.length / k) - 1);
  const masses = new Map<number, number>();
  let [absence, total] = [1, 0];
  for (let step = from; step <= to; step++) {
    let present = 0;
    let unlisted = 1;
    for (let at = step * k; at < (step + 1) * k; at++) {
      const [other, odds] = [classes[at] as number, probabilities[at] as number];
      unlisted -= odds;
      const isBefores = other === before?.label && step <= before.last + 1 && step < last;
      const isAfters = other === after?.label && step >= after.first - 1 && step > first;
      const isOthers = other !== label && (isBefores || isAfters || step < first || step > last);
      if (other === 0 || isOthers || odds < LEAST_RUNNER_UP) continue;
      masses.set(other, (masses.get(other) ?? 0) + odds);
      present += odds;
    }
    if (step >= first && step <= last) present += Math.max(0, unlisted);
    absence *= Math.max(0, 1 - present);
    total += present;
  }
  const shares = [...masses].map(([other, mass]): [number, number] => [other, ((1 - absence) * mass) / total]);
  return [...shares, [0, absence] as [number, number]]
    .filter(([, odds]) => odds >= LEAST_RUNNER_UP)
    .sort((a, b) => b[1] - a[1]);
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
  return spikes.map(({ label }, i) => {
    const readings = readingsOf(steps, spikes, i);
    const runnersUp = readings
      .filter(([other]) => other !== label)
      .map(([other, confidence]) => ({ text: alphabet[other] ?? "", confidence }));
    return {
      text: alphabet[label] ?? "",
      from: clamp(((centres[i] ?? 0) - reach(gaps[i - 1])) / length, 0, 1),
      to: clamp(((centres[i] ?? 0) + reach(gaps[i])) / length, 0, 1),
      confidence: readings.find(([other]) => other === label)?.[1] ?? 0,
      ...(runnersUp.length > 0 && { runnersUp }),
    };
  });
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
