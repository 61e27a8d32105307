import { readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, extname, join } from "node:path";
import { GlobalFonts } from "@napi-rs/canvas";
import { openSync } from "fontkit";
import { Failure } from "../domain/failure.ts";

export type Script = "latin" | "hangul" | "han";

/** One font file. */
export interface Face {
  /** For a canvas's `font`, as in `24px "${face.family}"`. Never ask the canvas for a weight: the face is one. */
  readonly family: string;
  /** What the faces of one design share: a regular and its bold have the same. */
  readonly design: string;
  /** The most demanding script that it has. Hangul and Han faces have Latin letters too. */
  readonly script: Script;
  readonly isBold: boolean;
  readonly isItalic: boolean;
  readonly isMonospaced: boolean;
  /** The height of a capital, as a share of the font size. */
  readonly capHeight: number;
  has(character: string): boolean;
}

const SHIPPED = [
  ["arimo", "Arimo", ["400Regular", "700Bold"]],
  ["tinos", "Tinos", ["400Regular", "700Bold"]],
  ["cousine", "Cousine", ["400Regular", "700Bold"]],
  ["roboto-mono", "RobotoMono", ["400Regular", "700Bold"]],
  ["vt323", "VT323", ["400Regular"]],
  ["nanum-gothic-coding", "NanumGothicCoding", ["400Regular", "700Bold"]],
  ["noto-sans-sc", "NotoSansSC", ["400Regular", "700Bold"]],
] as const;

const BOLD_WEIGHT = 600;
const opened = new Map<string, Face | undefined>();

/** Undefined for a file that cannot print plain text, such as a symbol font. */
function openFace(path: string): Face | undefined {
  const file = openSync(path);
  // The canvas takes the first face of a collection.
  const font = "fonts" in file ? file.fonts[0] : file;
  if (!font) return undefined;
  const known = new Map<string, boolean>();
  const has = (character: string): boolean => {
    let isPresent = known.get(character);
    if (isPresent === undefined) {
      // Some fonts map a character to an empty outline, which would print as a gap under a label that names it.
      const codePoint = character.codePointAt(0) ?? 0;
      isPresent =
        /\s/.test(character) ||
        (font.hasGlyphForCodePoint(codePoint) && font.glyphForCodePoint(codePoint).path.commands.length > 0);
      known.set(character, isPresent);
    }
    return isPresent;
  };
  if (![..."Hag0.,"].every(has)) return undefined;
  const family = `synth ${basename(path, extname(path))}`;
  if (!GlobalFonts.registerFromPath(path, family)) return undefined;
  const glyph = (character: string) => font.glyphForCodePoint(character.charCodeAt(0));
  const isChinese = [..."药单货"].every(has) || [..."藥單貨們"].every(has);
  const isKorean = [..."합계"].every(has);
  return {
    family,
    design: basename(path, extname(path)).split(/[-_]/)[0] ?? family,
    script: isKorean && !has("药") ? "hangul" : isChinese ? "han" : "latin",
    isBold: (font["OS/2"]?.usWeightClass ?? 0) >= BOLD_WEIGHT,
    isItalic: font.italicAngle !== 0,
    isMonospaced: glyph("i").advanceWidth === glyph("M").advanceWidth,
    capHeight: glyph("H").bbox.maxY / font.unitsPerEm,
    has,
  };
}

function openFaces(paths: string[]): Face[] {
  return paths.flatMap((path) => {
    if (!opened.has(path)) opened.set(path, openFace(path));
    return opened.get(path) ?? [];
  });
}

/** The faces that install with the product. */
export function shippedFaces(): Face[] {
  const { resolve } = createRequire(import.meta.url);
  return openFaces(
    SHIPPED.flatMap(([name, design, weights]) =>
      weights.map((weight) => resolve(`@expo-google-fonts/${name}/${weight}/${design}_${weight}.ttf`)),
    ),
  );
}

/** Every TrueType or OpenType face in a folder and below it, in an order that is the same on every machine. */
export function facesInFolder(folder: string): Face[] {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const names = isFolder ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const paths = names.filter((name) => /\.(ttf|otf|ttc)$/i.test(name)).map((name) => join(folder, name));
  const faces = openFaces(paths.sort());
  if (faces.length === 0) throw new Failure("noFonts", `${folder} holds no usable .ttf, .otf or .ttc font.`);
  return faces;
}

export function covers(face: Face, text: string): boolean {
  for (const character of text) if (!face.has(character)) return false;
  return true;
}

/** The first of `faces` that has the character. The canvas's own fallback would differ from machine to machine. */
export function faceFor(character: string, faces: readonly Face[]): Face {
  const face = faces.find((candidate) => candidate.has(character));
  if (face) return face;
  const codePoint = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  throw new Failure("missingGlyph", `No font has a glyph for "${character}" (U+${codePoint}).`);
}
