// A page's picture with its text laid invisibly over it.
import {
  beginText,
  degrees,
  endText,
  PDFDocument,
  PDFHexString,
  PDFName,
  type PDFPage,
  type PDFRef,
  setFontAndSize,
  setTextMatrix,
  setTextRenderingMode,
  showText,
  TextRenderingMode,
} from "@cantoo/pdf-lib";
import type { Quad } from "../domain/geometry.ts";

export interface PdfPage {
  jpeg: Uint8Array;
  /** The size that the lines' quads are measured on. */
  width: number;
  height: number;
  /** Clockwise, in degrees. */
  rotation: number;
  lines: { text: string; quad: Quad }[];
}

const A4_WIDTH_POINTS = 595;
/** The longest side that the PDF standard allows. */
const MAX_SIDE_POINTS = 14_400;
/** A character map may list no more than 100 codes in one block. */
const CODES_PER_FONT = 100;
const GLYPH_WIDTH = 0.5;
const RIGHT_TO_LEFT_RUN =
  /[\p{Script=Hebrew}\p{Script=Arabic}](?:[\p{Script=Hebrew}\p{Script=Arabic} ]*[\p{Script=Hebrew}\p{Script=Arabic}])?/gu;

const hexByte = (code: number) => code.toString(16).padStart(2, "0");

/** A Type 3 font of blank glyphs whose codes map to these characters. It needs no font file, so it serves any script. */
function blankFont(pdf: PDFDocument, characters: string[]): PDFRef {
  const { context } = pdf;
  const codes = characters.map(
    (text, code) => `<${hexByte(code)}> <${Buffer.from(text, "utf16le").swap16().toString("hex")}>`,
  );
  const toUnicode = `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <ff> endcodespacerange
${codes.length} beginbfchar\n${codes.join("\n")}\nendbfchar
endcmap CMapName currentdict /CMap defineresource pop end end`;
  const width = GLYPH_WIDTH * 1000;
  return context.register(
    context.obj({
      Type: "Font",
      Subtype: "Type3",
      FontBBox: [0, 0, width, 1000],
      FontMatrix: [0.001, 0, 0, 0.001, 0, 0],
      CharProcs: { blank: context.register(context.stream(`${width} 0 0 0 ${width} 1000 d1`)) },
      Encoding: { Type: "Encoding", Differences: [0, ...characters.map(() => "blank")] },
      FirstChar: 0,
      LastChar: characters.length - 1,
      Widths: characters.map(() => width),
      ToUnicode: context.register(context.flateStream(toUnicode)),
    }),
  );
}

/** A PDF holds text in the order in which it is seen, and viewers turn right-to-left runs round again. */
function visualOrder(text: string): string[] {
  return [...text.replace(RIGHT_TO_LEFT_RUN, (run) => [...run].reverse().join(""))];
}

function layText(pdf: PDFDocument, page: PDFPage, lines: PdfPage["lines"], scale: number): void {
  const alphabet = [...new Set(lines.flatMap((line) => [...line.text]))];
  const places = new Map(alphabet.map((character, index) => [character, index]));
  for (let font = 0; font * CODES_PER_FONT < alphabet.length; font++) {
    const characters = alphabet.slice(font * CODES_PER_FONT, (font + 1) * CODES_PER_FONT);
    page.node.setFontDictionary(PDFName.of(`T${font}`), blankFont(pdf, characters));
  }
  for (const { text, quad } of lines) {
    const [[topX, topY], , [endX, endY], [x, y]] = quad;
    const characters = visualOrder(text);
    if (characters.length === 0) continue;
    const step = scale / (characters.length * GLYPH_WIDTH);
    const along = [(endX - x) * step, (y - endY) * step] as const;
    const up = [(topX - x) * scale, (y - topY) * scale] as const;
    page.pushOperators(beginText(), setTextRenderingMode(TextRenderingMode.Invisible));
    page.pushOperators(setTextMatrix(...along, ...up, x * scale, page.getHeight() - y * scale));
    for (const { font, codes } of runsByFont(characters.map((character) => places.get(character) ?? 0))) {
      page.pushOperators(setFontAndSize(`T${font}`, 1), showText(PDFHexString.of(codes)));
    }
    page.pushOperators(endText());
  }
}

function runsByFont(places: number[]): { font: number; codes: string }[] {
  const runs: { font: number; codes: string }[] = [];
  for (const place of places) {
    const [font, code] = [Math.floor(place / CODES_PER_FONT), hexByte(place % CODES_PER_FONT)];
    const last = runs.at(-1);
    if (last?.font === font) last.codes += code;
    else runs.push({ font, codes: code });
  }
  return runs;
}

export async function searchablePdf(title: string, pages: PdfPage[]): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  pdf.setTitle(title);
  pdf.setProducer("Counterfoil");
  for (const { jpeg, width, height, rotation, lines } of pages) {
    const scale = Math.min(A4_WIDTH_POINTS / width, MAX_SIDE_POINTS / height);
    const page = pdf.addPage([width * scale, height * scale]);
    // The library reads a JPEG from the start of its buffer, which a pooled Buffer shares with others.
    page.drawImage(await pdf.embedJpg(new Uint8Array(jpeg)), { x: 0, y: 0, ...page.getSize() });
    layText(pdf, page, lines, scale);
    page.setRotation(degrees(rotation));
  }
  return pdf.save();
}
