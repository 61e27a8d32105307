// A ZIP for the accountant: the workbook, a searchable PDF of each document, and the originals.
// The library keeps only the list of what goes in, and the ZIP is made from that as it is saved.
import { extname } from "node:path";
import { pMapIterable } from "p-map";
import { boundsOf, type Quad } from "../../domain/geometry.ts";
import type { Library } from "../../library/library.ts";
import { originalOf, pageImage } from "../../library/pages.ts";
import { sheetsOf } from "../../library/sheets.ts";
import { linesOf } from "../../library/values.ts";
import { intersection, wholeOf } from "../../reader/ocr/rects.ts";
import type { Reader } from "../../reader/types.ts";
import type { Booking } from "../booking.ts";
import type { Format } from "../format.ts";
import { fileNamePart } from "../names.ts";
import { type PdfPage, searchablePdf } from "../searchable-pdf.ts";
import { type ZipEntry, zipOf } from "../zip.ts";
import { referenceOf, supplierOf } from "./wording.ts";
import { bookingWorkbook } from "./xlsx.ts";

interface PackPage extends Omit<PdfPage, "jpeg"> {
  pageId: number;
  /** The share of the page that the slip takes, where others lie beside it. */
  part?: { left: number; top: number; right: number; bottom: number };
}

type Entry = { name: string } & ({ base64: string } | { fileId: number } | { pages: PackPage[] });

/** About 200 dots to the inch on A4. */
const PICTURE_WIDTH = 1700;

function stemOf(booking: Booking): string {
  const { date, total, currency } = booking.purchase;
  return [date, fileNamePart(supplierOf(booking)), total + (currency ?? ""), referenceOf(booking)].join("_");
}

function pagesOf(library: Library, documentId: number): PackPage[] {
  const all = linesOf(library, documentId);
  const sheets = sheetsOf(library, documentId);
  return sheets.flatMap(({ pageId, width, height, rotation, outline }, index): PackPage[] => {
    const lines = all.filter((line) => line.page === pageId).map(({ text, quad }) => ({ text, quad }));
    if (library.ids("SELECT id FROM sheets WHERE page_id = ? AND document_id <> ?", pageId, documentId).length === 0) {
      const isRepeat = sheets.findIndex((sheet) => sheet.pageId === pageId) < index;
      return isRepeat ? [] : [{ pageId, width, height, rotation, lines }];
    }
    const { left, top, right, bottom } = intersection(boundsOf(outline), wholeOf({ width, height }));
    const moved = lines.map(({ text, quad }) => ({
      text,
      quad: quad.map(([x, y]) => [x - left, y - top]) as unknown as Quad,
    }));
    const part = { left: left / width, top: top / height, right: right / width, bottom: bottom / height };
    return [{ pageId, width: right - left, height: bottom - top, rotation, lines: moved, part }];
  });
}

function filesOf(library: Library, documentId: number): number[] {
  return library.ids(
    `SELECT file_id FROM sheets JOIN pages ON pages.id = page_id WHERE document_id = ?
     UNION SELECT file_id FROM documents WHERE id = ? AND file_id IS NOT NULL`,
    documentId,
    documentId,
  );
}

const attachmentsOf = (library: Library, id: number) =>
  library.ids("SELECT id FROM documents WHERE supports_id = ? AND trashed_at IS NULL ORDER BY id", id);

/** A document, with its attachments after it. */
interface Member {
  stem: string;
  ids: number[];
}

function* entriesOf(library: Library, members: Member[]): Generator<Entry> {
  const packed = new Set(members.flatMap(({ ids }) => ids));
  const done = new Set<number>();
  for (const { stem, ids } of members) {
    const pages = ids.flatMap((id) => pagesOf(library, id));
    if (pages.length > 0) yield { name: `documents/${stem}.pdf`, pages };
    for (const [position, fileId] of [...new Set(ids.flatMap((id) => filesOf(library, id)))].entries()) {
      const holders = library.ids(
        "SELECT DISTINCT document_id FROM pages JOIN sheets ON page_id = pages.id WHERE file_id = ?",
        fileId,
      );
      // A scanned stack may also hold private papers, or another period's. Then only its pages in the PDFs go out.
      if (done.has(fileId) || !holders.every((id) => packed.has(id))) continue;
      done.add(fileId);
      const name = library.sql<{ name: string }>("SELECT name FROM files WHERE id = ?").get(fileId)?.name ?? "";
      const ending = `${position > 0 ? `_${position + 1}` : ""}${holders.length > ids.length ? "_and-others" : ""}`;
      yield {
        name: `originals/${stem}${ending}.${fileNamePart(extname(name)).toLowerCase() || "bin"}`,
        fileId,
      };
    }
  }
}

async function pictureOf(library: Library, reader: Reader, { pageId, part }: PackPage): Promise<Uint8Array> {
  const jpeg = await pageImage(library, reader, pageId, PICTURE_WIDTH * (part ? 2 : 1));
  if (!part) return jpeg;
  const picture = (await import("sharp")).default(jpeg);
  const { width, height } = await picture.metadata();
  const [left, top] = [Math.floor(part.left * width), Math.floor(part.top * height)];
  const size = { width: Math.ceil(part.right * width) - left, height: Math.ceil(part.bottom * height) - top };
  return picture
    .extract({ left, top, ...size })
    .jpeg({ quality: 85 })
    .toBuffer();
}

async function contentOf(entry: Entry, library: Library, reader: Reader): Promise<Uint8Array> {
  if ("base64" in entry) return Buffer.from(entry.base64, "base64");
  if ("fileId" in entry) return (await originalOf(library, entry.fileId)).bytes;
  const pages = entry.pages.map(async (page) => ({ ...page, jpeg: await pictureOf(library, reader, page) }));
  return searchablePdf(entry.name.replace(/^.*\/|\.pdf$/g, ""), await Promise.all(pages));
}

/** A stored chunk always ends where a write did, and so at the end of a line. */
function* storedLines(stored: Iterable<Buffer>): Generator<string> {
  for (const chunk of stored) yield* chunk.toString().trimEnd().split("\n");
}

export const format: Format = {
  extension: "zip",
  writer: (job) => ({
    needsItems: true,
    write(bookings, open) {
      const { library, createdAt } = job;
      const file = open("pack");
      const all: Member[] = [];
      const workbook = bookingWorkbook(job, bookings, (booking) => {
        file.count();
        all.push({ stem: stemOf(booking), ids: [booking.purchase.id, ...attachmentsOf(library, booking.purchase.id)] });
      });
      const base64 = Buffer.concat(workbook).toString("base64");
      // A ZIP file has local times and no zone, so the time is kept as the wall clock showed it.
      const wallClock = new Date(createdAt.getTime() - createdAt.getTimezoneOffset() * 60_000)
        .toISOString()
        .slice(0, 19);
      file.write(`${wallClock}\n${JSON.stringify({ name: "documents.xlsx", base64 })}\n`);
      for (const entry of entriesOf(library, all)) file.write(`${JSON.stringify(entry)}\n`);
    },
  }),
  expand(stored, library, reader) {
    const lines = storedLines(stored);
    const createdAt = new Date(lines.next().value);
    const made = async (line: string): Promise<ZipEntry> => {
      const entry: Entry = JSON.parse(line);
      return { name: entry.name, content: [await contentOf(entry, library, reader)] };
    };
    return zipOf(pMapIterable(lines, made, { concurrency: reader.capacity }), createdAt);
  },
};
