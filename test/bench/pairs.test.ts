import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { recoverPairs, scorePairs, tokenF1 } from "../../src/bench/metrics/pairs.ts";
import { run } from "../../src/bench/pairs.ts";
import { scratchFolder } from "../support/scratch.ts";

describe("the measures of pairs, on cases worked out on paper", () => {
  it("counts a repeated token only as often as it is wanted", () => {
    expect(tokenF1("A a b", "a  c")).toBe((2 * 1) / (3 + 2));
  });

  it("averages over the labelled keys, and names each failure", () => {
    const truth = { company: "Acme Ltd", address: "1 High Street Leeds", date: "1/2/18", total: "9.00", cash: "10.00" };
    const said = { company: "ACME  ltd", address: "1 High", total: "10.00", cash: "70.00", tip: "1" };
    const { keyRecall, exactMatch, valueF1, failures } = scorePairs(said, truth, Object.values(truth).join("\n"));
    expect([keyRecall, exactMatch]).toEqual([4 / 5, 1 / 5]);
    expect(valueF1).toBeCloseTo((1 + 4 / 6) / 5);
    expect(failures).toEqual(["brokenAddress", "missingKey", "misaligned", "corruptedNumber", "extraKey"]);
  });

  it.each([
    [
      'Here:\n```json\n{"Total": 9.00, "x": null, "menu": [{"nm": "a"}, {"nm": "b"}]}\n```',
      { total: "9.00", nm: "a b" },
      true,
    ],
    ['{"date": "1/2/18", "total": 9.00, "address": "1 Hi', { date: "1/2/18", total: "9.00" }, false],
    ["The total is 9.00.", {}, false],
  ])("recovers only what the model wrote: %s", (text, pairs, isValid) => {
    expect(recoverPairs(text)).toEqual({ pairs, isValid });
  });
});

it("scores another system's saved answers on FUNSD with no model", async () => {
  const entity = (id: number, label: string, text: string) => {
    const words = [{ text, box: [id * 50, 0, id * 50 + 40, 10] }];
    return { id, label, text, words, linking: [[0, 1]] };
  };
  const folder = scratchFolder({ "saved.jsonl": JSON.stringify({ name: "a", output: '{"to": "Ann"}' }) });
  mkdirSync(join(folder, "annotations"));
  const form = [entity(0, "question", "TO:"), entity(1, "answer", "Ann Lee")];
  writeFileSync(join(folder, "annotations", "a.json"), JSON.stringify({ form }));
  expect(await run(folder, { examples: "0", predictions: join(folder, "saved.jsonl") })).toMatchObject({
    keyRecall: { value: 1 },
    exactMatch: { value: 0 },
    valueF1: { value: 2 / 3 },
  });
});
