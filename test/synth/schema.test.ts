import { describe, expect, it } from "vitest";
import { generateDocument } from "../../src/synth/document.ts";
import { shippedFaces } from "../../src/synth/fonts.ts";
import { loadSchema, parseSchema } from "../../src/synth/load.ts";
import { Random } from "../../src/synth/random.ts";

const withGroups = (groups, rest = {}) => ({
  kind: "form",
  canvas: { width: 40 },
  segments: [{ name: "body", columns: 2 }],
  groups: groups.map((group, index) => ({ name: `group ${index}`, segments: { body: 1 }, ...group })),
  ...rest,
});
const wordsOf = (json, seed = 1) =>
  generateDocument({ schema: parseSchema(json), locale: "en", faces: shippedFaces() }, new Random(seed)).words;

describe("a schema", () => {
  it.each([
    [{ entities: ["totl"] }, "groups[0].entities[0].type"],
    [{ entities: [{ type: "total", probability: 2 }] }, "groups[0].entities[0].probability"],
    [{ entities: [{ type: "total", headers: ["@nothing"] }] }, "groups[0].entities[0].headers"],
    [{ entities: ["total"], segments: { attic: 1 } }, "groups[0].segments.attic"],
    [{ entities: ["total"], perRow: [3, 1] }, "groups[0].perRow"],
    [{ entities: ["item.name"] }, "groups[0]: item.name belongs in a table"],
    [
      { entities: ["item.name"], table: { of: "items", arrangements: ["name | total"] } },
      "groups[0].table.arrangements[0]",
    ],
  ])("is refused with the path of its fault: %j", (group, path) => {
    expect(() => parseSchema(withGroups([group]))).toThrow(path);
  });

  it("is refused by name when it does not exist", () => {
    expect(() => loadSchema("reciept")).toThrow(/neither a file nor one of .*receipt/);
  });

  it("keeps a fixed position, a forced header and a constant", () => {
    const entities = [{ pattern: "{mark}", header: "Mark" }];
    const groups = [
      { position: [0, 1], entities: [{ pattern: "{mark}" }] },
      { entities, layouts: { aligned: 1 } },
    ];
    const [label, left, right] = wordsOf(withGroups(groups, { constants: { mark: "@@####" } }));
    expect(label.text).toMatch(/^Mark/);
    const values = wordsOf(withGroups(groups, { constants: { mark: "@@####" } })).filter(({ text }) => /\d/.test(text));
    expect(values[0].text).toBe(values[1].text);
    expect(values[1].box.left).toBeGreaterThan(Math.max(left.box.left, values[0].box.right));
    expect(right.baseline).toBeCloseTo(label.baseline, 0);
  });

  it("labels as other what it does not annotate", () => {
    const words = wordsOf(withGroups([{ entities: ["total", "date"] }], { annotate: ["date"] }));
    expect(new Set(words.map(({ entity }) => entity.class))).toEqual(new Set(["date", "other"]));
  });

  it("prints an entity about as often as its probability", () => {
    const json = withGroups([{ entities: [{ pattern: "always" }, { pattern: "often", probability: 0.7 }] }]);
    const count = Array.from({ length: 200 }, (_, seed) => wordsOf(json, seed)).filter(
      (words) => words.length === 2,
    ).length;
    expect(count).toBeGreaterThan(120);
    expect(count).toBeLessThan(160);
  });
});
