import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { spansOn } from "../../src/reader/llm/grammar.ts";
import { answersOn, Interview } from "../../src/reader/llm/interview.ts";
import { askItems, askPairs } from "../../src/reader/llm/lists.ts";
import { pageText, shown, windowsOf } from "../../src/reader/llm/page.ts";
import { FIELD_QUESTIONS, spansShaped } from "../../src/reader/llm/questions.ts";
import { boxesOf, textOf } from "../../src/reader/text/print.ts";
import { RECEIPT, rowsOfText, scripted } from "./pages.ts";

/** Any sentence of a GBNF grammar, with `pick` making each choice. It shares no code with the grammar's writer. */
function sentenceOf(grammar: string, pick: (count: number) => number): string {
  const rules = new Map(grammar.split("\n").map((rule) => [rule.split(" ")[0], rule.slice(rule.indexOf("::=") + 3)]));
  const expand = (name: string): string => {
    const tokens = [...rules.get(name)!.match(/"(?:\\.|[^"\\])*"|\w+|\S/g)!];
    const group = (): (() => string) => {
      const alternatives: (() => string)[][] = [[]];
      for (let token = tokens.shift(); token && token !== ")"; token = tokens.shift()) {
        const [sequence, text] = [alternatives.at(-1)!, token];
        if (text === "|") alternatives.push([]);
        else if (text === "(") sequence.push(group());
        else if (text === "?")
          sequence.push(
            (
              (optional) => () =>
                pick(4) ? optional() : ""
            )(sequence.pop()!),
          );
        else sequence.push(() => (text.startsWith('"') ? JSON.parse(text) : expand(text)));
      }
      return () => alternatives[pick(alternatives.length)]!.map((part) => part()).join("");
    };
    return group()();
  };
  return expand("root");
}

const piece = fc.oneof(
  fc.constantFrom(
    "Total",
    "12.50",
    "-3,10",
    "1.234,56",
    "03/04/26",
    "9:41",
    "合计",
    "합계",
    "null",
    '"',
    "\\",
    "|",
    "::=",
  ),
  fc.constantFrom("<|im_end|>", "\u0007", "\u2028", "😀", " ", "    ", "\n", "\n"),
  fc.string({ maxLength: 6 }),
);
const page = fc
  .array(piece, { minLength: 1, maxLength: 60, size: "max" })
  .map((pieces) => rowsOfText(pieces.join(" ")));

describe("no answer can fall outside the page", () => {
  it("every sentence of every grammar is null, or printed text with a box", () => {
    let grounded = 0;
    const shape = fc.constantFrom("text", "text", "amount", "date", "time");
    const property = fc.property(page, shape, fc.infiniteStream(fc.noBias(fc.nat())), (rows, shape, choices) => {
      const answers = answersOn(rows, shape);
      const sentence = sentenceOf(answers.grammar, (count) => choices.next().value % count);
      if (sentence === " null") return;
      const said = JSON.parse(sentence);
      const places = answers.placesOf(said);
      expect(places).not.toEqual([]);
      for (const place of places) {
        expect(place.map((span) => shown(textOf(span))).join(" ")).toBe(said);
        expect(place.map(({ row }, step) => row.index - step)).toEqual(place.map(() => place[0]!.row.index));
        expect(boxesOf(place).length).toBeGreaterThanOrEqual(place.length);
      }
      grounded++;
    });
    fc.assert(property, { seed: 11, numRuns: 600 });
    expect(grounded).toBeGreaterThan(100);
  });

  it("whatever a model says in spite of the grammar, a field holds only printed text", async () => {
    const said = fc.array(piece, { maxLength: 3 }).map((pieces) => ` "${pieces.join(" ")}"`);
    const property = fc.asyncProperty(page, said, async (rows, answer) => {
      const field = await new Interview(scripted(answer), rows).field(FIELD_QUESTIONS.merchant);
      const print = rows.map((row) => row.segments.map(({ line }) => line.text).join("")).join("");
      for (const word of field?.value.split(" ") ?? []) expect(print).toContain(word);
    });
    await fc.assert(property, { seed: 11, numRuns: 300 });
  });
});

describe("what can be an answer", () => {
  it("follows an address down its column, and never cuts a figure", () => {
    const { placesOf } = spansOn(rowsOfText("12 Harbour Street     No.4711\nWhitby YO21           112.50"));
    const count = (text: string) => placesOf(text).length;
    expect(["12 Harbour Street Whitby YO21", "4711"].map(count)).toEqual([1, 1]);
    expect(["12.50", "Harbour Whitby", "Harb"].map(count)).toEqual([0, 0, 0]);
  });

  it("keeps the sign of an amount, and takes no part of a date for one", () => {
    const rows = rowsOfText("Refund -4.20 and 3,10-\n2026-03-25 RM12.50");
    expect(spansShaped(rows, "amount").map(textOf)).toEqual(["-4.20", "3,10-", "12.50"]);
  });

  it("gives a value in normal form, as a suggestion", async () => {
    const field = await new Interview(scripted(' "25/03/2026"'), rowsOfText(RECEIPT)).field(FIELD_QUESTIONS.date);
    expect(field).toMatchObject({ value: "2026-03-25", state: "doubtful", source: "llm", boxes: [{ page: 1 }] });
  });

  it("lists items and pairs down the page, and cannot go back", async () => {
    const items = scripted(' "Flat white"', " null", ' "3.10"', ",", ' "Sourdough loaf"');
    expect(await askItems(new Interview(items, rowsOfText(RECEIPT)))).toMatchObject([
      { name: { value: "Flat white" }, total: { value: "3.10" } },
    ]);
    const pairs = scripted(' "Date:"', ' "25/03/2026"', "]");
    expect(await askPairs(new Interview(pairs, rowsOfText(RECEIPT)))).toEqual([{ key: "Date:", value: "25/03/2026" }]);
  });
});

describe("the prompt", () => {
  const long = rowsOfText(
    Array.from({ length: 300 }, (_, n) => `Item number ${n} of a long invoice     ${n}.00`).join("\n"),
  );

  it("shows a long document in overlapping windows, and looks for the total from the end", async () => {
    const windows = windowsOf(long);
    expect(new Set(windows.flat()).size).toBe(300);
    expect(windows[1]![0]).toBe(windows[0]!.at(-2));
    const model = scripted(' "299.00"');
    expect((await new Interview(model, long).field(FIELD_QUESTIONS.total))?.value).toBe("299.00");
    expect(model.prompts).toHaveLength(1);
  });

  it("holds at most three examples, cut to their head and foot, with only the values that they show", async () => {
    const model = scripted();
    const examples = Array(5).fill({ rows: long, values: { total: "299.00", tax: "150.00" } });
    await new Interview(model, rowsOfText(RECEIPT), { examples }).field(FIELD_QUESTIONS.total);
    expect(model.prompts[0]!.examples.map(({ model }) => model)).toEqual(Array(3).fill('{"total": "299.00"}'));
    expect(model.prompts[0]!.examples[0]!.user.length).toBeLessThan(1100);
  });

  it("can give coordinates", () => {
    expect(pageText(rowsOfText("Shop\nTotal          7.30"), true)).toBe("[0,0] Shop\n[0,50] Total  [25,50] 7.30");
  });
});
