import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../../src/renderer");
const folders = readdirSync(ROOT, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith("locales"));

/** Each key with the names of the values that its text takes. Korean and Chinese have no singular. */
function shapeOf(words: object, prefix = ""): string[] {
  return Object.entries(words).flatMap(([key, text]) => {
    if (typeof text !== "string") return shapeOf(text, `${prefix}${key}.`);
    return key.endsWith("_one") ? [] : `${prefix}${key} ${[...new Set(text.match(/(?<=\{\{)\w+/g))].sort()}`;
  });
}

test.each(folders)("%s says the same things in every language", (folder) => {
  const shape = (language: string) =>
    shapeOf(JSON.parse(readFileSync(join(ROOT, folder, `${language}.json`), "utf8"))).sort();
  for (const language of ["de", "ko", "zh"]) expect(shape(language), language).toEqual(shape("en"));
});
