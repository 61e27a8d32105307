import { decode } from "bmp-ts";
import { checkPixels, damaged, MAX_PIXELS } from "./limits.ts";
import type { Picture } from "./pages.ts";
import { rasterFromRgba } from "./pictures.ts";

const WIDTH_AT = 18;
const HEIGHT_AT = 22;

export function openBmp(bytes: Buffer): Picture {
  if (bytes.length < HEIGHT_AT + 4) throw damaged("picture");
  // A negative height means that the rows run from the top.
  const fullSize = { width: bytes.readUInt32LE(WIDTH_AT), height: Math.abs(bytes.readInt32LE(HEIGHT_AT)) };
  checkPixels(fullSize);
  return { fullSize, decode: async (size) => rasterFromRgba(pixelsOf(bytes), fullSize, size, "unused") };
}

function pixelsOf(bytes: Buffer): Uint8Array {
  try {
    return decode(bytes, { toRGBA: true, maxResolutionInMP: MAX_PIXELS / 1e6 }).data;
  } catch (cause) {
    throw damaged("picture", cause);
  }
}
