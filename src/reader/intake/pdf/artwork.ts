// The parts of a born-digital page that may hold what its text does not: a letterhead, outlined type, a QR code.
import type { Rect } from "../../../domain/geometry.ts";
import type { Artwork } from "../pages.ts";
import { overlapArea, sizeOf, unite, withMargin } from "../places.ts";
import type { PageObject } from "./objects.ts";
import { type PdfPage, renderPart } from "./page.ts";
import { pdfium } from "./pdfium.ts";

// Lengths are in pixels of the page, at 200 dpi.
/** Pieces within twice this of each other belong together. It is also the quiet zone that a code needs. */
const MARGIN = 16;
/** Five points draw a rectangle: a rule, a bar or a module. */
const RECTANGLE_SEGMENTS = 5;
/** A rounded panel has fewer. A word in outlines, or a code drawn as one path, has more. */
const INTRICATE_SEGMENTS = 40;
/** The largest single letter or bar. */
const MAX_PIECE = 250;
/** The shortest barcode has more bars. */
const MIN_BARS = 12;
/** Under 6 mm, a picture is an icon. */
const MIN_ARTWORK = 48;
/** As shares of the page. Pictures between head and foot show products, unless they are wide. */
const LETTERHEAD = { head: 0.25, foot: 0.8, wide: 0.3 };
const BEZIER = 1;

interface Cluster {
  place: Rect;
  bars: number;
  images: number;
  letters: number;
}

/** Leaves the page's good text switched off, so the page must not be drawn again without being loaded again. */
export function artworkOf(page: PdfPage, objects: PageObject[], garbled: Set<number>): Artwork[] {
  let clusters: Cluster[] = [];
  for (const object of objects) {
    const counts = countsOf(object, garbled);
    const place = withMargin(object.place, MARGIN, page.size);
    if (counts) clusters = absorb(clusters, { place, bars: 0, images: 0, letters: 0, ...counts });
  }
  const worthDrawing = clusters.filter(isWorthDrawing);
  if (worthDrawing.length === 0) return [];
  for (const { kind, handle } of objects) {
    if (kind === "text" && !garbled.has(handle)) pdfium.FPDFPageObj_SetIsActive(handle, false);
  }
  return worthDrawing.map((cluster) => ({
    place: cluster.place,
    raster: renderPart(page, page.size, cluster.place, 1),
    mayHoldText: cluster.letters > 0 || (cluster.images > 0 && isLetterhead(cluster.place, page)),
  }));
}

function countsOf({ kind, handle, place }: PageObject, garbled: Set<number>): Partial<Cluster> | undefined {
  if (kind === "image") return { images: 1 };
  if (kind !== "path") return garbled.has(handle) ? { letters: 1 } : undefined;
  const { width, height } = sizeOf(place);
  const segments = pdfium.FPDFPath_CountSegments(handle);
  if (Math.max(width, height) > MAX_PIECE && segments < INTRICATE_SEGMENTS) return undefined;
  return hasCurve(handle, segments) ? { letters: 1 } : { bars: Math.ceil(segments / RECTANGLE_SEGMENTS) };
}

function hasCurve(path: number, segments: number): boolean {
  for (let index = 0; index < segments; index++) {
    if (pdfium.FPDFPathSegment_GetType(pdfium.FPDFPath_GetPathSegment(path, index)) === BEZIER) return true;
  }
  return false;
}

function absorb(clusters: Cluster[], piece: Cluster): Cluster[] {
  const touched = clusters.find(({ place }) => overlapArea(place, piece.place) > 0);
  if (!touched) return [...clusters, piece];
  return absorb(
    clusters.filter((cluster) => cluster !== touched),
    {
      place: unite(touched.place, piece.place),
      bars: touched.bars + piece.bars,
      images: touched.images + piece.images,
      letters: touched.letters + piece.letters,
    },
  );
}

function isWorthDrawing({ place, bars, images, letters }: Cluster): boolean {
  const { width, height } = sizeOf(place);
  if (Math.min(width, height) <= MARGIN || Math.max(width, height) < MIN_ARTWORK + 2 * MARGIN) return false;
  return images + letters > 0 || bars >= MIN_BARS;
}

function isLetterhead(place: Rect, { size }: PdfPage): boolean {
  if (sizeOf(place).width > LETTERHEAD.wide * size.width) return true;
  return place.top < LETTERHEAD.head * size.height || place.bottom > LETTERHEAD.foot * size.height;
}
