// The pieces of paper in a document, and the text that the reader found on each.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { mapQuad, type Quad, quadOf, sliceQuad } from "../domain/geometry.ts";
import type { Character, Sheet } from "../domain/sheet.ts";
import type { StoredSheet, Word } from "../domain/stored.ts";
import { notFound } from "./errors.ts";
import type { Library } from "./library.ts";
import { compactJson } from "./readings.ts";

export interface SheetText {
  /** Its `page` is the page's id. */
  sheet: Sheet;
  invoiceXml?: string;
}

export function sheetsOf(library: Library, documentId: number): StoredSheet[] {
  return library
    .sql<Omit<StoredSheet, "outline"> & { outline: string }>(
      `SELECT sheets.id, page_id AS pageId, file_id AS fileId, files.name AS fileName, number, width, height, rotation, outline
       FROM sheets JOIN pages ON pages.id = page_id JOIN files ON files.id = file_id
       WHERE document_id = ? ORDER BY position`,
    )
    .all(documentId)
    .map((sheet) => ({ ...sheet, outline: JSON.parse(sheet.outline) }));
}

export function outlineOf({ toPage, width, height }: Sheet): Quad {
  return mapQuad(toPage, quadOf({ left: 0, top: 0, right: width, bottom: height }));
}

export function addSheet(library: Library, documentId: number, position: number, text: SheetText): void {
  const insert = library.sql("INSERT INTO sheets (page_id, document_id, position, outline) VALUES (?, ?, ?, ?)");
  const { lastInsertRowid } = insert.run(text.sheet.page, documentId, position, JSON.stringify(outlineOf(text.sheet)));
  storeSheetText(library, Number(lastInsertRowid), text);
}

export function storeSheetText(library: Library, sheetId: number, { sheet, invoiceXml }: SheetText): void {
  library
    .sql("INSERT OR REPLACE INTO sheet_texts VALUES (?, ?, ?)")
    .run(sheetId, deflateRawSync(compactJson(sheet), { level: 3 }), invoiceXml);
}

export function sheetText(library: Library, sheetId: number): SheetText {
  const stored = library
    .sql<{ sheet: Buffer; xml: string | null }>("SELECT sheet, invoice_xml AS xml FROM sheet_texts WHERE sheet_id = ?")
    .get(sheetId);
  if (!stored) throw notFound("page");
  return { sheet: JSON.parse(inflateRawSync(stored.sheet).toString()), invoiceXml: stored.xml ?? undefined };
}

export function sheetIdsOf(library: Library, documentId: number): number[] {
  return library.ids("SELECT id FROM sheets WHERE document_id = ? ORDER BY position", documentId);
}

const textsOf = (library: Library, documentId: number) =>
  sheetIdsOf(library, documentId).map((id) => sheetText(library, id).sheet);

/** What a person can click on. */
export function wordsOf(library: Library, documentId: number): Word[] {
  const lines = textsOf(library, documentId).flatMap(({ page, toPage, lines }) =>
    lines.map((line) => ({ ...line, page, toPage })),
  );
  return lines.flatMap(({ page, toPage, quad, characters }, line) =>
    splitWords(characters).map((word) => ({
      text: word.map(({ text }) => text).join(""),
      page,
      line,
      quad: mapQuad(toPage, sliceQuad(quad, word[0]?.from ?? 0, word.at(-1)?.to ?? 1)),
    })),
  );
}

/** A colon ends a word too, unless it is in a time: Chinese puts no space between a label and its value. */
function splitWords(characters: Character[]): Character[][] {
  const words: Character[][] = [[]];
  for (const [index, character] of characters.entries()) {
    const isSpace = character.text.trim() === "";
    if (!isSpace) words.at(-1)?.push(character);
    const endsLabel = /[:：]/.test(character.text) && !/\d/.test(characters[index - 1]?.text ?? "");
    if (isSpace || endsLabel) words.push([]);
  }
  return words.filter((word) => word.length > 0);
}
