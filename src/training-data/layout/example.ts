// A document with what the layout model should say of it, and the file that training/layout_sets.py reads.
import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import { ROLES } from "../../domain/wordings.ts";
import { FEATURE_PARTS, FEATURE_WIDTH, featuresOf, MEASURE_STEPS, PLACE_STEPS } from "../../reader/layout/features.ts";
import { FIRST_LETTER_SLOT, SPELLING_ROWS } from "../../reader/layout/spelling.ts";
import { ROLE_SLOTS } from "../../reader/layout/surroundings.ts";
import type { Token } from "../../reader/layout/tokens.ts";
import { LABELS, type Label } from "../../reader/layout/types.ts";

/** What a set does not say is left undefined, and costs nothing in training. */
export interface Target {
  /** The token has one of these. */
  labels: readonly Label[];
  /** The first tokens of its entity, its question and its item's name. Its own index means "none". */
  entity?: number;
  question?: number;
  item?: number;
  /** On a segment's last token: the first tokens of the segments that are read right after it. */
  next?: number[];
}

export interface Example {
  tokens: Token[];
  targets: Target[];
}

const LABELS_PER_WORD = 15;
const LABEL_WORDS = Math.ceil(LABELS.length / LABELS_PER_WORD);
const SUCCESSORS = 3;
const [UNKNOWN, NONE] = [-1, -2];
const TARGET_PARTS = { labels: LABEL_WORDS, pointers: 3, next: SUCCESSORS };
const WIDTH = Object.values(TARGET_PARTS).reduce((sum, width) => sum + width, FEATURE_WIDTH);

function rowsOf({ tokens, targets }: Example): Int16Array {
  const features = featuresOf(tokens, ROLES);
  const rows = new Int16Array(tokens.length * WIDTH);
  for (const [index, { labels, entity, question, item, next }] of targets.entries()) {
    const words = Array<number>(LABEL_WORDS).fill(0);
    for (const id of labels.map((label) => LABELS.indexOf(label))) {
      const word = Math.floor(id / LABELS_PER_WORD);
      words[word] = (words[word] ?? 0) | (1 << (id % LABELS_PER_WORD));
    }
    const successors = Array.from({ length: SUCCESSORS }, (_, slot) => (next ? (next[slot] ?? NONE) : UNKNOWN));
    rows.set(features.subarray(index * FEATURE_WIDTH, (index + 1) * FEATURE_WIDTH), index * WIDTH);
    rows.set(
      [...words, entity ?? UNKNOWN, question ?? UNKNOWN, item ?? UNKNOWN, ...successors],
      index * WIDTH + FEATURE_WIDTH,
    );
  }
  return rows;
}

/** Writes `STEM.tokens`, and `STEM.json` to say what is in it. Gives the number of documents. */
export async function writeLayoutSet(
  stem: string,
  examples: Iterable<Example> | AsyncIterable<Example>,
): Promise<number> {
  const file = openSync(`${stem}.tokens`, "w");
  const lengths: number[] = [];
  for await (const example of examples) {
    if (example.tokens.length === 0) continue;
    writeSync(file, rowsOf(example));
    lengths.push(example.tokens.length);
  }
  closeSync(file);
  const shape = {
    features: FEATURE_PARTS,
    targets: TARGET_PARTS,
    labels: LABELS,
    labelsPerWord: LABELS_PER_WORD,
    roles: ROLES,
    roleRows: 1 + ROLE_SLOTS.length * ROLES.length,
    spellingRows: SPELLING_ROWS,
    firstLetterSlot: FIRST_LETTER_SLOT,
    placeSteps: PLACE_STEPS,
    measureSteps: MEASURE_STEPS,
  };
  writeFileSync(`${stem}.json`, JSON.stringify({ shape, lengths }));
  return lengths.length;
}
