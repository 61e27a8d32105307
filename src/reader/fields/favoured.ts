// Places that the language model points at. They weigh in choosing a value, and are no evidence for it.
import type { Box } from "../../domain/document.ts";
import { boundsOf } from "../../domain/geometry.ts";
import { boxesOf, middleX, middleY } from "../text/print.ts";
import type { Favoured } from "../types.ts";
import type { Belief } from "./paper.ts";

/** More than the layout model can give, so that it brings a candidate level with a well-labelled one. */
const FAVOUR = 1.5;

function holdsMiddleOf(outer: Box, inner: Box): boolean {
  const [{ left, right, top, bottom }, rect] = [boundsOf(outer.quad), boundsOf(inner.quad)];
  const [x, y] = [middleX(rect), middleY(rect)];
  return outer.page === inner.page && x >= left && x <= right && y >= top && y <= bottom;
}

export function favouring(belief: Belief, favoured: Favoured[] = []): Belief {
  if (favoured.length === 0) return belief;
  return (span, label) => {
    const places = favoured.flatMap(({ field, boxes }) => (field === label ? boxes : []));
    return places.some((place) => boxesOf([span]).some((box) => holdsMiddleOf(box, place)))
      ? FAVOUR
      : belief(span, label);
  };
}
