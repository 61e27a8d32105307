// Settings that every driver picks in the same way.

/** Of two that are equally near, the finer. */
export function nearest(offered: number[], wanted: number): number {
  const distance = (value: number) => Math.abs(value - wanted);
  return offered.toSorted((a, b) => distance(a) - distance(b) || b - a)[0] ?? wanted;
}

/** US Legal. Asked for its full length, a feeder that takes banners can give metres of blank strip. */
export const LONGEST_FED_PAGE_MM = 356;
