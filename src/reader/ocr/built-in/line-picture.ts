// A line as the recogniser sees it, in training and in use alike.
import type { Quad } from "../../../domain/geometry.ts";
import type { Raster } from "../../../domain/image.ts";
import { cropQuad, cropWidth } from "../pixels/crop.ts";

export const LINE_HEIGHT = 32;
/** Pixels of width for each of the recogniser's steps. */
export const STEP_WIDTH = 4;

/** The darkest and the palest hundredth are taken for specks and glare. */
const OUTLYING_SHARE = 0.01;
/** Grey levels. Bare paper must not have its grain stretched into print. */
const LEAST_CONTRAST = 24;

function stretchContrast(data: Uint8Array): void {
  const counts = new Uint32Array(256);
  const SAMPLING_STEP = 3;
  for (let i = 0; i < data.length; i += SAMPLING_STEP) (counts[data[i] as number] as number)++;
  const outliers = (OUTLYING_SHARE * data.length) / SAMPLING_STEP;
  let [dark, pale] = [0, 255];
  for (let seen = counts[0] as number; seen < outliers; seen += counts[dark] as number) dark++;
  for (let seen = counts[255] as number; seen < outliers; seen += counts[pale] as number) pale--;
  const gain = 255 / Math.max(LEAST_CONTRAST, pale - dark);
  const levels = new Uint8ClampedArray(256);
  for (let level = 0; level < 256; level++) levels[level] = 255 - (pale - level) * gain;
  for (let i = 0; i < data.length; i++) data[i] = levels[data[i] as number] as number;
}

/** `stretch` widens the print, or narrows it. */
export function linePicture(image: Raster, quad: Quad, stretch = 1): Raster {
  const steps = Math.max(2, Math.round((cropWidth(quad, LINE_HEIGHT) * stretch) / STEP_WIDTH));
  const picture = cropQuad(image, quad, LINE_HEIGHT, steps * STEP_WIDTH);
  stretchContrast(picture.data);
  return picture;
}
