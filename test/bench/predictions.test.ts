import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { predictAll } from "../../src/bench/predictions.ts";
import { scratchFolder } from "../support/scratch.ts";

const PAGES = [{ name: "a" }, { name: "b" }];
const predictor = {
  predict: async () => ({ text: "new" }),
  shape: z.object({ text: z.string() }),
  nothing: { text: "" },
};
const fileOf = (content: string) => join(scratchFolder({ "run.jsonl": content }), "run.jsonl");
const textsFrom = async (predictions: string, options = {}) =>
  (await predictAll(PAGES, { predictions, ...options }, predictor)).map(({ prediction }) => prediction.text);

test("a run resumes after a row that was cut off", async () => {
  const file = fileOf('{"options":"","name":"a","text":"보관"}\n{"options":"","name":"b","te');
  expect(await textsFrom(file)).toEqual(["보관", "new"]);
  expect(readFileSync(file, "utf8")).toBe(
    '{"options":"","name":"a","text":"보관"}\n{"options":"","name":"b","text":"new"}\n',
  );
});

test("a run is not resumed with other options", async () => {
  const file = fileOf("");
  await textsFrom(file, { trueText: true, examples: "1", first: 1 });
  await expect(textsFrom(file, { trueText: true, examples: "3" })).rejects.toThrow("--examples 1 --true-text");
  expect(await textsFrom(file, { examples: "1", trueText: true, format: "json" })).toEqual(["new", "new"]);
});

test("another system's file is left as it is, and a page that it lacks is not filled in by us", async () => {
  const content = '\uFEFF{"name": "images/a.jpg", "text": "theirs"}\r\n';
  const [file, warn] = [fileOf(content), vi.spyOn(console, "error").mockImplementation(() => {})];
  expect(await textsFrom(file)).toEqual(["theirs", ""]);
  expect(readFileSync(file, "utf8")).toBe(content);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("1 of 2 pages"));
});

test.each([
  ['{"name":"a","text":"x"}\nname,text', "Line 2"],
  ['{"name":"c","text":"x"}', 'such as "a"'],
  ['{"name":"a","lines":[]}\n{"name":"b","lines":[]}', "not for this benchmark"],
])("a file that cannot be scored is refused: %s", async (content, message) => {
  await expect(textsFrom(fileOf(content))).rejects.toThrow(message);
});
