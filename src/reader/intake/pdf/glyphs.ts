// The characters that a PDF page visibly prints, with their places.
import { mapPoint, type Point } from "../../../domain/geometry.ts";
import { UNREADABLE } from "../../../domain/sheet.ts";
import { isGibberish } from "./gibberish.ts";
import type { PageObject } from "./objects.ts";
import type { PdfPage } from "./page.ts";
import { OUT, outDouble, outFloat, pdfium } from "./pdfium.ts";

/** Measured in pixels, in axes turned by `degrees` so that the writing runs to the right. */
export interface Glyph {
  text: string;
  degrees: number;
  from: number;
  to: number;
  baseline: number;
  height: number;
  /** Whether the file has a space before it. */
  isAfterSpace: boolean;
}

export interface PageText {
  /** In the order of drawing. */
  glyphs: Glyph[];
  /** The text objects that print one thing and say another. */
  garbled: Set<number>;
  /** How many characters were hidden or garbled. */
  unusableCount: number;
}

/** What the characters of one text object share. */
interface Style {
  object: number;
  font: number;
  degrees: number;
  /** In pixels. */
  fontSize: number;
}

/** A font's stated height is believed up to this many times its size. Some state several lines' worth. */
const MAX_HEIGHT_IN_EMS = 1.4;
/** Bitmap fonts state a size of one unit or less, and scale their glyphs instead. */
const MIN_FONT_PIXELS = 6;
/** PDFium's mark for a hyphen that ends a line, and the soft hyphen, which here is printed. */
const HYPHENS = [0x02, 0xad];
/** Radicals and ligatures, which some writers put in place of the ordinary characters that look the same. */
const LOOK_ALIKES = /[\u2F00-\u2FDF\uF900-\uFB06]/;

export function glyphsOf(page: PdfPage, objects: PageObject[]): PageText {
  const hidden = new Set(objects.filter(({ kind }) => kind === "hiddenText").map(({ handle }) => handle));
  const textPage = pdfium.FPDFText_LoadPage(page.handle);
  const styles = new Map<number, Style>();
  const found: { glyph: Glyph; style: Style }[] = [];
  const textByFont = new Map<number, string>();
  let [isAfterSpace, isNewWord, hiddenCount] = [false, false, 0];

  for (let index = 0, count = pdfium.FPDFText_CountChars(textPage); index < count; index++) {
    const text = characterAt(textPage, index);
    if (/^[ \t\r\n\p{Zs}]$/u.test(text)) {
      isNewWord = true;
      isAfterSpace ||= pdfium.FPDFText_IsGenerated(textPage, index) === 0;
      continue;
    }
    if (/^\p{Cf}$/u.test(text)) continue;
    const object = pdfium.FPDFText_GetTextObject(textPage, index);
    if (hidden.has(object)) {
      hiddenCount++;
      continue;
    }
    const style = styles.get(object) ?? styleAt(page, textPage, index, object);
    styles.set(object, style);
    textByFont.set(style.font, (textByFont.get(style.font) ?? "") + (isNewWord ? " " : "") + text);
    const place = placeAt(page, textPage, index, style);
    if (place) found.push({ glyph: { text, isAfterSpace, degrees: style.degrees, ...place }, style });
    isAfterSpace = isNewWord = false;
  }
  pdfium.FPDFText_ClosePage(textPage);

  const badFonts = new Set([...textByFont].filter(([, text]) => isGibberish(text)).map(([font]) => font));
  const glyphs = found.filter(({ style }) => !badFonts.has(style.font)).map(({ glyph }) => glyph);
  const garbled = new Set([...styles.values()].filter(({ font }) => badFonts.has(font)).map(({ object }) => object));
  return { glyphs, garbled, unusableCount: hiddenCount + found.length - glyphs.length };
}

function characterAt(textPage: number, index: number): string {
  const code = pdfium.FPDFText_GetUnicode(textPage, index);
  if (HYPHENS.includes(code) && pdfium.FPDFText_HasUnicodeMapError(textPage, index) === 0) return "-";
  if (code === 0 || code > 0x10ffff || pdfium.FPDFText_HasUnicodeMapError(textPage, index) === 1) return UNREADABLE;
  const text = String.fromCodePoint(code);
  return LOOK_ALIKES.test(text) ? text.normalize("NFKC") : text;
}

function styleAt(page: PdfPage, textPage: number, index: number, object: number): Style {
  const size = pdfium.FPDFText_GetFontSize(textPage, index);
  pdfium.FPDFText_GetMatrix(textPage, index, OUT);
  const [a, b, , c, d] = page.toPixels;
  const inPixels = (x: number, y: number): Point => [size * (a * x + b * y), size * (c * x + d * y)];
  const [along, up] = [inPixels(outFloat(0), outFloat(1)), inPixels(outFloat(2), outFloat(3))];
  const degrees = (Math.round((Math.atan2(along[1], along[0]) * 180) / Math.PI) + 360) % 360;
  return { object, font: pdfium.FPDFTextObj_GetFont(object), degrees, fontSize: Math.hypot(...up) };
}

/** Nothing for a character that lies off the page. */
function placeAt({ toPixels, size }: PdfPage, textPage: number, index: number, { degrees, fontSize }: Style) {
  pdfium.FPDFText_GetLooseCharBox(textPage, index, OUT);
  const [x1, y1] = mapPoint(toPixels, [outFloat(0), outFloat(1)]);
  const [x2, y2] = mapPoint(toPixels, [outFloat(2), outFloat(3)]);
  const [centreX, centreY] = [(x1 + x2) / 2, (y1 + y2) / 2];
  if (!(centreX >= 0 && centreY >= 0 && centreX <= size.width && centreY <= size.height)) return undefined;
  pdfium.FPDFText_GetCharOrigin(textPage, index, OUT, OUT + 8);
  const [x, y] = mapPoint(toPixels, [outDouble(0), outDouble(1)]);

  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const from = x * cos + y * sin;
  const width = 2 * Math.abs(centreX * cos + centreY * sin - from);
  const boxHeight = Math.abs((x2 - x1) * sin) + Math.abs((y2 - y1) * cos);
  const height =
    fontSize < MIN_FONT_PIXELS ? boxHeight : Math.min(Math.max(boxHeight, fontSize), fontSize * MAX_HEIGHT_IN_EMS);
  return { from, to: from + width, baseline: y * cos - x * sin, height };
}
