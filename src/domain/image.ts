/** Eight-bit pixels, row by row with no padding: grey, or interleaved red, green and blue. */
export interface Raster {
  width: number;
  height: number;
  channels: 1 | 3;
  data: Uint8Array;
}
