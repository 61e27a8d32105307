// Keeps the layout model from learning the few names that its training pages hold, or one engine's faults.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Entity } from "../../synth/grid/nodes.ts";
import { type NoiseRates, noiseRates } from "../../synth/noise.ts";
import type { Random } from "../../synth/random.ts";
import { loadWordings } from "../../wordings.ts";
import { type AnnotatedPage, exampleOf } from "./annotated.ts";
import type { Example } from "./example.ts";

const NAMES = /^(merchant|tradeName|address|buyer|buyerAddress|item\.name)$/;
const WORD = /\p{sc=Han}|[\p{sc=Hangul}\p{sc=Latin}]{2,}/gu;
/** A shop or a dish may be named with a word that is also a label. */
const WORDINGS_AMONG_NAMES = 0.1;
/** What a recogniser makes of the letters of a logo. */
const GARBLE = [..."AELMORSUVlinoe0138®-*()日\uFFFD", "", "", " "];
const MOST_STRAY = 0.22;

/** Words by their length, so that a word's stand-in fits its box. */
type Shelf = Map<number, string[]>;

function shelfOf(texts: string[]): Shelf {
  const shelf: Shelf = new Map();
  for (const word of texts.flatMap((text) => text.toLowerCase().match(WORD) ?? []))
    shelf.get(word.length)?.push(word) ?? shelf.set(word.length, [word]);
  return shelf;
}

export class Augmenter {
  readonly #noise: NoiseRates;
  readonly #folder: string | undefined;
  readonly #random: Random;
  readonly #shelves = new Map<string, { dictionary: Shelf; wordings: Shelf }>();

  /** `folder` holds a word list for each language. Without it, names are replaced by words of the wordings alone. */
  constructor(noise: NoiseRates, folder: string | undefined, random: Random) {
    this.#noise = noise;
    this.#folder = folder;
    this.#random = random;
  }

  #shelvesOf(language: string) {
    const known = this.#shelves.get(language);
    if (known) return known;
    const path = [language, "en"]
      .map((name) => join(this.#folder ?? "", `${name}.txt`))
      .find((one) => this.#folder && existsSync(one));
    const wordings = shelfOf(Object.values(loadWordings(language).roles).flat());
    const shelves = { wordings, dictionary: path ? shelfOf(readFileSync(path, "utf8").split("\n")) : wordings };
    this.#shelves.set(language, shelves);
    return shelves;
  }

  #replaced(text: string, language: string, isLabel: boolean): string {
    const random = this.#random;
    return text.replace(WORD, (word) => {
      const isLatin = word < "\u2e80";
      const { dictionary, wordings } = this.#shelvesOf(isLatin && /ko|zh/.test(language) ? "en" : language);
      const other = random.pick(
        (!isLabel && random.chance(WORDINGS_AMONG_NAMES) ? wordings : dictionary).get(word.length) ?? [word],
      );
      if (word === word.toUpperCase()) return other.toUpperCase();
      return word === word.toLowerCase() ? other : other.charAt(0).toUpperCase() + other.slice(1);
    });
  }

  #withOtherWords(page: AnnotatedPage): AnnotatedPage {
    const random = this.#random;
    const [ofNames, ofLabels] = [random.between(0, 0.8), random.chance(0.3) ? random.between(0.1, 0.5) : 0.03];
    // SROIE is typed all in capitals, which must not come to mean anything.
    const isRecased = random.chance(page.segments.flat().some(({ text }) => /[a-z]/.test(text)) ? 0.05 : 0.6);
    const isLogoGarbled = random.chance(0.4);
    const isUnknownLabel = new Map<Entity, boolean>();
    const segments = page.segments.map((words) =>
      words.map((word) => {
        const { entity } = word;
        if (entity.class === "tradeName" && isLogoGarbled) {
          const text = word.text.replace(/./g, (letter) => (random.chance(0.6) ? random.pick(GARBLE) : letter));
          return { ...word, text, entity: { ...entity, class: "other" } };
        }
        const isLabel = entity.part === "question";
        if (isLabel && !isUnknownLabel.has(entity)) isUnknownLabel.set(entity, random.chance(ofLabels));
        const isChanged = isLabel
          ? isUnknownLabel.get(entity)
          : (NAMES.test(entity.class) || entity.class === "other") && random.chance(ofNames);
        const text = isRecased ? word.text.replace(/(?<=[A-Z])[A-Z]+/g, (rest) => rest.toLowerCase()) : word.text;
        return { ...word, text: isChanged ? this.#replaced(text, page.language ?? "en", isLabel) : text };
      }),
    );
    return { ...page, segments };
  }

  /** From none, as in born-digital text, to three times the fitted rates, as on a bad photo. */
  #someNoise(): NoiseRates {
    const random = this.#random;
    const level = random.chance(0.15) ? 0 : 3 * random.next() ** 2;
    const scaled = Object.entries(this.#noise).map(([name, rate]) => [
      name,
      Math.min(name === "stray" ? MOST_STRAY : 0.9, rate * level * random.between(0.5, 1.5)),
    ]);
    // Engines differ most in how readily they join neighbours.
    return noiseRates.parse({ ...Object.fromEntries(scaled), merge: random.next() ** 2 * 0.7 });
  }

  *examples(pages: Iterable<AnnotatedPage>): Generator<Example> {
    const random = this.#random;
    for (const page of pages) {
      yield exampleOf(
        this.#withOtherWords(page),
        this.#someNoise(),
        random.chance(0.3) ? random.between(0.1, 0.6) : 0,
        random,
      );
    }
  }
}
