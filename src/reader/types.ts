// What the rest of the product knows of the reader. All of the work happens in worker processes.
import type { Box, Business, FieldName, Reading } from "../domain/document.ts";
import type { FailureData } from "../domain/failure.ts";
import type { Sheet } from "../domain/sheet.ts";

export const ENGINE_NAMES = ["built-in", "pp-ocr", "tesseract"] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

export type FileSource = { path: string } | { bytes: Uint8Array };

export interface ReadOptions {
  password?: string;
  business?: Business;
  /** A folder for a picture of each stage, and the stem of the pictures' names. */
  debug?: { folder: string; stem: string };
}

export interface PageInfo {
  /** Counted from 1 through the whole file, on through the members of an archive or a mail. */
  number: number;
  /** The page as the user sees it, which is what every box is measured on. */
  width: number;
  height: number;
  /** The name of the attachment or archive member that it came from. */
  member?: string;
}

export interface FoundDocument {
  reading: Reading;
  /** Kept so that pages can be regrouped and understood again without OCR. */
  sheets: Sheet[];
  invoiceXml?: string;
}

export interface FileReading {
  mediaType: string;
  pages: PageInfo[];
  documents: FoundDocument[];
  /** Pages or members that could not be read while the rest could. */
  failures: (FailureData & { page?: number; member?: string })[];
}

/** Words that the language model points at for a field. */
export interface Favoured {
  field: FieldName;
  boxes: Box[];
}

export interface Reader {
  /** How many files to have under way at once to keep every worker busy. */
  readonly capacity: number;
  /** Rejects with a `Failure` when nothing in the file can be read. */
  readFile(source: FileSource, options?: ReadOptions): Promise<FileReading>;
  /** Reads these sheets as one document. */
  understand(
    sheets: Sheet[],
    options?: { business?: Business; invoiceXml?: string; favoured?: Favoured[] },
  ): Promise<Reading>;
  /** A JPEG of the page as the user sees it, no wider than `maxWidth`. Goes ahead of waiting reads. */
  renderPage(source: FileSource, page: number, options: { maxWidth: number; password?: string }): Promise<Uint8Array>;
  close(): Promise<void>;
}
