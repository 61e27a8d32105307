// The text of a piece of paper before anything is known of its meaning: what OCR and born-digital pages both give.
import type { Matrix, Quad } from "./geometry.ts";

/** Stands for a character of a script that the engine cannot read. */
export const UNREADABLE = "\uFFFD";

export interface Character {
  /** One code point. Spaces are characters too. */
  text: string;
  /** Its extent, as fractions of the line's length. */
  from: number;
  to: number;
  confidence: number;
  /** Most probable first. An empty `text` means that there may be no character here. */
  runnersUp?: { text: string; confidence: number }[];
}

/** A run of print with no wide gap in it: a label and its far-off figure are two lines. */
export interface Line {
  /** The characters' texts, joined. */
  text: string;
  quad: Quad;
  confidence: number;
  characters: Character[];
}

export interface Barcode {
  /** As ZXing names it: `QRCode`, `DataMatrix`, `Code128`… */
  format: string;
  text: string;
  /** In pixels of the page as the user sees it. */
  quad: Quad;
}

/** One upright piece of paper. A page usually holds one; several slips on the glass make several. */
export interface Sheet {
  /** Counted from 1 within the file. */
  page: number;
  width: number;
  height: number;
  /** Takes the sheet's upright coordinates, which its lines use, to pixels of the page as the user sees it. */
  toPage: Matrix;
  source: "ocr" | "digital";
  lines: Line[];
  barcodes: Barcode[];
}
