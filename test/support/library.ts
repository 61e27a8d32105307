// Libraries for tests, and documents to put in them without running the reader.
import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type {
  Field,
  FieldName,
  ItemFieldName,
  Kind,
  Reading,
  Status,
  TaxFieldName,
} from "../../src/domain/document.ts";
import { FIELD_NAMES } from "../../src/domain/document.ts";
import { Failure } from "../../src/domain/failure.ts";
import { IDENTITY, quadOf } from "../../src/domain/geometry.ts";
import type { Sheet } from "../../src/domain/sheet.ts";
import { recordFile, storeFileReading } from "../../src/library/files.ts";
import { type Library, openLibrary } from "../../src/library/library.ts";
import { originalPath } from "../../src/library/originals.ts";
import type { FileReading, FoundDocument, Reader } from "../../src/reader/types.ts";
import { scratchFolder } from "./scratch.ts";

export type Cells<Name extends string> = Partial<Record<Name, string | Partial<Field>>>;

export interface Extras {
  items?: Cells<ItemFieldName>[];
  taxes?: Cells<TaxFieldName>[];
  status?: Status;
  kind?: Kind;
  /** Printed rows. A tab parts two lines of one row. */
  text?: string;
}

export const tempFolder = () => scratchFolder();

/** Closed and removed when the test ends. */
export function tempLibrary(): Library {
  const library = openLibrary(join(tempFolder(), "library"));
  onTestFinished(() => library.close());
  return library;
}

export function sheetOf(text: string, page = 1): Sheet {
  const lines = text.split("\n").flatMap((row, y) =>
    row.split("\t").flatMap((line, x) => {
      const letters = [...line];
      const characters = letters.map((letter, i) => ({
        text: letter,
        from: i / letters.length,
        to: (i + 1) / letters.length,
        confidence: 0.99,
      }));
      const quad = quadOf({
        left: 10 + x * 300,
        top: 10 + y * 30,
        right: 10 + x * 300 + letters.length * 9,
        bottom: 30 + y * 30,
      });
      return line ? { text: line, quad, confidence: 0.99, characters } : [];
    }),
  );
  return { page, width: 600, height: 900, toPage: IDENTITY, source: "ocr", lines, barcodes: [] };
}

function fieldsOf(cells: Cells<string>): Record<string, Field> {
  const field = (given: Partial<Field>): Field => ({
    value: "",
    text: given.value ?? "",
    confidence: 0.99,
    state: "likely",
    boxes: [],
    ...given,
  });
  return Object.fromEntries(
    Object.entries(cells).flatMap(([name, given]) =>
      given === undefined ? [] : [[name, field(typeof given === "string" ? { value: given } : given)]],
    ),
  );
}

export function readingOf(
  sheets: Sheet[],
  fields: Cells<FieldName>,
  { items = [], taxes = [], status = "ready", kind = "receipt" }: Extras,
): Reading {
  const lines = sheets.flatMap(({ page, lines }) =>
    lines.map(({ text, quad, confidence }) => ({ text, page, quad, confidence })),
  );
  const pages = sheets.map(({ page }) => page);
  return {
    pages,
    kind,
    status,
    fields: fieldsOf(fields),
    items: items.map(fieldsOf),
    taxes: taxes.map(fieldsOf),
    pairs: [],
    checks: [],
    lines,
  };
}

export function fileReading(documents: FoundDocument[]): FileReading {
  const pages = documents.flatMap(({ sheets }) =>
    sheets.map(({ page, width, height }) => ({ number: page, width, height })),
  );
  return { mediaType: "image/jpeg", pages, documents, failures: [] };
}

/** A one-page document as if it had been read, with a file and an original of its own. Gives its id. */
export function addDocument(library: Library, fields: Cells<FieldName>, extras: Extras = {}): number {
  const sheets = [sheetOf(extras.text ?? fieldsOf(fields).merchant?.value ?? "")];
  const bytes = Buffer.from(`${randomUUID()}\n${extras.text ?? ""}`);
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  mkdirSync(dirname(originalPath(library, sha256)), { recursive: true, mode: 0o700 });
  writeFileSync(originalPath(library, sha256), bytes, { mode: 0o600 });
  return library.write(() => {
    const file = recordFile(library, {
      name: `scan-${sha256.slice(0, 6)}.jpg`,
      sha256,
      size: bytes.length,
      source: "test",
    });
    library.sql("DELETE FROM jobs WHERE file_id = ?").run(file.id);
    return storeFileReading(
      library,
      file.id,
      fileReading([{ reading: readingOf(sheets, fields, extras), sheets }]),
    )[0]!;
  });
}

/**
 * Stands in for the reader on files of plain text: a form feed parts pages, each of which is a document, and a line
 * such as `total: 4.20` or `item: Tea 2.00` is a value. A file that starts with `damaged` fails.
 */
export function textReader(): Reader {
  const understand = async (sheets: Sheet[]) => {
    const pairs = sheets
      .flatMap(({ lines }) => lines.map(({ text }) => text.split(": ")))
      .filter((pair) => pair.length === 2);
    const items = pairs
      .filter(([name]) => name === "item")
      .map(([, item = ""]) => ({ name: item.split(" ")[0], total: item.split(" ")[1] }));
    const fields = Object.fromEntries(pairs.filter(([name]) => (FIELD_NAMES as readonly string[]).includes(name!)));
    return readingOf(sheets, fields, { items, status: fields.total && fields.date ? "ready" : "review" });
  };
  return {
    capacity: 2,
    understand,
    async readFile(source) {
      const text = Buffer.from("path" in source ? readFileSync(source.path) : source.bytes).toString();
      if (text.startsWith("damaged")) throw new Failure("damaged", "The picture is damaged or cut off.");
      const sheets = text.split("\f").map((page, index) => sheetOf(page, index + 1));
      return fileReading(
        await Promise.all(sheets.map(async (sheet) => ({ reading: await understand([sheet]), sheets: [sheet] }))),
      );
    },
    renderPage: async (_, page, { maxWidth }) => Buffer.from(`page ${page} at ${maxWidth}`),
    close: async () => {},
  };
}

export function filesUnder(folder: string): string[] {
  return (readdirSync(folder, { recursive: true }) as string[])
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
}

/** The files under a folder that hold any of these texts, in any case. No library in it may be open. */
export function filesHolding(folder: string, ...texts: string[]): string[] {
  return filesUnder(folder).filter((path) =>
    texts.some((text) => readFileSync(path, "latin1").toLowerCase().includes(text.toLowerCase())),
  );
}
