// The pixels of a scanned PDF page.
import { compose } from "../../../domain/geometry.ts";
import { checkPixels, MAX_PIXELS } from "../limits.ts";
import { type Size, scaleSize } from "../pages.ts";
import { sizeOf } from "../places.ts";
import { matrixOf, type PageObject, shareOfPage } from "./objects.ts";
import { hasAnnotations, type PdfPage } from "./page.ts";
import { fetchBytes, OUT, outInteger, pdfium } from "./pdfium.ts";

/** A smaller image is a logo or a signature, whose resolution says nothing about the print. */
const MIN_SCAN_SHARE = 0.02;
/** How far, in pixels, a scan's edge may lie from the page's and still count as the page. */
const EDGE_TOLERANCE = 2;
const GREY_BITS = 8;
const INDEXED_COLOUR_SPACE = 10;
/** Device, calibrated and ICC grey and RGB. */
const PLAIN_COLOUR_SPACES = [1, 2, 4, 5, 7];

/** The size at which the page's finest scan keeps all its pixels, and whether any colour is to be had. */
export function scanQuality(page: PdfPage, objects: PageObject[]): { fullSize: Size; channels: 1 | 3 } {
  const images = objects.filter(({ kind }) => kind === "image");
  let scale = 1;
  for (const { handle, place } of images) {
    if (!pdfium.FPDFImageObj_GetImagePixelSize(handle, OUT, OUT + 4)) continue;
    const [stored, shown] = [{ width: outInteger(0), height: outInteger(1) }, sizeOf(place)];
    checkPixels(stored);
    if (shareOfPage(page, place) < MIN_SCAN_SHARE) continue;
    scale = Math.max(scale, Math.sqrt((stored.width * stored.height) / (shown.width * shown.height)));
  }
  const maxScale = Math.sqrt(MAX_PIXELS / (page.size.width * page.size.height));
  const only = onlyImage(objects);
  return { fullSize: scaleSize(page.size, Math.min(scale, maxScale)), channels: only && isGrey(page, only) ? 1 : 3 };
}

/** The page's JPEG, where the page is that and nothing else. libvips decodes it several times faster than PDFium. */
export function plainJpegOf(page: PdfPage, objects: PageObject[]): Buffer | undefined {
  const image = onlyImage(objects);
  if (!image || hasAnnotations(page.handle) || !fillsPageUpright(page, image)) return undefined;
  const { handle } = image;
  const filter = fetchBytes((pointer, size) => pdfium.FPDFImageObj_GetImageFilter(handle, 0, pointer, size));
  if (filter.toString() !== "DCTDecode\0" || pdfium.FPDFPageObj_HasTransparency(handle)) return undefined;
  const { bits, colourSpace } = formatOf(page, image);
  if (bits > 3 * GREY_BITS || !PLAIN_COLOUR_SPACES.includes(colourSpace)) return undefined;
  return fetchBytes((pointer, size) => pdfium.FPDFImageObj_GetImageDataRaw(handle, pointer, size));
}

function onlyImage(objects: PageObject[]): PageObject | undefined {
  const [first, second] = objects.filter(({ kind }) => kind !== "hiddenText");
  return first?.kind === "image" && !second ? first : undefined;
}

function formatOf(page: PdfPage, image: PageObject): { bits: number; colourSpace: number } {
  pdfium.FPDFImageObj_GetImageMetadata(image.handle, page.handle, OUT);
  return { bits: outInteger(4), colourSpace: outInteger(5) };
}

function isGrey(page: PdfPage, image: PageObject): boolean {
  const { bits, colourSpace } = formatOf(page, image);
  return bits === 1 || (bits === GREY_BITS && colourSpace !== INDEXED_COLOUR_SPACE);
}

/** An image is a unit square whose origin is its bottom left corner. */
function fillsPageUpright({ size: { width, height } }: PdfPage, image: PageObject): boolean {
  const actual = compose(matrixOf(image.handle), image.toPixels);
  return [width, 0, 0, 0, -height, height].every((wanted, at) => Math.abs((actual[at] ?? 0) - wanted) < EDGE_TOLERANCE);
}
