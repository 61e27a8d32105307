// Loading and drawing one page of a PDF.
import type { Matrix, Point, Rect } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { damaged } from "../limits.ts";
import type { Size } from "../pages.ts";
import { copyOut, OUT, outInteger, pdfium } from "./pdfium.ts";

export interface PdfPage {
  handle: number;
  size: Size;
  /** From the PDF's own coordinates to pixels of the page as the user sees it, after its crop and rotation. */
  toPixels: Matrix;
}

const LINK_ANNOTATION = 2;
const BITMAP_FORMAT = { 1: 1, 3: 2 };
const RENDER = { annotations: 0x01, redFirst: 0x10 };
const WHITE = 0xffffffff;
/** PDFium maps points to whole pixels, so it is asked about a page this many times larger, and this far along. */
const PROBE = 1000;

export function withPage<T>(document: number, index: number, size: Size, use: (page: PdfPage) => T): T {
  let handle = pdfium.FPDF_LoadPage(document, index);
  // What is typed into a form lies in annotations, and becomes the page's own text only by flattening.
  if (handle && hasAnnotations(handle) && pdfium.FPDFPage_Flatten(handle, 0)) {
    pdfium.FPDF_ClosePage(handle);
    handle = pdfium.FPDF_LoadPage(document, index);
  }
  if (!handle) throw damaged("page");
  try {
    return use({ handle, size, toPixels: pixelMap(handle, size) });
  } finally {
    pdfium.FPDF_ClosePage(handle);
  }
}

export function hasAnnotations(handle: number): boolean {
  return Array.from({ length: pdfium.FPDFPage_GetAnnotCount(handle) }).some((_, index) => {
    const annotation = pdfium.FPDFPage_GetAnnot(handle, index);
    const subtype = pdfium.FPDFAnnot_GetSubtype(annotation);
    pdfium.FPDFPage_CloseAnnot(annotation);
    return subtype !== LINK_ANNOTATION;
  });
}

function pixelMap(handle: number, { width, height }: Size): Matrix {
  const probe = (x: number, y: number): Point => {
    pdfium.FPDF_PageToDevice(handle, 0, 0, width * PROBE, height * PROBE, 0, x, y, OUT, OUT + 4);
    return [outInteger(0) / PROBE, outInteger(1) / PROBE];
  };
  const [[x0, y0], [x1, y1], [x2, y2]] = [probe(0, 0), probe(PROBE, 0), probe(0, PROBE)];
  return [(x1 - x0) / PROBE, (x2 - x0) / PROBE, x0, (y1 - y0) / PROBE, (y2 - y0) / PROBE, y0, 0, 0, 1];
}

/** The whole pixels `part` of the page, when all of it is drawn at `size`. */
export function renderPart(page: PdfPage, size: Size, part: Rect, channels: 1 | 3): Raster {
  const [width, height] = [part.right - part.left, part.bottom - part.top];
  const flags = RENDER.annotations | (channels === 3 ? RENDER.redFirst : 0);
  const data = copyOut(width * height * channels, (pointer) => {
    const bitmap = pdfium.FPDFBitmap_CreateEx(width, height, BITMAP_FORMAT[channels], pointer, width * channels);
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium.FPDF_RenderPageBitmap(bitmap, page.handle, -part.left, -part.top, size.width, size.height, 0, flags);
    pdfium.FPDFBitmap_Destroy(bitmap);
  });
  return { width, height, channels, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}
