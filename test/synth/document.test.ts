import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseAmount } from "../../src/domain/amounts.ts";
import { parseCapitalNumerals } from "../../src/domain/capital-numerals.ts";
import { checkSums } from "../../src/domain/checks.ts";
import { isValidTaxId } from "../../src/domain/identifiers.ts";
import { readingOrderOf, truthOf } from "../../src/synth/annotations.ts";
import { generateDocument, segmentsOf } from "../../src/synth/document.ts";
import { drawPlates } from "../../src/synth/draw.ts";
import { shippedFaces } from "../../src/synth/fonts.ts";
import { loadSchema, parseSchema, shippedSchemas } from "../../src/synth/load.ts";
import { Random } from "../../src/synth/random.ts";
import { LOCALES } from "../../src/synth/values/countries.ts";

const faces = shippedFaces();
const schemas = new Map(shippedSchemas().map((name) => [name, loadSchema(name)]));
const make = (name, locale, seed, isScattered = false) =>
  generateDocument({ schema: schemas.get(name), locale, faces, isScattered }, new Random(seed));

function forDocuments(numRuns, check, names = [...schemas.keys()], locales = LOCALES) {
  const property = fc.property(
    fc.constantFrom(...names),
    fc.constantFrom(...locales),
    fc.nat(),
    (name, locale, seed) => {
      check(make(name, locale, seed, seed % 10 === 0), locale);
    },
  );
  fc.assert(property, { seed: 4, numRuns, endOnFailure: true });
}

const asFields = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
const checksOf = ({ fields, taxes = [], items = [] }) =>
  checkSums({ fields: asFields(fields), taxes: taxes.map(asFields), items: items.map(asFields) });

describe("a generated document", { timeout: 60_000 }, () => {
  it("has no word that overlaps another or leaves the page", () => {
    forDocuments(300, ({ words, width, height }) => {
      const faults = words.flatMap(({ box: a, text }, index) => {
        const overlap = words
          .slice(0, index)
          .find(
            ({ box: b }) =>
              Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.01 &&
              Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.01,
          );
        const isOutside = a.left < 0 || a.top < 0 || a.right > width || a.bottom > height;
        return overlap || isOutside ? [[text, overlap?.text]] : [];
      });
      expect(faults).toEqual([]);
    });
  });

  it("has all its ink inside its words' boxes, and ink in every box", () => {
    forDocuments(12, (document) => {
      const words = document.words.map((word) => ({ ...word, isInverse: false }));
      const { data, width } = drawPlates({ ...document, words, shapes: [] }, false, new Random(0));
      const inkAt = (i) => data[4 * i] + data[4 * i + 1];
      const covered = new Uint8Array(data.length / 4);
      for (const { box, text } of words) {
        let ink = 0;
        for (let y = Math.floor(box.top - 1.5); y < box.bottom + 1.5; y++) {
          for (let x = Math.floor(box.left - 1); x < box.right + 1; x++) {
            ink += inkAt(y * width + x);
            covered[y * width + x] = 1;
          }
        }
        expect(ink, text).toBeGreaterThan(0);
      }
      expect(covered.findIndex((isCovered, i) => !isCovered && inkAt(i) > 64)).toBe(-1);
    });
  });

  it("adds up", () => {
    let checked = 0;
    forDocuments(
      500,
      (document) => {
        const checks = checksOf(truthOf(document));
        checked += checks.length;
        expect(checks.filter(({ passed }) => !passed)).toEqual([]);
      },
      ["receipt", "restaurant", "invoice", "shipping-note"],
    );
    expect(checked).toBeGreaterThan(1500);
  });

  it("prints the amounts that its truth holds", () => {
    forDocuments(
      150,
      ({ words }) => {
        for (const { entity } of words.filter((word) => /total$/i.test(word.entity.class))) {
          const readings = [".", ","].map((mark) => parseAmount(entity.text, mark));
          expect(readings, entity.text).toContain(entity.value);
        }
      },
      ["receipt", "invoice"],
    );
  });

  it("has tax ids that pass their check, and capital numerals that match the total", () => {
    forDocuments(
      80,
      (document, locale) => {
        const { taxId, total } = truthOf(document).fields;
        if (taxId) expect(isValidTaxId(taxId, locale.slice(3)), taxId).toBe(true);
        const inWords = document.words.find(({ entity }) => entity.class === "amountInWords");
        if (inWords) expect(parseCapitalNumerals(inWords.entity.text)).toBe(total);
      },
      ["invoice"],
      ["zh-CN", "zh-CN", "ko-KR", "de-DE", "fr-FR", "es-ES", "nl-NL", "en-GB"],
    );
  });

  it("is read in an order that has no cycle and reaches every segment", () => {
    forDocuments(40, (document) => {
      const segments = segmentsOf(document);
      const edges = readingOrderOf(segments);
      expect(edges.every(([from, to]) => from < to)).toBe(true);
      expect(new Set(edges.map(([, to]) => to)).size).toBe(segments.length - 1);
    });
  });

  it("repeats for a seed and differs between seeds", () => {
    const textFor = (seed) => truthOf(make("receipt", "de", seed)).text;
    expect(textFor(7)).toBe(textFor(7));
    expect(textFor(7)).not.toBe(textFor(8));
  });

  it("prints a false total when the schema asks for wrong sums", () => {
    const schema = parseSchema({ extends: "receipt", sale: { chances: { wrongSums: 1, untaxed: 1 } } });
    const truth = truthOf(generateDocument({ schema, locale: "de", faces }, new Random(1)));
    expect(truth.wrongSums).toBe(true);
    expect(checksOf(truth).some(({ passed }) => !passed)).toBe(true);
  });

  it("refuses a character that no font has", () => {
    const latin = faces.filter(({ script }) => script === "latin");
    const schema = parseSchema({ extends: "receipt", sale: { goods: ["药"] } });
    expect(() => generateDocument({ schema, locale: "en", faces: latin }, new Random(1))).toThrow(
      'No font has a glyph for "药"',
    );
  });
});
