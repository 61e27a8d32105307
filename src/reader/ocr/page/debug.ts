import type { Quad } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";

/** A stage's picture, with the quads to draw on it in its own pixels. */
export interface DebugPicture {
  image: Raster;
  marks: { quad: Quad; label?: string }[];
}

export type DebugSink = (stage: string, picture: DebugPicture) => Promise<void>;
