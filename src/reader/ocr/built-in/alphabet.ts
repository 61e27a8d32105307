import { readFileSync } from "node:fs";
import { UNREADABLE } from "../../../domain/sheet.ts";
import { packagePath } from "../../../paths.ts";

const alphabet: { letters: string; glyphs: string } = JSON.parse(
  readFileSync(packagePath("models", "alphabet.json"), "utf8"),
);

/** The one class for every Chinese and Korean character. The recogniser's second head says which it is. */
export const GLYPH_CLASS = 3;

/** The first head's classes, by index: the blank, the space, any character of another script, a glyph, and letters. */
export const LETTERS: readonly string[] = ["", " ", UNREADABLE, UNREADABLE, ...alphabet.letters];

/** The second head's classes. */
export const GLYPHS: readonly string[] = [...alphabet.glyphs];
