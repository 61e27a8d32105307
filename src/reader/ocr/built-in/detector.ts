import { centreOf, type Quad } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { contains, wholeOf } from "../rects.ts";
import type { Network } from "../runtime.ts";
import { MAP_STRIDE, quadsFromPlanes } from "./cores.ts";

/** The network halves its input four times. */
const SIDE_MULTIPLE = 16;

/** The last column and row are repeated, as an edge there would look like print. */
function padded(image: Raster, width: number, height: number): Uint8Array {
  const pixels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const from = Math.min(y, image.height - 1) * image.width;
    pixels.set(image.data.subarray(from, from + image.width), y * width);
    pixels.fill(image.data[from + image.width - 1] as number, y * width + image.width, (y + 1) * width);
  }
  return pixels;
}

export async function detectLines(network: Network, image: Raster): Promise<Quad[]> {
  const roundUp = (side: number) => Math.ceil(side / SIDE_MULTIPLE) * SIDE_MULTIPLE;
  const [width, height] = [roundUp(image.width), roundUp(image.height)];
  const { planes } = await network.run(padded(image, width, height), [1, height, width]);
  const data = planes?.data as Float32Array;
  const size = { width: width / MAP_STRIDE, height: height / MAP_STRIDE };
  const area = size.width * size.height;
  const plane = (index: number) => data.subarray(index * area, (index + 1) * area);
  const quads = quadsFromPlanes({ core: { ...size, data: plane(0) }, up: plane(1), down: plane(2) });
  return quads.filter((quad) => contains(wholeOf(image), centreOf(quad)));
}
