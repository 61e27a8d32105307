// Keeps the layout model from learning the few names that its training pages hold.
import type { Entity } from "../../synth/grid/nodes.ts";
import { type NoiseRates, noiseRates } from "../../synth/noise.ts";
import type { Random } from "../../synth/random.ts";
import type { AnnotatedPage } from "./annotated.ts";

const [VOWELS, CONSONANTS] = ["aeiouaeio", "bcdfghklmnprstvwlnrst"];
const NAMES = /^(merchant|tradeName|address|buyer|buyerAddress|item\.name)$/;

function scrambled(text: string, random: Random): string {
  return text.replace(/[a-z]|\p{sc=Hangul}|\p{sc=Han}/giu, (letter) => {
    if (letter > "z")
      return random.chance(0.6) ? String.fromCharCode(letter.charCodeAt(0) ^ random.integer(1, 31)) : letter;
    const other = random.pick(VOWELS.includes(letter.toLowerCase()) ? VOWELS : CONSONANTS);
    return letter < "a" ? other.toUpperCase() : other;
  });
}

/** Turns some names, and now and then a label, into words that no list has. */
export function withStrangeWords(page: AnnotatedPage, random: Random): AnnotatedPage {
  const [ofNames, ofLabels] = [random.between(0, 0.7), random.chance(0.3) ? random.between(0.1, 0.5) : 0.02];
  const isStrange = new Map<Entity, boolean>();
  // SROIE is typed all in capitals, which must not come to mean anything.
  const isRecased = random.chance(page.segments.flat().some(({ text }) => /[a-z]/.test(text)) ? 0.05 : 0.6);
  const segments = page.segments.map((words) =>
    words.map((word) => {
      const { entity } = word;
      const text = isRecased ? word.text.replace(/(?<=[A-Z])[A-Z]+/g, (rest) => rest.toLowerCase()) : word.text;
      if (!isStrange.has(entity)) isStrange.set(entity, random.chance(ofLabels));
      const isChanged =
        entity.part === "question"
          ? isStrange.get(entity)
          : random.chance(NAMES.test(entity.class) ? ofNames : entity.class === "other" ? ofNames / 2 : 0);
      return { ...word, text: isChanged ? scrambled(text, random) : text };
    }),
  );
  return { ...page, segments };
}

/** From none, as in born-digital text, to three times the fitted rates, as on a bad photo. */
export function someNoise(fitted: NoiseRates, random: Random): NoiseRates {
  const level = random.chance(0.15) ? 0 : 3 * random.next() ** 2;
  const scaled = Object.entries(fitted).map(([name, rate]) => [
    name,
    Math.min(name === "stray" ? 0.2 : 0.9, rate * level * random.between(0.5, 1.5)),
  ]);
  // Engines differ most in how readily they join neighbours.
  return noiseRates.parse({ ...Object.fromEntries(scaled), merge: random.next() ** 2 * 0.7 });
}

export const someForgetting = (random: Random) => (random.chance(0.3) ? random.between(0.1, 0.6) : 0);
