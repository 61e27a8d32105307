// The pictures that `read --debug DIR` writes, one for each stage that draws.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Quad } from "../domain/geometry.ts";
import type { Raster } from "../domain/image.ts";

export interface Mark {
  quad: Quad;
  label?: string;
  /** A CSS colour. */
  colour?: string;
}

/** A stage with no pixels of its own gives a size alone, and draws on white. */
export type Backdrop = Raster | { width: number; height: number };

export interface Debug {
  /** Writes `STEM-NN-STAGE.png`, numbered in the order of the calls. */
  draw(stage: string, backdrop: Backdrop, marks?: Mark[]): Promise<void>;
}

const MARK_COLOUR = "#d00000";
const LABEL_PIXELS = 13;

export function openDebug(folder: string, stem: string): Debug {
  let count = 0;
  return {
    async draw(stage, backdrop, marks = []) {
      const path = join(folder, `${stem}-${String(++count).padStart(2, "0")}-${stage}.png`);
      const { default: sharp } = await import("sharp");
      const [width, height] = [Math.ceil(backdrop.width), Math.ceil(backdrop.height)];
      const picture =
        "data" in backdrop
          ? sharp(backdrop.data, { raw: { width, height, channels: backdrop.channels } })
          : sharp({ create: { width, height, channels: 3, background: "white" } });
      const drawing = `<svg width="${width}" height="${height}">${marks.map(markAsSvg).join("")}</svg>`;
      await mkdir(folder, { recursive: true });
      await picture
        .composite([{ input: Buffer.from(drawing) }])
        .png({ compressionLevel: 2 })
        .toFile(path);
    },
  };
}

function markAsSvg({ quad, label = "", colour = MARK_COLOUR }: Mark): string {
  const [x, y] = quad[0];
  const text = label.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[<&>]/g, (c) => `&#${c.charCodeAt(0)};`);
  return (
    `<polygon points="${quad.join(" ")}" fill="none" stroke="${colour}" stroke-width="1.5"/>` +
    `<text x="${x}" y="${y - 2}" font-size="${LABEL_PIXELS}" font-family="sans-serif" fill="${colour}">${text}</text>`
  );
}
