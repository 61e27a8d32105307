// PDFium in WebAssembly, and the chores of calling C from here.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { init } from "@embedpdf/pdfium";

const wasm = readFileSync(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));

export const pdfium = await init({ wasmBinary: wasm as unknown as ArrayBuffer });
pdfium.PDFiumExt_Init();

/** The views are replaced whenever the memory grows, so never keep one across a call. */
export const heap = pdfium.pdfium as unknown as {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
};

export function allocate(size: number): number {
  const pointer = pdfium.pdfium.wasmExports.malloc(Math.max(size, 1)) >>> 0;
  if (!pointer) throw new Error("There is not enough memory for this PDF.");
  return pointer;
}

export function release(pointer: number): void {
  pdfium.pdfium.wasmExports.free(pointer);
}

/** Room for what a call returns through pointers. */
export const OUT = allocate(64);

export const outInteger = (index: number) => heap.HEAP32[OUT / 4 + index] as number;
export const outFloat = (index: number) => heap.HEAPF32[OUT / 4 + index] as number;
export const outDouble = (index: number) => heap.HEAPF64[OUT / 8 + index] as number;

/** A copy of the `size` bytes that `write` puts in a buffer. */
export function copyOut(size: number, write: (pointer: number) => unknown): Buffer {
  const pointer = allocate(size);
  try {
    write(pointer);
    return Buffer.from(heap.HEAPU8.subarray(pointer, pointer + size));
  } finally {
    release(pointer);
  }
}

/** For the calls that give their length when asked with no buffer. */
export function fetchBytes(get: (pointer: number, size: number) => number): Buffer {
  const size = get(0, 0);
  return copyOut(size, (pointer) => get(pointer, size));
}
