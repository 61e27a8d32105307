// Tells the next line of a long name on a till roll from an option that is printed under its item.
import { rectOf, type Span, textOf } from "../text/print.ts";
import { mayName } from "./item-names.ts";
import type { Paper } from "./paper.ts";

export const SIZE = /^\d+(?:[.,x]\d+)* ?(?:k?g|[mc]?l|[mc]m|oz|lb)$/i;
const OPTION_MARK = /^[-+>*=#~]|^(?:no|add|less|extra|with|w\/)\b/i;
/** How sure the layout model must be of a line that would have fitted on the one above, and of one that would not. */
const [ALONE, WHEN_FULL] = [0.8, 0.3];
/** Narrower columns are not used, so a shorter name is never cut. In characters. */
const LEAST_COLUMN = 12;

/** Whether the first word of `next` would have passed `edge` had it stayed on `line`. */
function overflows(line: Span, next: Span, edge: number): boolean {
  const { left, right } = rectOf(line);
  const advance = (right - left) / (line.end - line.start);
  const word = /^\S*/.exec(textOf(next))?.[0].length ?? 0;
  return edge - left >= LEAST_COLUMN * advance && right + (word + 0.5) * advance > edge;
}

/** `edge` is as far to the right as any name reaches. `added` is the one of the two lines that is not yet in the name. */
export function wraps(upper: Span, lower: Span, added: Span, edge: number, paper: Paper): boolean {
  if (Math.abs(rectOf(upper).left - rectOf(lower).left) > paper.height / 2 || OPTION_MARK.test(textOf(lower)))
    return false;
  if (added === lower && SIZE.test(textOf(lower))) return true;
  if (textOf(upper).lastIndexOf("(") > textOf(upper).lastIndexOf(")") && textOf(lower).includes(")")) return true;
  const belief = paper.belief(added, "item.name");
  if (added === lower && belief >= ALONE) return true;
  if (!mayName(added)) return false;
  const isFull = overflows(upper, lower, Math.max(edge, rectOf(upper).right));
  const isMidWord =
    isFull &&
    /^\p{Lu}/u.test(textOf(upper)) &&
    /^\p{Ll}/u.test(textOf(lower)) &&
    rectOf(upper).right >= edge - paper.height;
  return isMidWord || (isFull && belief >= WHEN_FULL);
}
