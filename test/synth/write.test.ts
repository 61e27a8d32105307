import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { boundsOf } from "../../src/domain/geometry.ts";
import { generateDocument, segmentsOf, textOf } from "../../src/synth/document.ts";
import { drawPlates } from "../../src/synth/draw.ts";
import { shippedFaces } from "../../src/synth/fonts.ts";
import { loadSchema } from "../../src/synth/load.ts";
import { noiseRates, readWithNoise } from "../../src/synth/noise.ts";
import { Random } from "../../src/synth/random.ts";
import { cleanMaterials, photograph } from "../../src/synth/wear/page.ts";
import { quadIn, sampleScene } from "../../src/synth/wear/scene.ts";
import { writeDocuments } from "../../src/synth/write.ts";

const root = mkdtempSync(join(tmpdir(), "synth-"));
afterAll(() => rmSync(root, { recursive: true }));
const recipe = { schema: loadSchema("receipt"), locale: "de", faces: shippedFaces() };

describe("a run", { timeout: 30_000 }, () => {
  it("gives the same bytes for the same seed, whatever the count", async () => {
    await writeDocuments(join(root, "a"), { recipes: [recipe], count: 2, seed: 5, look: "worn" });
    await writeDocuments(join(root, "b"), { recipes: [recipe], count: 1, seed: 5, look: "worn" });
    for (const file of ["images/000000.jpg", "flexdoc/000000.json", "jsons/000000.json"]) {
      expect(readFileSync(join(root, "a", file)).equals(readFileSync(join(root, "b", file)))).toBe(true);
    }
    expect(
      readFileSync(join(root, "a", "truth.jsonl"), "utf8")
        .trim()
        .split("\n"),
    ).toHaveLength(2);
  });

  it("writes annotations that agree with one another, and no pictures in layout-only mode", async () => {
    const folder = join(root, "c");
    await writeDocuments(folder, {
      recipes: [recipe],
      count: 1,
      seed: 2,
      look: "layoutOnly",
      noise: noiseRates.parse({}),
    });
    expect(readdirSync(folder).sort()).toEqual(["flexdoc", "jsons", "sheets.jsonl", "truth.jsonl"]);
    const [flexDoc, roor, truth, read] = [
      "flexdoc/000000.json",
      "jsons/000000.json",
      "truth.jsonl",
      "sheets.jsonl",
    ].map((file) => JSON.parse(readFileSync(join(folder, file), "utf8")));
    expect(flexDoc.find((entity) => entity.class === "merchant").entity[2]).toBe(truth.fields.merchant);
    expect(roor.label_entities).toHaveLength(flexDoc.length);
    for (const [question, answer] of roor.label_linkings) {
      expect([question, answer].map((id) => roor.label_entities[id].label)).toEqual(["question", "answer"]);
    }
    expect(read.sheets[0].lines.map(({ text }) => text)).toEqual(roor.document.map(({ text }) => text));
  });
});

describe("wear", () => {
  it.each([1, 2, 3, 4])("moves the boxes with the ink (seed %i)", (seed) => {
    const random = new Random(seed);
    const document = { ...generateDocument(recipe, random), shapes: [] };
    const scene = { ...sampleScene(document.width, document.height, document.fontSize, random), light: () => 1 };
    const { data, width } = photograph(drawPlates(document, false, random), scene, cleanMaterials(document), random);
    const inkIn = () => data.filter((level) => level < 160).length;
    expect(inkIn()).toBeGreaterThan(1000);
    for (const { box } of document.words) {
      const { left, top, right, bottom } = boundsOf(quadIn(scene, box));
      for (let y = Math.floor(top - 2); y < bottom + 2; y++)
        data.fill(255, 3 * (y * width + Math.floor(left - 2)), 3 * (y * width + Math.ceil(right + 2)));
    }
    expect(inkIn()).toBe(0);
  });
});

describe("noise", () => {
  const document = generateDocument(recipe, new Random(3));
  const segments = segmentsOf(document);
  const read = (rates) => readWithNoise(segments, document, noiseRates.parse(rates), new Random(1));

  it("splits and merges segments without losing a character's source", () => {
    const letters = segments.map(textOf).join("").replaceAll(" ", "").length;
    const [split, merged] = [read({ split: 1 }), read({ merge: 1 })];
    expect(split.sheet.lines.length).toBeGreaterThan(segments.length);
    expect(merged.sheet.lines.length).toBeLessThan(segments.length);
    expect([split.sources.size, merged.sources.size]).toEqual([letters, letters]);
  });

  it("misreads characters", () => {
    expect(read({ misread: 0.2 }).sheet.lines.map(({ text }) => text)).not.toEqual(segments.map(textOf));
  });
});
