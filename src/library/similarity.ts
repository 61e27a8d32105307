// Comparing names that OCR may have misread.

/** The fewest edits that turn `needle` into some stretch of `haystack` (Sellers 1980). */
function editsToFind(needle: string, haystack: string): number {
  const column = Uint16Array.from({ length: needle.length + 1 }, (_, i) => i);
  let best = needle.length;
  for (let h = 0; h < haystack.length && best > 0; h++) {
    let diagonal = 0;
    let above = 0;
    for (let n = 1; n <= needle.length; n++) {
      const left = column[n] as number;
      above = Math.min(left + 1, above + 1, diagonal + Number(needle.charCodeAt(n - 1) !== haystack.charCodeAt(h)));
      column[n] = above;
      diagonal = left;
    }
    best = Math.min(best, above);
  }
  return best;
}

/** From 0 to 1: how much of `needle` is in `haystack`, in one piece. */
export function presence(needle: string, haystack: string): number {
  return needle === "" ? 0 : 1 - editsToFind(needle, haystack) / needle.length;
}

/** From 0 to 1: how much of the shorter is in the longer. */
export function overlap(a: string, b: string): number {
  return a.length < b.length ? presence(a, b) : presence(b, a);
}

/** From 0 to 1: how nearly the two are the same from end to end. */
export function likeness(a: string, b: string): number {
  return Math.min(presence(a, b), presence(b, a));
}

/** Whether all of `needle` is in `haystack` in order, with anything between. */
export function isSubsequence(needle: string, haystack: string): boolean {
  let found = 0;
  for (const character of haystack) if (character === needle[found]) found++;
  return found === needle.length;
}
