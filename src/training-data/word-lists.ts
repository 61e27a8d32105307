// The words that generated training lines are made of.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { toCapitalNumerals } from "../domain/capital-numerals.ts";
import { packagePath } from "../paths.ts";
import { GLYPHS, LETTERS } from "../reader/ocr/built-in/alphabet.ts";
import type { WordLists } from "../synth/lines/text.ts";
import { Random } from "../synth/random.ts";
import { draw, listNames } from "../synth/vocabulary.ts";
import { loadWordings, wordingLanguages } from "../wordings.ts";
import { isInAlphabet } from "./line-set.ts";

const DRAWS_PER_LIST = 1500;
const DICTIONARY_LANGUAGES = ["de", "fr", "es", "it", "nl", "pt", "sv", "pl", "cs"];

/** Each phrase whole, and each of its words alone. */
function usable(phrases: string[]): string[] {
  return phrases
    .map((phrase) => phrase.normalize("NFKC").trim())
    .flatMap((phrase) => (phrase.includes(" ") ? [phrase, ...phrase.split(/ +/)] : [phrase]))
    .filter((phrase) => phrase !== "" && isInAlphabet(phrase));
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [];
}

/** What the generator's documents say: goods, names and addresses, and the labels printed beside them. */
function businessLists(languages: string[], weight: number): WordLists["latin"] {
  const random = new Random(0);
  const vocabulary = languages.flatMap((language) =>
    listNames(language).flatMap((list) => Array.from({ length: DRAWS_PER_LIST }, () => draw(list, language, random))),
  );
  const wordings = wordingLanguages()
    .filter((language) => languages.includes(language))
    .flatMap((language) => stringsIn(loadWordings(language)));
  return [
    [usable(vocabulary), weight],
    [usable(wordings), weight / 2],
  ];
}

/** Chinese invoices spell out their totals in numerals that no dictionary strings together. */
function amountsInWords(): string[] {
  const random = new Random(0);
  const amount = () => (10 ** random.between(0, 6)).toFixed(random.integer(0, 2));
  return Array.from({ length: DRAWS_PER_LIST }, () => toCapitalNumerals(amount()));
}

/** Characters in no order, so that the rare ones are learnt by shape and not by the company that they keep. */
function jumbles(characters: readonly string[], length: number): string[] {
  const random = new Random(0);
  const order = Array.from({ length: 20 * length }, () => random.shuffled(characters)).flat();
  return Array.from({ length: order.length / length }, (_, i) => order.slice(i * length, (i + 1) * length).join(""));
}

/** `folder` is what training/fetch-material.sh made; `printed` is the text of real receipts that may be trained on. */
export function realWordLists(folder: string, printed: string[]): WordLists {
  const dictionary = (name: string) => usable(readFileSync(join(folder, `${name}.txt`), "utf8").split("\n"));
  const latinLanguages = readdirSync(packagePath("assets", "vocabulary")).filter((name) => !/ko|zh|common/.test(name));
  return {
    latin: [
      [dictionary("en"), 1.2],
      [dictionary("en-common"), 2.5],
      [DICTIONARY_LANGUAGES.flatMap(dictionary), 2],
      [usable([...new Set(printed)]), 2],
      ...businessLists(["en"], 2),
      ...businessLists(latinLanguages, 2),
    ],
    hangul: [[dictionary("ko"), 4], ...businessLists(["ko"], 3.5)],
    han: [[dictionary("zh"), 3], [dictionary("zh-hant"), 0.8], [amountsInWords(), 0.3], ...businessLists(["zh"], 3)],
  };
}

export function withJumbles({ latin, hangul, han }: WordLists): WordLists {
  const matching = (pattern: RegExp) => [...LETTERS, ...GLYPHS].filter((character) => pattern.test(character));
  return {
    latin: [...latin, [jumbles(matching(/^[!-\u2FFF]$/), 3), 0.3], [jumbles(matching(/^[a-z]$/), 4), 0.6]],
    hangul: [...hangul, [jumbles(matching(/\p{Script=Hangul}/u), 2), 1.6]],
    han: [...han, [jumbles(matching(/\p{Script=Han}/u), 3), 2.5]],
  };
}
