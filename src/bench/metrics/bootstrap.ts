import { sum } from "../../domain/statistics.ts";
import { Random } from "../../synth/random.ts";
import type { Figure } from "../bench.ts";

const RESAMPLINGS = 400;

/** A statistic of the documents, with the interval that holds 95% of its values on resampled documents. */
export function withInterval<T>(documents: readonly T[], statistic: (sample: readonly T[]) => number): Figure {
  const random = new Random(0);
  const resample = () => statistic(documents.map(() => random.pick(documents)));
  const values = Float64Array.from({ length: RESAMPLINGS }, resample).sort();
  const at = (share: number) => values[Math.round(share * (RESAMPLINGS - 1))] as number;
  return { value: statistic(documents), low: at(0.025), high: at(0.975) };
}

/** One sum over the documents as a share of another: an error rate, a precision or a recall. */
export function ratio<T>(documents: readonly T[], part: (document: T) => number, whole = (_: T) => 1): Figure {
  return withInterval(documents, (sample) => {
    const total = (count: (document: T) => number) => sum(sample.map((document) => count(document)));
    return total(part) / (total(whole) || 1);
  });
}
