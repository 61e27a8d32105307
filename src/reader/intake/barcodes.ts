// Decodes QR, DataMatrix and linear codes. What their text means is the field finder's business.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { prepareZXingModule, type ReaderOptions, type ReadResult, readBarcodes } from "zxing-wasm/reader";
import type { Point, Rect } from "../../domain/geometry.ts";
import type { Raster } from "../../domain/image.ts";
import type { Barcode } from "../../domain/sheet.ts";
import { sizeOf } from "./places.ts";

// Left to itself, zxing-wasm fetches this from a CDN.
const wasm = readFileSync(createRequire(import.meta.url).resolve("zxing-wasm/reader/zxing_reader.wasm"));
prepareZXingModule({ overrides: { wasmBinary: wasm as unknown as ArrayBuffer } });

const OPTIONS: ReaderOptions = {
  formats: ["QRCode", "DataMatrix", "PDF417", "Aztec", "Code128", "Code39", "Code93", "EANUPC", "ITF", "DataBar"],
  // The default dresses GS1 data in brackets and drops the separators that end a lot number.
  textMode: "Plain",
};

/** A GiroCode names its character set on its third line, by a number from 1. */
const EPC_CHARSETS = ["utf-8", ...[1, 2, 4, 5, 7, 10, 15].map((part) => `iso-8859-${part}`)];

/** The codes at these places, in the raster's pixels. Medicine packs, unlike paper, may have them white on black. */
export async function decodeBarcodes(raster: Raster, places: Rect[], tryInvert = false): Promise<Barcode[]> {
  const found = new Map<string, Barcode>();
  for (const place of places) {
    for (const result of await readBarcodes(cropAsImageData(raster, place), { ...OPTIONS, tryInvert })) {
      const { topLeft, topRight, bottomRight, bottomLeft } = result.position;
      const at = ({ x, y }: { x: number; y: number }): Point => [x + place.left, y + place.top];
      const text = textOf(result);
      found.set(text, {
        format: result.format,
        text,
        quad: [at(topLeft), at(topRight), at(bottomRight), at(bottomLeft)],
      });
    }
  }
  return [...found.values()];
}

function textOf({ text, bytes }: ReadResult): string {
  const charset = EPC_CHARSETS[Number(/^BCD\r?\n\d+\r?\n(\d)/.exec(text)?.[1]) - 1];
  return charset ? new TextDecoder(charset).decode(bytes) : text;
}

function cropAsImageData({ width: stride, channels, data }: Raster, place: Rect): ImageData {
  const { width, height } = sizeOf(place);
  const pixels = new Uint32Array(width * height);
  const green = channels === 3 ? 1 : 0;
  for (let y = 0; y < height; y++) {
    const start = ((place.top + y) * stride + place.left) * channels + green;
    for (let x = 0; x < width; x++) pixels[y * width + x] = (data[start + x * channels] as number) * 0x01010101;
  }
  return { width, height, data: new Uint8ClampedArray(pixels.buffer), colorSpace: "srgb" };
}
