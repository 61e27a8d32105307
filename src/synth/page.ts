// A generated document as a picture, with the place of every segment and word in it.
import sharp from "sharp";
import type { Quad } from "../domain/geometry.ts";
import type { Raster } from "../domain/image.ts";
import { boxOf, type GeneratedDocument, generateDocument, type Recipe, segmentsOf, textOf } from "./document.ts";
import { drawPlates } from "./draw.ts";
import type { Random } from "./random.ts";
import { agePrint, cleanMaterials, photograph, sampleMaterials } from "./wear/page.ts";
import { flatScene, quadIn, type Scene, sampleScene } from "./wear/scene.ts";

export interface Picture {
  jpeg: Buffer;
  scene: Scene;
}

export interface PrintedSegment {
  text: string;
  /** Tight round the ink. */
  quad: Quad;
  words: { text: string; quad: Quad }[];
}

export async function renderDocument(document: GeneratedDocument, isWorn: boolean, random: Random): Promise<Picture> {
  const { width, height, fontSize } = document;
  const plates = drawPlates(document, isWorn, random);
  if (isWorn) agePrint(plates, document, random);
  const scene = isWorn ? sampleScene(width, height, fontSize, random) : flatScene(width, height);
  const { data, ...raw } = photograph(
    plates,
    scene,
    isWorn ? sampleMaterials(document, scene, random) : cleanMaterials(document),
    random,
  );
  const image = sharp(data, { raw });
  if (isWorn && random.chance(0.35))
    image.blur({ sigma: random.between(0.5, Math.max(0.6, fontSize / 20)), minAmplitude: 0.05 });
  return {
    scene,
    jpeg: await image.jpeg({ quality: isWorn ? random.integer(35, 90) : 92, optimiseCoding: false }).toBuffer(),
  };
}

/** For training a text detector. */
export async function wornPage(
  recipe: Recipe,
  random: Random,
  channels: 1 | 3 = 1,
): Promise<{ raster: Raster; segments: PrintedSegment[] }> {
  const document = generateDocument(recipe, random);
  const { jpeg, scene } = await renderDocument(document, true, random);
  const data = await sharp(jpeg)
    .greyscale(channels === 1)
    .raw()
    .toBuffer();
  const segments = segmentsOf(document).map((words) => ({
    text: textOf(words),
    quad: quadIn(scene, boxOf(words)),
    words: words.map(({ text, box }) => ({ text, quad: quadIn(scene, box) })),
  }));
  return { raster: { width: scene.width, height: scene.height, channels, data }, segments };
}
