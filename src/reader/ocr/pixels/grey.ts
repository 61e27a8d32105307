import type { Raster } from "../../../domain/image.ts";

export function greyRaster(width: number, height: number): Raster {
  return { width, height, channels: 1, data: new Uint8Array(width * height) };
}

/** Brightness by the weights of ITU-R BT.601. A grey raster is returned as it is. */
export function toGrey(image: Raster): Raster {
  if (image.channels === 1) return image;
  const grey = greyRaster(image.width, image.height);
  const [source, target] = [image.data, grey.data];
  for (let to = 0, from = 0; to < target.length; to++, from += 3) {
    target[to] = (77 * (source[from] ?? 0) + 150 * (source[from + 1] ?? 0) + 29 * (source[from + 2] ?? 0)) >> 8;
  }
  return grey;
}
