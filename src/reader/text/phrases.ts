// Finds known wordings in rows, forgiving a misread letter, and tells from them what language the paper is in.

import type { Line, Sheet } from "../../domain/sheet.ts";
import type { Role } from "../../domain/wordings.ts";
import { type Entry, keyOf, lexicon, type TrieNode } from "./lexicon.ts";
import { GAP, median, type Print, type Row, type Segment } from "./print.ts";
import { rowsOf } from "./rows.ts";

/** Shorter wordings differ from ordinary words by one letter too often to be forgiven one. */
const FORGIVEN_FROM = 5;
const FORGIVEN_FROM_IN_SYLLABLES = 4;
const FORGIVEN_TWICE_FROM = 11;
/** A wording this long is believed even in a language that the rest of the paper is not in. */
const UNMISTAKABLE_FROM = 7;
/** Below this the recogniser itself doubts a letter, so that a wording may overrule it. */
const SURE_LETTER = 0.9;

/** Names, addresses and taxes keep their own language, whatever the till speaks. */
const OF_ANY_LANGUAGE: Role[] = ["legalForm", "street", "trade", "tax"];

const NONE: never[] = [];

interface Match {
  start: number;
  end: number;
  entry: Entry;
  errors: number;
}

const isSyllabic = (character: string) => character >= "\u2e80" && character < "\ud7b0";
const isLetter = (character: string) =>
  character < "\x80"
    ? (character >= "a" && character <= "z") || (character >= "A" && character <= "Z")
    : character.toLowerCase() !== character.toUpperCase();
const isDigit = (character: string) => character >= "0" && character <= "9";

function isWordEdge(text: string, index: number): boolean {
  const [before, after] = [text.charAt(index - 1), text.charAt(index)];
  if (isLetter(before) && isLetter(after)) return before >= "a" && before <= "z" && after >= "A" && after <= "Z";
  return !(isDigit(before) && isDigit(after));
}

/** A wording may run across a gap that is narrow, or that only spaces out its letters. */
function isSpacedOut(row: Row, start: number, end: number): boolean {
  return row.segments.every((segment, index) => {
    const next = row.segments[index + 1];
    if (!next || segment.end <= start || segment.end >= end) return true;
    const shorter = Math.min(
      segment.end - segment.start,
      next.end - next.start - Number(row.text.charAt(next.end - 1) === ":"),
    );
    return (
      shorter <= (isSyllabic(row.text.charAt(start)) ? 1 : 2) ||
      next.rect.left - segment.rect.right < (isSyllabic(row.text.charAt(start)) ? 0.3 : 1) * row.height
    );
  });
}

function matchesOf(row: Row): Match[] {
  const { text, glyphs } = row;
  const places: number[] = [];
  const keys: string[] = [];
  for (let index = 0; index < text.length; index++) {
    const key = keyOf(text.charAt(index));
    if (!key) continue;
    places.push(index);
    keys.push(key);
  }
  const matches: Match[] = [];
  let [start, syllabic, first] = [0, false, 0];
  const accept = (entry: Entry, at: number, errors: number) => {
    if (errors > 0 && entry.letters < FORGIVEN_FROM_IN_SYLLABLES) return;
    const end = (places[at - 1] ?? 0) + 1;
    if (!isWordEdge(text, end)) return;
    const printed = text.slice(start, end);
    if (printed.replace(/[\d!|]/g, "").length * 2 <= printed.length) return;
    if (!syllabic && entry.letters <= 3 && !entry.hasDigit && /[\s\d]/.test(printed) && printed.length < 5) return;
    if (printed.includes(GAP) && !isSpacedOut(row, start, end)) return;
    if (errors > 0) {
      const least = errors > 1 ? FORGIVEN_TWICE_FROM : syllabic ? FORGIVEN_FROM_IN_SYLLABLES : FORGIVEN_FROM;
      const isSure = glyphs.slice(start, end).every(({ character }) => character.confidence >= SURE_LETTER);
      if (entry.letters < least + (isSure ? 2 : 0) || printed.includes(GAP) || !isLetterLike(printed.slice(-1))) return;
    }
    matches.push({ start, end, entry, errors });
  };
  const walk = (node: TrieNode, at: number, errors: number) => {
    if (node.entry && at > first) accept(node.entry, at, errors);
    const key = keys[at];
    const same = key === undefined ? undefined : node.next.get(key);
    if (same) walk(same, at + 1, errors);
    for (const other of glyphs[places[at] ?? -1]?.character.runnersUp ?? NONE) {
      const child = other.confidence > 0.05 && other.text ? node.next.get(keyOf(other.text)) : undefined;
      if (child && child !== same) walk(child, at + 1, errors);
    }
    if (errors >= (at - first >= 6 ? 2 : 1)) return;
    // Trying every first letter is dear, so it is done only for a letter in doubt.
    if (at === first && (glyphs[start]?.character.confidence ?? 1) >= SURE_LETTER) return;
    if (key !== undefined && at > first) walk(node, at + 1, errors + 1);
    if (key !== undefined && isDigit(key)) return;
    // The letter after a fault must be right, which prunes nearly every branch at once.
    const following = keys[at + 1] ?? "";
    const right = same?.next.get(following);
    for (const next of node.beyond.get(following) ?? NONE) if (next !== right) walk(next, at + 2, errors + 1);
    for (const next of node.beyond.get(key ?? "") ?? NONE) walk(next, at + 1, errors + 1);
    for (const { entry } of at - first >= FORGIVEN_FROM_IN_SYLLABLES - 1 ? node.endings : NONE) {
      if (!entry || entry === same?.entry) continue;
      if (key !== undefined) accept(entry, at + 1, errors + 1);
      accept(entry, at, errors + 1);
    }
  };
  for (first = 0; first < keys.length; first++) {
    start = places[first] as number;
    const character = text.charAt(start);
    syllabic = isSyllabic(character);
    const opensWord = isLetterLike(character) || isLetter(text.charAt(start + 1));
    if (opensWord && isWordEdge(text, start)) walk(lexicon().root, first, 0);
  }
  return matches;
}

/** Most rows stay the same when the print is joined at another tilt. */
const searched = new WeakMap<Line, { text: string; matches: Match[] }>();

function knownMatchesOf(row: Row): Match[] {
  const { line } = row.segments[0] as Segment;
  let known = searched.get(line);
  if (known?.text !== row.text) {
    known = { text: row.text, matches: matchesOf(row) };
    searched.set(line, known);
  }
  return known.matches;
}

const isLetterLike = (character: string) => isLetter(character) || isSyllabic(character) || character === "#";

/** The longest and best read, from those that overlap. */
function best(matches: Match[]): Match[] {
  const worth = ({ entry, errors }: Match) => entry.letters - 3.5 * errors;
  const kept: Match[] = [];
  for (const match of matches.toSorted((a, b) => worth(b) - worth(a) || a.start - b.start)) {
    if (kept.every((other) => other.end <= match.start || match.end <= other.start)) kept.push(match);
  }
  return kept.sort((a, b) => a.start - b.start);
}

function languagesOf(rows: Row[], matches: Match[][]): string[] {
  const scores = new Map<string, number>();
  const seen = new Set<Entry>();
  for (const [index, row] of rows.entries()) {
    for (const { entry, errors, start } of best(matches[index] ?? [])) {
      if (errors > 0 || seen.has(entry)) continue;
      seen.add(entry);
      const length = isSyllabic(row.text.charAt(start)) ? 3 * entry.letters - 2 : entry.letters;
      const languages = entry.rolesByLanguage.has("en") ? ["en"] : [...entry.rolesByLanguage.keys()];
      const weight = Math.min(8, Math.max(0, length - 2)) / languages.length;
      for (const language of languages) scores.set(language, (scores.get(language) ?? 0) + weight);
    }
  }
  const ranked = [...scores].sort((a, b) => b[1] - a[1]);
  const [foreign, english] = [ranked.find(([language]) => language !== "en")?.[1] ?? 0, scores.get("en") ?? 0];
  const least = Math.max(0.4 * foreign, Math.min(9, 0.25 * english), 1);
  return ranked.filter(([language, score]) => language === "en" || score >= least).map(([language]) => language);
}

export function printOf(sheets: readonly Sheet[], tilt = 0): Print {
  const rows = rowsOf(sheets, tilt);
  const matches = rows.map(knownMatchesOf);
  const languages = languagesOf(rows, matches);
  for (const [index, row] of rows.entries()) {
    const rolesOf = ({ entry, errors, start }: Match) => {
      const isPlain = errors === 0 && (entry.letters >= UNMISTAKABLE_FROM || isSyllabic(row.text.charAt(start)));
      const roles = [...entry.rolesByLanguage];
      const native = roles.filter(([language]) => language === "en" || languages.includes(language));
      if (native.length > 0 || isPlain) return (native.length > 0 ? native : roles).flatMap(([, some]) => some);

      const isDistinct = errors === 0 && (entry.letters >= 3 || /^S\/B/.test(row.text.slice(start)));
      return roles.flatMap(([, some]) => some).filter((role) => isDistinct && OF_ANY_LANGUAGE.includes(role));
    };
    row.phrases = best((matches[index] ?? []).filter((match) => rolesOf(match).length > 0)).map((match) => {
      const { start, end, entry, errors } = match;
      return { row, start, end, roles: new Set(rolesOf(match)), letters: entry.letters, errors };
    });
  }
  return { rows, languages, height: median(rows.map((row) => row.height)) || 1 };
}
