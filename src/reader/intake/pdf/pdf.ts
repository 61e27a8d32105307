// A PDF's pages, each taken either as born-digital text or as a picture to be read.
import { Failure } from "../../../domain/failure.ts";
import { checkPageCount, damaged } from "../limits.ts";
import type { Page, Pages, Picture, Size } from "../pages.ts";
import { artworkOf } from "./artwork.ts";
import { invoiceXmlOf } from "./attachments.ts";
import { glyphsOf } from "./glyphs.ts";
import { sheetOfGlyphs } from "./lines.ts";
import { coverage, objectsOf } from "./objects.ts";
import { type PdfPage, renderPart, withPage } from "./page.ts";
import { allocate, heap, OUT, outFloat, pdfium, release } from "./pdfium.ts";
import { plainJpegOf, scanQuality } from "./scans.ts";

/** A PDF has no pixels of its own. Its pages are measured at 200 dpi. */
const PIXELS_PER_POINT = 200 / 72;
/** Photo apps write a point for each pixel, which makes a page the size of a poster. */
const MAX_PAGE_PIXELS = 12_000_000;
/** A page with a picture over half of it is a scan, unless there is more print on top than a stamp or a header. */
const SCAN = { coverage: 0.5, printedCharacters: 200 };
const ERROR = { password: 4, security: 5 };

export function openPdf(bytes: Buffer, password?: string): Pages {
  if (isCutOff(bytes)) throw damaged("PDF");
  const pointer = allocate(bytes.length);
  heap.HEAPU8.set(bytes, pointer);
  const document = pdfium.FPDF_LoadMemDocument(pointer, bytes.length, password ?? "");
  if (!document) {
    release(pointer);
    // A batch has one password, which must not lock out the files that need none.
    if (password && pdfium.FPDF_GetLastError() === ERROR.password) return openUnlocked(bytes);
    throw openingFailure();
  }
  const close = () => {
    pdfium.FPDF_CloseDocument(document);
    release(pointer);
  };
  try {
    const sizes = sizesOf(document);
    const open =
      (index: number): OpenPage =>
      (use) =>
        withPage(document, index, sizes[index] as Size, use);
    return {
      sizes,
      invoiceXml: invoiceXmlOf(document),
      load: (index, number) => loadPage(open(index), number),
      picture: (index) => pictureOf(open(index), sizes[index] as Size, 3),
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}

function openUnlocked(bytes: Buffer): Pages {
  try {
    return openPdf(bytes);
  } catch (error) {
    if (!(error instanceof Failure && error.code === "passwordNeeded")) throw error;
    throw new Failure("passwordWrong", "The password does not open this PDF.");
  }
}

function openingFailure(): Failure {
  const code = pdfium.FPDF_GetLastError();
  if (code === ERROR.password) return new Failure("passwordNeeded", "The PDF is locked, and needs its password.");
  if (code === ERROR.security) return new Failure("unsupported", "The PDF is locked with a certificate or a plug-in.");
  return damaged("PDF");
}

/** PDFium would patch up what is left of a cut-off file, and show the lost pages as blank. */
function isCutOff(bytes: Buffer): boolean {
  const end = Math.max(bytes.lastIndexOf("%%EOF"), bytes.lastIndexOf("startxref"));
  return end < 0 || bytes.includes(" 0 obj", end);
}

function sizesOf(document: number): Size[] {
  const length = pdfium.FPDF_GetPageCount(document);
  if (length === 0) throw new Failure("empty", "The PDF has no pages.");
  checkPageCount(length);
  return Array.from({ length }, (_, index) => {
    // A broken page fails when it is read, and leaves the others alone.
    if (!pdfium.FPDF_GetPageSizeByIndexF(document, index, OUT)) return { width: 1, height: 1 };
    const [width, height] = [outFloat(0), outFloat(1)];
    const scale = Math.min(PIXELS_PER_POINT, Math.sqrt(MAX_PAGE_PIXELS / (width * height)));
    return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
  });
}

type OpenPage = <T>(use: (page: PdfPage) => T) => T;

function pictureOf(open: OpenPage, fullSize: Size, channels: 1 | 3): Picture {
  return {
    fullSize,
    decode: async (size) =>
      open((page) => renderPart(page, size, { left: 0, top: 0, right: size.width, bottom: size.height }, channels)),
  };
}

async function loadPage(open: OpenPage, number: number): Promise<Page> {
  const { jpeg, ...page } = open((page): Page & { jpeg?: Buffer } => {
    const objects = objectsOf(page);
    const { glyphs, garbled, unusableCount } = glyphsOf(page, objects);
    const { fullSize, channels } = scanQuality(page, objects);
    const picture = pictureOf(open, fullSize, channels);
    const isCovered = coverage(page, objects) > SCAN.coverage;
    const neededGlyphs = Math.max(isCovered ? SCAN.printedCharacters : 1, unusableCount);
    if (objects.length > 0 && glyphs.length < neededGlyphs) return { picture, jpeg: plainJpegOf(page, objects) };
    const sheet = sheetOfGlyphs(glyphs, page.size, number);
    return { picture, digital: { sheet, artwork: artworkOf(page, objects, garbled) } };
  });
  if (!jpeg) return page;
  const { openPicture } = await import("../pictures.ts");
  // A PDF viewer ignores the JPEG's own orientation tag.
  return { picture: await openPicture(jpeg, { autoOrient: false }).catch(() => page.picture) };
}
