// Detection scores as COCO defines them, for one class.

import type { Rect } from "../../domain/geometry.ts";
import { sum } from "../../domain/statistics.ts";
import { intersection, rectArea } from "../../reader/ocr/rects.ts";

export interface Detection {
  box: Rect;
  confidence: number;
}

export interface BoxMatches {
  wanted: number;
  found: { confidence: number; isHit: boolean }[];
}

export function overlapOf(a: Rect, b: Rect): number {
  const shared = rectArea(intersection(a, b));
  return shared / (rectArea(a) + rectArea(b) - shared || 1);
}

/** The surest detection chooses first, and each true box is found once. */
export function matchBoxes(detections: Detection[], truths: Rect[], leastOverlap: number): BoxMatches {
  const free = new Set(truths);
  const found = detections
    .toSorted((a, b) => b.confidence - a.confidence)
    .map(({ box, confidence }) => {
      const near = [...free].filter((truth) => overlapOf(box, truth) >= leastOverlap);
      const [best] = near.sort((a, b) => overlapOf(box, b) - overlapOf(box, a));
      return { confidence, isHit: best !== undefined && free.delete(best) };
    });
  return { wanted: truths.length, found };
}

const RECALL_POINTS = 101;

export function averagePrecision(pages: readonly BoxMatches[]): number {
  const wanted = sum(pages.map((page) => page.wanted));
  const ranked = pages.flatMap((page) => page.found).sort((a, b) => b.confidence - a.confidence);
  const precisions = new Float64Array(RECALL_POINTS + 1);
  let hits = 0;
  for (const [rank, { isHit }] of ranked.entries()) {
    if (!isHit) continue;
    const point = Math.floor((++hits * (RECALL_POINTS - 1)) / wanted);
    precisions[point] = Math.max(precisions[point] as number, hits / (rank + 1));
  }
  let total = 0;
  for (let point = RECALL_POINTS - 1, best = 0; point >= 0; point--) {
    best = Math.max(best, precisions[point] as number);
    total += best;
  }
  return total / RECALL_POINTS;
}
