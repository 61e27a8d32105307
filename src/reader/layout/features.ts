// The layout model's input: one row of whole numbers for each token. Training reads the very same rows.
import { boundsOf, quadOf } from "../../domain/geometry.ts";
import { clamp } from "../../domain/statistics.ts";
import type { Role } from "../../domain/wordings.ts";
import { hasRole, median, middleX, middleY } from "../text/print.ts";
import { FIGURE_HINTS, figureHints } from "./figures.ts";
import { SPELLING_SLOTS, spellingOf } from "./spelling.ts";
import { NEIGHBOURS, ROLE_SLOTS, surroundingsOf, type TokenRow, tokenRowsOf } from "./surroundings.ts";
import type { Token } from "./tokens.ts";

/** The parts of a row, in order, and how many numbers each has. */
export const FEATURE_PARTS = {
  spelling: SPELLING_SLOTS,
  roles: ROLE_SLOTS.reduce((sum, slots) => sum + slots),
  neighbours: NEIGHBOURS,
  /** The token's left and right, its segment's left and right, its row, and its segment's first and last token. */
  place: 7,
  measures: 26 + FIGURE_HINTS,
};
export const FEATURE_WIDTH = Object.values(FEATURE_PARTS).reduce((sum, width) => sum + width);
/** Places are in these parts of a line's height, and measures in these parts of one. */
export const PLACE_STEPS = 16;
export const MEASURE_STEPS = 64;
const LARGEST_MEASURE = 4;

const squashed = (value: number) => (Math.sign(value) * Math.log1p(Math.abs(value))) / 2;

function pageOf(tokens: Token[], rows: TokenRow[]) {
  const bounds = boundsOf(rows.flatMap(({ row }) => quadOf(row.rect)));
  // A speck in the margin must not move the edges that everything is measured from.
  const solid = tokens.filter(({ segment }) => segment.end - segment.start > 3);
  const { left, right } = solid.length > 0 ? boundsOf(solid.flatMap(({ rect }) => quadOf(rect))) : bounds;
  const counts = new Map<string, number>();
  for (const { text } of tokens) counts.set(text.toLowerCase(), (counts.get(text.toLowerCase()) ?? 0) + 1);
  const firstWith = (...roles: Role[]) =>
    rows.findIndex(({ row }) => /\d/.test(row.text) && row.phrases.some((phrase) => hasRole(phrase, ...roles)));
  return {
    ...bounds,
    left,
    width: Math.max(1, right - left),
    unit: Math.max(1, median(tokens.map(({ segment }) => segment.height))),
    pitch: Math.max(0.1, median(tokens.map(({ rect, text }) => (rect.right - rect.left) / text.length))),
    counts,
    sumsAt: firstWith("subtotal", "total", "totalDue"),
  };
}

function measuresOf(token: Token, at: number, rows: TokenRow[], page: ReturnType<typeof pageOf>): number[] {
  const { rect, segment, text, row } = token;
  const { tokens } = rows[at] as TokenRow;
  const offset = tokens.indexOf(token);
  const [before, after] = [tokens[offset - 1], tokens[offset + 1]];
  const across = (x: number) => (2 * (x - page.left)) / page.width - 1;
  const rowGap = (other: TokenRow | undefined) =>
    other ? squashed(Math.abs(middleY(other.row.rect) - middleY(row.rect)) / page.unit - 1) : 2;
  return [
    across(rect.left),
    across(rect.right),
    across(segment.rect.left),
    across(segment.rect.right),
    Math.min(1, 4 * Math.abs(across(middleX(row.rect)))),
    (2 * (middleY(rect) - page.top)) / Math.max(1, page.bottom - page.top) - 1,
    2 / (1 + at / 2),
    squashed(at) - 1,
    squashed(rows.length - 1 - at) - 1,
    2 * Math.log(segment.height / page.unit),
    Math.log(Math.max(0.1, (segment.rect.right - segment.rect.left) / (segment.end - segment.start) / page.pitch)),
    before ? squashed((rect.left - before.rect.right) / page.unit) : 2,
    after ? squashed((after.rect.left - rect.right) / page.unit) : 2,
    rowGap(rows[at - 1]),
    rowGap(rows[at + 1]),
    Number(before?.segment !== segment),
    Number(after?.segment !== segment),
    squashed(text.length),
    squashed(segment.end - segment.start) - 1,
    squashed(row.segments.length - 1),
    Number(segment.line.text.includes(":") || segment.line.text.includes("：")),
    text.length > 2 ? Math.min(2, (page.counts.get(text.toLowerCase()) ?? 1) - 1) : 0,
    token.phrase ? Math.min(1.5, (token.phrase.end - token.phrase.start) / (segment.end - segment.start)) : 0,
    Number(token.phrase !== undefined && token.phrase.start >= token.start),
    page.sumsAt < 0 ? 0 : Math.sign(at - page.sumsAt + 0.5),
    Math.log(page.width / page.unit / 25),
  ];
}

/** `roles` are the wording roles that the model was trained with, in its order; any other is left out. */
export function featuresOf(tokens: Token[], roles: readonly string[]): Float32Array {
  const rows = tokenRowsOf(tokens);
  const page = pageOf(tokens, rows);
  const [surroundings, hints] = [surroundingsOf(tokens, rows), figureHints(rows)];
  const roleIds = new Map(roles.map((role, id) => [role, id]));
  const features = new Float32Array(tokens.length * FEATURE_WIDTH);
  let cursor = 0;
  const write = (values: number[], slots: number) => {
    for (let slot = 0; slot < slots; slot++) features[cursor++] = Math.round(values[slot] ?? 0);
  };
  for (const [at, { first, tokens: members }] of rows.entries()) {
    for (const [offset, token] of members.entries()) {
      const index = first + offset;
      const { neighbours = [], roles: near = [] } = surroundings[index] ?? {};
      write(spellingOf(token.text, members[offset - 1]?.text ?? "", members[offset + 1]?.text ?? ""), SPELLING_SLOTS);
      for (const [place, slots] of ROLE_SLOTS.entries()) {
        write(
          (near[place] ?? []).flatMap((role) => roleIds.get(role) ?? []).map((id) => 1 + place * roles.length + id),
          slots,
        );
      }
      write(neighbours, NEIGHBOURS);
      const { rect, segment } = token;
      const edges = [rect.left, rect.right, segment.rect.left, segment.rect.right].map((x) =>
        clamp(((x - page.left) / page.unit) * PLACE_STEPS, -30_000, 30_000),
      );
      const isMate = (other: Token) => other.segment === segment;
      write(
        [...edges, at, first + members.findIndex(isMate), first + members.findLastIndex(isMate)],
        FEATURE_PARTS.place,
      );
      const measures = [...measuresOf(token, at, rows, page), ...(hints[index] ?? [])];
      write(
        measures.map((value) => clamp(value, -LARGEST_MEASURE, LARGEST_MEASURE) * MEASURE_STEPS),
        FEATURE_PARTS.measures,
      );
    }
  }
  return features;
}
