import { describe, expect, it } from "vitest";
import { matchesOf } from "../../src/bench/metrics/matches.ts";
import { scoreStructure } from "../../src/bench/metrics/structure.ts";
import { structureOf } from "../../src/bench/structure.ts";
import { meanCosine, wordMatches } from "../../src/bench/synth.ts";
import { tokensOf } from "../../src/reader/layout/tokens.ts";
import { LABELS } from "../../src/reader/layout/types.ts";
import { printOf } from "../../src/reader/text/phrases.ts";
import { plainExampleOf } from "../../src/training-data/layout/annotated.ts";
import { Claims } from "../../src/training-data/layout/claims.ts";
import { fitNoise } from "../../src/training-data/layout/fit-noise.ts";
import { sheetOf } from "./sheet.ts";

const question = { part: "question", class: "other", text: "Ship to" };
const answer = { part: "answer", class: "buyer", text: "Ada Hill", question };
const word = (text, left, top, entity) => ({
  text,
  entity,
  followsSpace: true,
  box: { left, top, right: left + 40, bottom: top + 16 },
});
const page = {
  width: 400,
  height: 100,
  segments: [
    [word("Ship", 0, 0, question), word("to", 48, 0, question)],
    [word("Ada", 200, 0, answer)],
    [word("Hill", 200, 24, answer)],
  ],
  order: [
    [0, 1],
    [1, 2],
  ],
  links: [[question, answer]],
};

describe("an annotated page", () => {
  it("points each token at its entity, its question and what is read next", () => {
    expect(plainExampleOf(page).targets).toEqual([
      { labels: ["question"], entity: 0, question: 0, item: 0 },
      { labels: ["question"], entity: 0, question: 1, item: 1, next: [2] },
      { labels: ["buyer"], entity: 2, question: 0, item: 2, next: [3] },
      { labels: ["buyer"], entity: 2, question: 0, item: 3, next: [] },
    ]);
  });
});

describe("claims", () => {
  it("label what known values name in spite of a misreading, and leave the rest open", () => {
    const tokens = tokensOf(
      printOf([sheetOf(["Harb0r Grill", "2 Fish Taco      9.00", "  No onion", "Total            9.00"])]),
    );
    const claims = new Claims(tokens);
    claims.addKnown({ fields: { merchant: "Harbour Grill" }, items: [{ name: "Fish Taco", total: "9.00" }] });
    expect(claims.allowed.slice(0, 6).flat()).toEqual([
      "merchant",
      "merchant",
      "item.quantity",
      "item.name",
      "item.name",
      "item.total",
    ]);
    expect(claims.allowed[7]).toEqual(
      LABELS.filter((label) => !["merchant", "item.name", "item.total"].includes(label)),
    );
  });
});

describe("fitted noise", () => {
  it("counts a missed line and a misread letter", () => {
    const { lines: truths } = sheetOf(["ABCDE", "FGHIJ", "KLMNO", "PQRST"]);
    const rates = fitNoise([{ truths, sheets: [sheetOf(["ABCDE", "FGH1J", "KLMNO"])] }]);
    expect(rates).toMatchObject({ missed: 0.25, misread: 0.0667, junk: 0, split: 0 });
  });
});

describe("the benchmarks' measures", () => {
  it("count a repeated edge once", () => {
    expect(matchesOf(["a", "a", "b"], ["a", "c", "d"])).toEqual({ hits: 1, said: 2, wanted: 3 });
  });

  it("give an entity no credit for part of its words", () => {
    const { tokens, words } = plainExampleOf(page);
    const labels = ["question", "question", "buyer", "buyer"].map((name) =>
      Float32Array.from(LABELS, (label) => Number(label === name)),
    );
    const links = (...pairs) => pairs.map(([from, to]) => ({ from, to, probability: 1 }));
    const layout = {
      tokens,
      labels,
      entities: links([0, 1]),
      answers: links([0, 2], [0, 3]),
      cells: [],
      order: links([1, 2], [1, 3]),
    };
    expect(scoreStructure(page, structureOf(page, words, layout))).toEqual({
      entity: { hits: 1, said: 3, wanted: 2 },
      link: { hits: 1, said: 1, wanted: 1 },
      wordOrder: { hits: 2, said: 3, wanted: 3 },
      segmentOrder: { hits: 1, said: 2, wanted: 2 },
    });
  });

  it("score only the words of fields, and skip open ones", () => {
    const targets = [["total"], ["question"], ["item.name"], LABELS].map((labels) => ({ labels }));
    expect(wordMatches(targets, ["total", "item.name", "other", "tax"])).toEqual({ hits: 1, said: 2, wanted: 2 });
  });

  it("average the cosine over pairs", () => {
    expect(
      meanCosine([
        [1, 0],
        [0, 2],
        [3, 0],
      ]),
    ).toBeCloseTo(1 / 3);
  });
});
