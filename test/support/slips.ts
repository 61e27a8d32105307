// Receipts for tests of the screens, where OCR is not the point. A slip's file is the JSON of its values; the reader
// here lays them out, gives each its box, and draws the page.
import { readFileSync } from "node:fs";
import sharp from "sharp";
import type { FieldName } from "../../src/domain/document.ts";
import { Failure } from "../../src/domain/failure.ts";
import type { Sheet } from "../../src/domain/sheet.ts";
import type { FileSource, Reader } from "../../src/reader/types.ts";
import { type Cells, type Extras, fileReading, readingOf, sheetOf } from "./library.ts";

export interface Slip extends Extras {
  fields: Cells<FieldName>;
  /** Further pages of the same document. */
  backs?: string[];
  password?: string;
}

const printOf = (cell: any): string => (typeof cell === "string" ? cell : (cell?.text ?? cell?.value ?? ""));

function sheetsOf({ fields: { merchant, ...fields }, items = [], text = "", backs = [] }: Slip): Sheet[] {
  const rows = [
    printOf(merchant),
    ...items.map(({ name, total }) => `${printOf(name)}\t${printOf(total)}`),
    ...Object.entries(fields).map(([name, cell]) => `${name.toUpperCase()}\t${printOf(cell)}`),
    text,
  ];
  return [rows.join("\n"), ...backs].map((page, index) => sheetOf(page, index + 1));
}

function slipIn(source: FileSource): Slip {
  const text = Buffer.from("path" in source ? readFileSync(source.path) : source.bytes).toString();
  if (!text.startsWith("{")) throw new Failure("damaged", "The picture is damaged or cut off.");
  return JSON.parse(text);
}

function draw({ width, height, lines }: Sheet): Buffer {
  const texts = lines.map(
    ({ text, quad: [, , , [x, y]] }) =>
      `<text x="${x}" y="${y - 5}" font-family="monospace" font-size="15">${text.replace(/[<&]/g, " ")}</text>`,
  );
  return Buffer.from(
    `<svg width="${width}" height="${height}"><rect width="100%" height="100%" fill="white"/>${texts.join("")}</svg>`,
  );
}

export function slipReader(): Reader {
  const slips = new Map<string, Slip>();
  const textOf = (sheet?: Sheet) => String(sheet?.lines.map(({ text }) => text));

  async function understand(sheets: Sheet[]) {
    const front = sheets.find((sheet) => slips.has(textOf(sheet)));
    const slip = slips.get(textOf(front)) ?? { fields: {}, status: "review" };
    const reading = readingOf(sheets, slip.fields, slip);
    for (const field of [reading.fields, ...reading.items].flatMap((cells) => Object.values(cells))) {
      const line = front?.lines.findLast(({ text }) => text === field.text);
      if (line) field.boxes = [{ page: front!.page, quad: line.quad }];
    }
    return reading;
  }

  return {
    capacity: 1,
    understand,
    async readFile(source, { password } = {}) {
      const slip = slipIn(source);
      if (slip.password !== password) throw new Failure("passwordNeeded", "The PDF is locked, and needs its password.");
      const sheets = sheetsOf(slip);
      slips.set(textOf(sheets[0]), slip);
      return fileReading([{ reading: await understand(sheets), sheets }]);
    },
    renderPage: async (source, page) =>
      sharp(draw(sheetsOf(slipIn(source))[page - 1]!))
        .jpeg()
        .toBuffer(),
    close: async () => {},
  };
}

export function slipFile(slip: Slip, name = `${printOf(slip.fields.merchant)}.jpg`) {
  return { name, mimeType: "image/jpeg", buffer: Buffer.from(JSON.stringify(slip)) };
}
