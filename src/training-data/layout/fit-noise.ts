// Measures how an engine's lines differ from a publisher's, as the rates that the generator's noise takes.
import { editDistance } from "../../bench/metrics/edits.ts";
import type { TrueLine } from "../../bench/sets/pages.ts";
import { boundsOf, mapQuad, type Rect } from "../../domain/geometry.ts";
import type { Sheet } from "../../domain/sheet.ts";
import { median, sum } from "../../domain/statistics.ts";
import { intersection, rectArea } from "../../reader/ocr/rects.ts";
import { isNear, type NoiseRates } from "../../synth/noise.ts";

interface Run {
  text: string;
  box: Rect;
}

const isOver = (a: Run, b: Run) =>
  rectArea(intersection(a.box, b.box)) > 0.5 * Math.min(rectArea(a.box), rectArea(b.box));
const spacesIn = ({ text }: Run) => text.split(" ").length - 1;
const lettersOf = ({ text }: Run) => [...text.toLowerCase().replaceAll(" ", "")];
const heightOf = ({ box }: Run) => box.bottom - box.top;

export function fitNoise(pages: { truths: TrueLine[]; sheets: Sheet[] }[]): NoiseRates {
  const all = { truths: 0, missed: 0, junk: 0, cuts: 0, spaces: 0, near: 0, merged: 0 };
  const twins: [Run, Run][] = [];
  for (const page of pages) {
    const truths = page.truths.map(({ text, quad }): Run => ({ text, box: boundsOf(quad) }));
    const read = page.sheets.flatMap(({ lines, toPage }) =>
      lines.map(({ text, quad }): Run => ({ text, box: boundsOf(mapQuad(toPage, quad)) })),
    );
    const pieces = truths.map((truth) => read.filter((line) => isOver(truth, line)));
    all.truths += truths.length;
    all.junk += read.filter((line) => !pieces.some((own) => own.includes(line))).length;
    for (const [index, truth] of truths.entries()) {
      const own = pieces[index] ?? [];
      const sharers = truths.filter((_, other) => other !== index && pieces[other]?.some((line) => own.includes(line)));
      const neighbour = truths.find((other) => other !== truth && isNear(truth.box, other.box));
      all.missed += Number(own.length === 0);
      all.cuts += Math.max(0, own.length - 1);
      all.spaces += spacesIn(truth);
      all.near += Number(!!neighbour);
      all.merged += Number(!!neighbour && sharers.includes(neighbour));
      if (own.length === 1 && own[0] && sharers.length === 0) twins.push([truth, own[0]]);
    }
  }
  const share = (part: number, whole: number) => Number(Math.min(1, part / (whole || 1)).toFixed(4));
  const overTwins = (count: (truth: Run, read: Run) => number) => sum(twins.map(([truth, read]) => count(truth, read)));
  const offsets = twins.map(([truth, read]) => (read.box.top - truth.box.top) / heightOf(truth));
  const usual = median(offsets, (offset) => offset);
  // The difference of two even draws has a median size of this share of their range.
  const MEDIAN_STRAY = 0.293;
  return {
    split: share(all.cuts, all.spaces),
    lostSpace: share(
      overTwins((truth, read) => Math.max(0, spacesIn(truth) - spacesIn(read))),
      overTwins(spacesIn),
    ),
    merge: share(all.merged, all.near),
    misread: share(
      overTwins((truth, read) => editDistance(lettersOf(truth), lettersOf(read))),
      overTwins((truth) => lettersOf(truth).length),
    ),
    missed: share(all.missed, all.truths),
    junk: share(all.junk, all.truths),
    stray: share(
      median(offsets, (offset) => Math.abs(offset - usual)),
      MEDIAN_STRAY,
    ),
  };
}
