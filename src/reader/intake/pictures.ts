// Pictures that libvips decodes, and the one place where pixels are resized.
import sharp, { type Sharp, type SharpOptions } from "sharp";
import type { Raster } from "../../domain/image.ts";
import { checkPixels, damaged } from "./limits.ts";
import type { Picture, Size } from "./pages.ts";

// There is a worker for each core already, and no picture is decoded twice in the same way.
sharp.concurrency(1);
sharp.cache(false);

const PREVIEW_QUALITY = 85;

/** Scanners write files that draw warnings and are whole, so only missing data is refused. We check the size ourselves. */
const INPUT: SharpOptions = { failOn: "truncated", limitInputPixels: false, autoOrient: true };

export async function openPicture(bytes: Buffer, options: SharpOptions = {}): Promise<Picture> {
  const header = await sharp(bytes, { ...INPUT, ...options })
    .metadata()
    .catch((cause) => Promise.reject(damaged("picture", cause)));
  checkPixels(header);
  // A profile barely moves RGB or grey, and applying one costs more than decoding.
  const ignoreIcc = header.space !== "cmyk";
  const { width, height } = options.autoOrient === false ? header : header.autoOrient;
  return {
    fullSize: { width, height },
    decode: (size) => toRaster(sharp(bytes, { ...INPUT, ignoreIcc, ...options }), size, header.channels < 3),
  };
}

/** Red, green, blue and a fourth byte, which is either opacity or nothing. */
export function rasterFromRgba(data: Uint8Array, from: Size, to: Size, fourth: "alpha" | "unused"): Promise<Raster> {
  const open = (pixels: Uint8Array, channels: 3 | 4) =>
    sharp(pixels, { raw: { ...from, channels }, limitInputPixels: false });
  return toRaster(fourth === "alpha" ? open(data, 4) : open(dropFourthByte(data), 3), to, false);
}

function dropFourthByte(data: Uint8Array): Uint8Array {
  let end = 0;
  for (let at = 0; at < data.length; at++) if (at % 4 !== 3) data[end++] = data[at] as number;
  return data.subarray(0, end);
}

async function toRaster(picture: Sharp, { width, height }: Size, isGrey: boolean): Promise<Raster> {
  const data = await picture
    .flatten({ background: "white" })
    .resize(width, height, { fit: "fill", kernel: "cubic" })
    .toColourspace(isGrey ? "b-w" : "srgb")
    .raw()
    .toBuffer()
    .catch((cause) => Promise.reject(damaged("picture", cause)));
  return { width, height, channels: isGrey ? 1 : 3, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}

export function encodeJpeg({ data, ...raw }: Raster): Promise<Uint8Array> {
  return sharp(data, { raw }).jpeg({ quality: PREVIEW_QUALITY, optimiseCoding: false }).toBuffer();
}
