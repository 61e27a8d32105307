// Scanned pages become one file, so that the reader can tell which of them belong to the same document.
import { fileTypeFromBuffer } from "file-type";
import type { AddFile, ScannedPage } from "./types.ts";

const POINTS_PER_INCH = 72;

/** JPEGs go in byte for byte. */
async function bindAsPdf(pages: ScannedPage[]): Promise<Uint8Array> {
  const { PDFDocument } = await import("@cantoo/pdf-lib");
  const pdf = await PDFDocument.create({ updateMetadata: false });
  for (const { bytes, dpi } of pages) {
    const type = await extensionOf(bytes);
    // The library reads a picture from the start of its buffer, which Node shares among small ones.
    const own = new Uint8Array(bytes);
    if (type === "pdf") {
      const source = await PDFDocument.load(own);
      for (const page of await pdf.copyPages(source, source.getPageIndices())) pdf.addPage(page);
    } else {
      const picture = await (type === "png" ? pdf.embedPng(own) : pdf.embedJpg(own));
      const { width, height } = picture.scale(POINTS_PER_INCH / dpi);
      pdf.addPage([width, height]).drawImage(picture, { width, height });
    }
  }
  return pdf.save();
}

async function extensionOf(bytes: Uint8Array): Promise<string> {
  return (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext ?? "bin";
}

export async function storeStack(pages: ScannedPage[], addFile: AddFile): Promise<void> {
  // Swedish writes local time in ISO order.
  const stem = `Scan ${new Date().toLocaleString("sv").replaceAll(":", ".")}`;
  // One damaged page must not cost the others, so a stack that cannot be bound is stored page by page.
  const bound = pages.length > 1 ? await bindAsPdf(pages).catch(() => undefined) : undefined;
  if (bound) return addFile(`${stem}.pdf`, bound);
  for (const [index, { bytes }] of pages.entries()) {
    await addFile(`${stem}${pages.length > 1 ? ` page ${index + 1}` : ""}.${await extensionOf(bytes)}`, bytes);
  }
}
