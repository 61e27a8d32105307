// The things that a PDF page is drawn from, in the order of drawing.
import { boundsOf, compose, type Matrix, mapQuad, quadOf, type Rect } from "../../../domain/geometry.ts";
import { overlapArea } from "../places.ts";
import type { PdfPage } from "./page.ts";
import { OUT, outFloat, outInteger, pdfium } from "./pdfium.ts";

export interface PageObject {
  handle: number;
  kind: "text" | "hiddenText" | "path" | "image";
  /** In pixels of the page. */
  place: Rect;
  /** From the coordinates of the page or form that holds it. */
  toPixels: Matrix;
}

const TYPE = { text: 1, path: 2, image: 3, form: 5 };
const INVISIBLE_TEXT_MODE = 3;
/** An image this large is a scan, and hides any text that was drawn before it. A logo or a watermark is smaller. */
const COVERING_SHARE = 0.5;

export function objectsOf(page: PdfPage): PageObject[] {
  const objects: PageObject[] = [];

  function visit(handle: number, toPixels: Matrix): void {
    const type = pdfium.FPDFPageObj_GetType(handle);
    if (type === TYPE.form) {
      const inner = compose(matrixOf(handle), toPixels);
      const count = pdfium.FPDFFormObj_CountObjects(handle);
      for (let index = 0; index < count; index++) visit(pdfium.FPDFFormObj_GetObject(handle, index), inner);
      return;
    }
    if (!pdfium.FPDFPageObj_GetBounds(handle, OUT, OUT + 4, OUT + 8, OUT + 12)) return;
    const bounds = { left: outFloat(0), bottom: outFloat(1), right: outFloat(2), top: outFloat(3) };
    const object = { handle, place: boundsOf(mapQuad(toPixels, quadOf(bounds))), toPixels };
    if (type === TYPE.text) objects.push({ ...object, kind: isInvisible(handle) ? "hiddenText" : "text" });
    if (type === TYPE.path) objects.push({ ...object, kind: "path" });
    if (type !== TYPE.image) return;
    if (shareOfPage(page, object.place) > COVERING_SHARE && !pdfium.FPDFPageObj_HasTransparency(handle)) {
      hideTextUnder(object.place, objects);
    }
    objects.push({ ...object, kind: "image" });
  }

  const count = pdfium.FPDFPage_CountObjects(page.handle);
  for (let index = 0; index < count; index++) visit(pdfium.FPDFPage_GetObject(page.handle, index), page.toPixels);
  return objects;
}

function isInvisible(text: number): boolean {
  if (pdfium.FPDFTextObj_GetTextRenderMode(text) === INVISIBLE_TEXT_MODE) return true;
  return pdfium.FPDFPageObj_GetFillColor(text, OUT, OUT + 4, OUT + 8, OUT + 12) && outInteger(3) === 0;
}

function hideTextUnder(cover: Rect, objects: PageObject[]): void {
  for (const object of objects) {
    if (object.kind === "text" && overlapArea(object.place, cover) > 0) object.kind = "hiddenText";
  }
}

export function matrixOf(handle: number): Matrix {
  pdfium.FPDFPageObj_GetMatrix(handle, OUT);
  return [outFloat(0), outFloat(2), outFloat(4), outFloat(1), outFloat(3), outFloat(5), 0, 0, 1];
}

export function shareOfPage({ size: { width, height } }: PdfPage, place: Rect): number {
  return overlapArea(place, { left: 0, top: 0, right: width, bottom: height }) / (width * height);
}

/** The share of the page under images. Some scanners write a page as many strips. */
export function coverage(page: PdfPage, objects: PageObject[]): number {
  return objects.reduce((sum, { kind, place }) => sum + (kind === "image" ? shareOfPage(page, place) : 0), 0);
}
