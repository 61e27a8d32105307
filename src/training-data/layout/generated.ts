// Generated documents for the layout model, in about the mix that a bookkeeper and a pharmacy see.
import { readingOrderOf } from "../../synth/annotations.ts";
import { generateDocument, segmentsOf } from "../../synth/document.ts";
import { shippedFaces } from "../../synth/fonts.ts";
import { loadSchema } from "../../synth/load.ts";
import { Random } from "../../synth/random.ts";
import { LOCALES } from "../../synth/values/countries.ts";
import type { AnnotatedPage } from "./annotated.ts";

/** A schema, its weight, and the locales that take two thirds of it. */
export type Mix = [schema: string, weight: number, locales: string[]][];

export const PRODUCT_MIX: Mix = [
  ["receipt", 36, ["en-US", "en-MY", "en-GB", "de-DE", "de-DE", "ko-KR", "ko-KR"]],
  ["restaurant", 24, ["en-US", "en-US", "en-US", "en-MY", "id-ID", "de-DE", "ko-KR"]],
  ["invoice", 19, ["en-US", "en-GB", "de-DE", "de-DE", "fr-FR", "nl-NL", "zh-CN"]],
  ["shipping-note", 9, ["zh-CN", "zh-CN", "zh-CN", "zh-CN", "en-GB", "de-DE"]],
  ["form", 11, ["en-US"]],
  ["insurance-card", 1, ["en-US"]],
];

export function* generatedPages(mix: Mix, count: number, seed: number, isScattered = false): Generator<AnnotatedPage> {
  const faces = shippedFaces();
  const choices = mix.map(([name, weight, locales]) => [{ schema: loadSchema(name), locales }, weight] as const);
  for (let index = 0; index < count; index++) {
    const random = new Random(seed, index);
    const { schema, locales } = random.weighted(choices);
    const locale = random.pick(random.chance(2 / 3) ? locales : LOCALES);
    const document = generateDocument({ schema, locale, faces, isScattered }, random);
    const segments = segmentsOf(document);
    yield {
      width: document.width,
      height: document.height,
      segments,
      order: readingOrderOf(segments),
      language: locale.slice(0, 2),
    };
  }
}
