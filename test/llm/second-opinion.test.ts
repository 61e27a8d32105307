import { describe, expect, it } from "vitest";
import { fieldsInDoubt, weighAnswers } from "../../src/reader/llm/second-opinion.ts";

const field = (value: string, state = "doubtful"): any => ({ value, text: value, state, confidence: 0.5, boxes: [] });
const answer = (value: string) => ({ ...field(value), source: "llm" });
const reading = (fields: object, rest = {}): any => ({
  kind: "receipt",
  status: "review",
  checks: [],
  fields,
  ...rest,
});

describe("a second opinion", () => {
  it("is asked about what is doubtful or plainly missed, and nothing else", () => {
    const fields = {
      merchant: field("A", "typed"),
      tax: field("1"),
      total: field("9", "proven"),
      number: field("7", "likely"),
    };
    expect(fieldsInDoubt(reading(fields))).toEqual(["date", "tax"]);
    expect(fieldsInDoubt(reading(fields, { status: "ready" }))).toEqual(["tax"]);
    expect(fieldsInDoubt(reading(fields, { status: "confirmed" }))).toEqual([]);
  });

  it("stays a runner-up, or a doubtful value where there was none, unless it is proven", async () => {
    const first = reading({ total: field("10.00"), merchant: field("A", "typed") });
    const answers = { total: answer("7.30"), date: answer("2026-03-25"), merchant: answer("B") };
    const { fields } = await weighAnswers(first, answers, async () => reading({ total: field("7.30", "likely") }));
    expect(fields).toMatchObject({
      total: { value: "10.00", runnersUp: [{ value: "7.30" }] },
      date: { state: "doubtful", source: "llm" },
    });
    expect(fields.merchant).toEqual(field("A", "typed"));
  });

  it("is taken when the sums prove it", async () => {
    const second = reading({ total: field("7.30", "proven") }, { status: "ready" });
    const result = await weighAnswers(reading({ total: field("10.00") }), { total: answer("7.3") }, async () => second);
    expect(result).toMatchObject({
      status: "ready",
      fields: { total: { value: "7.30", state: "proven", source: "llm" } },
    });
  });

  it("is not taken at the cost of a value that was proven before", async () => {
    const first = reading({ total: field("10.00"), tax: field("1.00", "proven") });
    const second = reading({ total: field("7.30", "proven"), tax: field("0.73", "proven") });
    const { fields } = await weighAnswers(first, { total: answer("7.30") }, async () => second);
    expect([fields.total?.value, fields.tax?.value]).toEqual(["10.00", "1.00"]);
  });

  it("cannot make ready a document that has lost a page", async () => {
    const first = reading({ total: field("10.00") }, { checks: [{ name: "allPagesRead", passed: false }] });
    const second = reading({ total: field("7.30", "proven") }, { status: "ready" });
    expect((await weighAnswers(first, { total: answer("7.30") }, async () => second)).status).toBe("review");
  });
});
