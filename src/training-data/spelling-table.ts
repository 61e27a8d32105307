// Counts the character n-grams of word lists into the table that src/reader/ocr/built-in/spelling.ts reads.
import { sum } from "../domain/statistics.ts";
import { BOUNDARY, COST_STEPS, fold, orderOf, placeOf } from "../reader/ocr/built-in/spelling.ts";
import type { WordLists } from "../synth/lines/text.ts";

/** The lists of a script count as a text of this many words. */
const WORDS = { latin: 1_000_000, hangul: 300_000, han: 500_000 };
/** Common words are damped, as it is the uncommon ones that are misread. */
const DAMPING = 0.7;
/** Witten-Bell smoothing, leaning this much more on the shorter history. */
const SMOOTHING = 3;
const LEAST_COUNT = 1.5;
const FULLNESS = 0.7;
const FLAT_ODDS = 1e-4;

const add = (counts: Map<string, number>, key: string, count: number) =>
  counts.set(key, (counts.get(key) ?? 0) + count);

function wordCounts(lists: WordLists): Map<string, number> {
  const counts = new Map<string, number>();
  for (const script of ["latin", "hangul", "han"] as const) {
    const total = sum(lists[script].map(([, weight]) => weight));
    for (const [phrases, weight] of lists[script]) {
      for (const word of phrases.flatMap((phrase) => [...phrase].map(fold).join("").split(BOUNDARY))) {
        if (word !== "") add(counts, word, (WORDS[script] * weight) / total / phrases.length);
      }
    }
  }
  return counts;
}

export function spellingTable(lists: WordLists): Uint32Array {
  const [grams, histories, followers] = [new Map<string, number>(), new Map(), new Map()];
  for (const [word, count] of wordCounts(lists)) {
    const bounded = BOUNDARY + word + BOUNDARY;
    for (let end = 2; end <= bounded.length; end++) {
      const order = orderOf(bounded.charAt(Math.min(end - 1, word.length)));
      for (let start = Math.max(0, end - order); start < end; start++) {
        const [gram, history] = [bounded.slice(start, end), bounded.slice(start, end - 1)];
        if (!grams.has(gram)) add(followers, history, SMOOTHING);
        add(grams, gram, count ** DAMPING);
        add(histories, history, count ** DAMPING);
      }
    }
  }
  const oddsOf = (gram: string): number => {
    if (gram === "") return FLAT_ODDS;
    const history = gram.slice(0, -1);
    const spared = followers.get(history) ?? 0;
    return ((grams.get(gram) ?? 0) + spared * oddsOf(gram.slice(1))) / ((histories.get(history) ?? 0) + spared);
  };
  const kept = [...grams].filter(([, count]) => count >= LEAST_COUNT).map(([gram]) => gram);
  const table = new Uint32Array(Math.ceil(kept.length / FULLNESS) + 1);
  for (const gram of kept) {
    const [place, mark] = placeOf(table, gram);
    table[place] = (mark << 8) | Math.min(255, Math.round(-Math.log(oddsOf(gram)) * COST_STEPS));
  }
  return table;
}
