import type { Quad } from "../../domain/geometry.ts";
import type { Raster } from "../../domain/image.ts";
import type { Line } from "../../domain/sheet.ts";

/** What a detector needs of the picture that it is shown. The page logic crops, scales, turns and tiles to suit. */
export interface Sight {
  /** The pixels to spend on a page before the size of its print is known. */
  firstLookPixels: number;
  /** A page whose usual quad is lower than this, in the detector's pixels, is looked at again, larger. */
  leastLineHeight: number;
  /** The height that the usual quad is given on that second look. */
  goodLineHeight: number;
  /** The most pixels in one call, which bounds memory. */
  tilePixels: number;
}

/** Finds and reads lines of print. Both methods take grey rasters. */
export interface Engine {
  readonly sight: Sight;
  /** Looks at `image` at its own size, whatever that is. Quads are in its pixels. */
  detect(image: Raster): Promise<Quad[]>;
  /**
   * One line for each quad, in the same order, with no text where none is seen. A quad may lie at any angle.
   * `stretch` widens the print first, for a second reading that does not repeat the first.
   */
  recognise(image: Raster, quads: Quad[], stretch?: number): Promise<Line[]>;
  close(): Promise<void>;
}
