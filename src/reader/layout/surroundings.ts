// What stands round each token: its neighbours, and the known wordings beside it, above it and at the head of its column.
import type { Rect } from "../../domain/geometry.ts";
import type { Role } from "../../domain/wordings.ts";
import { type Phrase, type Row, rectOf, sharedWidth } from "../text/print.ts";
import type { Token } from "./tokens.ts";

export interface Surroundings {
  /** Indexes of the tokens before, after, above and below it, and at its row's two ends. Its own, where there is none. */
  neighbours: number[];
  /** The roles of the wording that it is part of, and of those to its left, to its right, above it and over its column. */
  roles: Role[][];
}

export const NEIGHBOURS = 6;
/** How many roles are kept for each of the five places. */
export const ROLE_SLOTS = [3, 3, 2, 2, 3];
/** How many rows up or down a neighbour may be. */
const REACH = 3;

export interface TokenRow {
  row: Row;
  first: number;
  tokens: Token[];
}

export function tokenRowsOf(tokens: Token[]): TokenRow[] {
  const rows: TokenRow[] = [];
  for (const [index, token] of tokens.entries()) {
    if (rows.at(-1)?.row !== token.row) rows.push({ row: token.row, first: index, tokens: [] });
    rows.at(-1)?.tokens.push(token);
  }
  return rows;
}

const headsColumn = (role: Role) => (role.startsWith("item") && role !== "itemCount") || role.endsWith("Column");
const rolesOf = (phrase: Phrase | undefined) => (phrase ? [...phrase.roles] : []);

function inColumn(rows: TokenRow[], from: number, step: number, rect: Rect): number | undefined {
  for (let away = 1; away <= REACH; away++) {
    const { tokens = [], first = 0 } = rows[from + away * step] ?? {};
    let [best, most] = [-1, 0];
    for (const [index, other] of tokens.entries()) {
      const shared = sharedWidth(rect, other.rect);
      if (shared > most) [best, most] = [index, shared];
    }
    if (best >= 0) return first + best;
  }
  return undefined;
}

function headingsIn({ row }: TokenRow): { rect: Rect; roles: Role[] }[] {
  if (/\d[.,]\d\d|\d{4}/.test(row.text)) return [];
  return row.phrases
    .map((phrase) => ({ rect: rectOf(phrase), roles: rolesOf(phrase).filter(headsColumn) }))
    .filter(({ roles }) => roles.length > 0);
}

export function surroundingsOf(tokens: Token[], rows: TokenRow[]): Surroundings[] {
  let headings: ReturnType<typeof headingsIn> = [];
  let headedAt = -Infinity;
  return rows.flatMap((tokenRow, at) => {
    const { row, first, tokens: members } = tokenRow;
    const found = members.map((token, offset): Surroundings => {
      const self = first + offset;
      const [above = self, below = self] = [-1, 1].map((step) => inColumn(rows, at, step, token.rect));
      const left = row.phrases.findLast(({ end }) => end <= token.start);
      const right = row.phrases.find(({ start }) => start >= token.end);
      const [best, next] = headings.toSorted(
        (a, b) => sharedWidth(b.rect, token.rect) - sharedWidth(a.rect, token.rect),
      );
      const stacked = best && next && sharedWidth(best.rect, next.rect) > 0 ? next.roles : [];
      return {
        neighbours: [
          Math.max(0, self - 1),
          Math.min(tokens.length - 1, self + 1),
          above,
          below,
          first,
          first + members.length - 1,
        ],
        roles: [
          rolesOf(token.phrase),
          rolesOf(left),
          rolesOf(right),
          above === self ? [] : rolesOf(tokens[above]?.phrase),
          [...(best?.roles ?? []), ...stacked],
        ],
      };
    });
    // Headings may take two rows.
    const own = headingsIn(tokenRow);
    if (at === headedAt + 1) headings = [...headings, ...own];
    else if (own.length >= 2) [headings, headedAt] = [own, at];
    return found;
  });
}
