// What every kind of file comes down to.
import type { Rect } from "../../domain/geometry.ts";
import type { Raster } from "../../domain/image.ts";
import type { Sheet } from "../../domain/sheet.ts";

export interface Size {
  width: number;
  height: number;
}

/** A page's pixels, decoded on request so that nobody pays for more of them than they need. */
export interface Picture {
  /** The size past which there is no more detail. It has the page's shape. */
  fullSize: Size;
  decode(size: Size): Promise<Raster>;
}

/** A part of a born-digital page that is drawn and not typed, rendered without the text around it. */
export interface Artwork {
  place: Rect;
  raster: Raster;
  mayHoldText: boolean;
}

export interface Page {
  picture: Picture;
  /** Only where the page is born-digital. */
  digital?: { sheet: Sheet; artwork: Artwork[] };
}

export interface Pages {
  /** Of each page as the user sees it. */
  sizes: Size[];
  invoiceXml?: string;
  /** `number` is the page's place in the whole file, which may be an archive. */
  load(index: number, number: number): Promise<Page>;
  /** For showing, where the text is not needed. */
  picture(index: number): Picture;
  close?(): void;
}

export function pagesOfPictures(pictures: Picture[]): Pages {
  const picture = (index: number) => pictures[index] as Picture;
  return {
    sizes: pictures.map(({ fullSize }) => fullSize),
    picture,
    load: async (index) => ({ picture: picture(index) }),
  };
}

export function scaleSize({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.floor(width * scale)), height: Math.max(1, Math.floor(height * scale)) };
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
