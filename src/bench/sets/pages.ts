// Public data sets in their publishers' own formats, as pages of labelled text boxes.

import { existsSync, readdirSync } from "node:fs";
import { join, parse } from "node:path";
import sharp from "sharp";
import { Failure } from "../../domain/failure.ts";
import { boundsOf, type Point, type Quad, quadOf } from "../../domain/geometry.ts";
import { readJson, readRows } from "./files.ts";

export interface TrueLine {
  quad: Quad;
  /** Empty in a set that has boxes only. */
  text: string;
}

export interface LabelledPage {
  format: "sroie" | "cord" | "funsd" | "wildreceipt" | "roor" | "yolo" | "coco";
  name: string;
  /** Missing where the set is without its pictures. */
  image?: string;
  /** The publisher's file for the page, for what a benchmark needs beyond the lines. SROIE's is the one with the keys. */
  annotation: string;
  lines: TrueLine[];
}

type Corners = [left: number, top: number, right: number, bottom: number];
type CordWord = { text: string; is_key: number; quad: Record<string, number> };
export type CordLine = { category: string; group_id: number; words: CordWord[] };

const PICTURE_ENDINGS = ["jpg", "jpeg", "png", "JPG", "webp"];

const fromCorners = ([left, top, right, bottom]: Corners) => quadOf({ left, top, right, bottom });
const cornerList = (figures: number[]) => [0, 2, 4, 6].map((i) => [figures[i], figures[i + 1]]) as Quad;

function filesIn(folder: string, ending: RegExp) {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => ending.test(name)) : [];
  return names.sort().map((name) => ({ name: parse(name).name, path: join(folder, name) }));
}

function pictureOf(name: string, ...folders: string[]): string | undefined {
  return folders
    .flatMap((folder) => PICTURE_ENDINGS.map((ending) => join(folder, `${name}.${ending}`)))
    .find(existsSync);
}

function sroie(folder: string): LabelledPage[] {
  return filesIn(join(folder, "box"), /\.(csv|txt)$/).map(({ name, path }) => ({
    format: "sroie",
    name,
    image: pictureOf(name, join(folder, "img")),
    annotation: [join(folder, "entities", `${name}.txt`)].find(existsSync) ?? join(folder, "key", `${name}.json`),
    lines: readRows(path).map((row) => {
      const cells = row.split(",");
      return { quad: cornerList(cells.map(Number)), text: cells.slice(8).join(",").replace(/\s+/g, " ").trim() };
    }),
  }));
}

function cord(folder: string): LabelledPage[] {
  const wordLine = ({ text, quad }: CordWord) => ({
    text,
    quad: [1, 2, 3, 4].map((i) => [quad[`x${i}`], quad[`y${i}`]]) as Quad,
  });
  return filesIn(join(folder, "json"), /\.json$/).map(({ name, path }) => ({
    format: "cord",
    name,
    image: pictureOf(name, join(folder, "image")),
    annotation: path,
    lines: readJson(path).valid_line.flatMap(({ words }: CordLine) => words.map(wordLine)),
  }));
}

function boxedLines(entries: { box: Corners; text: string }[]): TrueLine[] {
  return entries.filter(({ text }) => text.trim() !== "").map(({ box, text }) => ({ quad: fromCorners(box), text }));
}

function funsd(folder: string): LabelledPage[] {
  return filesIn(join(folder, "annotations"), /\.json$/).flatMap(({ name, path }) => {
    const form: { words: { box: Corners; text: string }[] }[] | undefined = readJson(path).form;
    if (!form) return [];
    const lines = boxedLines(form.flatMap(({ words }) => words));
    return { format: "funsd", name, image: pictureOf(name, join(folder, "images")), annotation: path, lines };
  });
}

function roor(folder: string): LabelledPage[] {
  return [folder, join(folder, "jsons")]
    .flatMap((place) => filesIn(place, /\.json$/))
    .flatMap(({ name, path }) => {
      const { document, img } = readJson(path);
      if (!document) return [];
      const image = pictureOf(name, folder, join(folder, "images")) ?? [join(folder, img.fname)].find(existsSync);
      return { format: "roor", name, image, annotation: path, lines: boxedLines(document) };
    });
}

/** Its corners come in any order, so the top two are found by place. */
function uprightQuad(corners: Point[]): Quad {
  const byX = corners.toSorted((a, b) => a[0] - b[0]);
  const [left, right] = [byX.slice(0, 2), byX.slice(2)].map((side) => side.sort((a, b) => a[1] - b[1]));
  return [left?.[0], right?.[0], right?.[1], left?.[1]] as Quad;
}

function wildReceipt(folder: string): LabelledPage[] {
  const annotation = join(folder, "test.txt");
  if (!existsSync(annotation) || !existsSync(join(folder, "class_list.txt"))) return [];
  return readRows(annotation).map((row) => {
    const page: { file_name: string; annotations: { box: number[]; text: string }[] } = JSON.parse(row);
    const lines = page.annotations.map(({ box, text }) => ({ quad: uprightQuad(cornerList(box)), text }));
    return { format: "wildreceipt", name: page.file_name, image: join(folder, page.file_name), annotation, lines };
  });
}

function coco(folder: string): LabelledPage[] {
  const files = [folder, join(folder, "annotations")].flatMap((place) => filesIn(place, /\.json$/));
  return files.flatMap(({ path }) => {
    const set: {
      images?: { id: number; file_name: string }[];
      annotations?: { image_id: number; bbox: Corners; text?: string }[];
    } = readJson(path);
    return (set.images ?? []).map(({ id, file_name: name }): LabelledPage => {
      const lines = (set.annotations ?? [])
        .filter((box) => box.image_id === id)
        .map(({ bbox: [x, y, width, height], text = "" }) => ({
          quad: fromCorners([x, y, x + width, y + height]),
          text,
        }));
      const image = [join(folder, name), join(folder, "images", name)].find(existsSync);
      return { format: "coco", name, image, annotation: path, lines };
    });
  });
}

/** A row is a class, then a centre and a size, or else a polygon, as shares of the picture. */
async function yolo(folder: string, part = ""): Promise<LabelledPage[]> {
  const pages: LabelledPage[] = [];
  for (const { name, path } of filesIn(join(folder, "labels", part), /\.txt$/)) {
    const image = pictureOf(name, join(folder, "images", part));
    if (!image) continue;
    const size = (await sharp(image).metadata()).autoOrient;
    const lines = readRows(path).map((row) => {
      const figures = row
        .trim()
        .split(/\s+/)
        .slice(1)
        .map((share, i) => Number(share) * (i % 2 ? size.height : size.width));
      const [x, y, width, height] = figures as Corners;
      const polygon = figures.flatMap((figure, i): Point[] => (i % 2 ? [[figures[i - 1] as number, figure]] : []));
      const box = fromCorners([x - width / 2, y - height / 2, x + width / 2, y + height / 2]);
      return { quad: figures.length > 4 ? quadOf(boundsOf(polygon)) : box, text: "" };
    });
    pages.push({ format: "yolo", name, image, annotation: path, lines });
  }
  return pages;
}

/** Where a set's own folder holds several parts, the one that papers report on. */
const TEST_PARTS = ["", "test", "testing_data", "val", "valid"];

export async function readDataSet(folder: string): Promise<LabelledPage[]> {
  for (const part of TEST_PARTS) {
    // YOLO sets come as `test/labels` and as `labels/test`.
    for (const read of [sroie, cord, funsd, wildReceipt, roor, coco, yolo, () => yolo(folder, part)]) {
      const pages = await read(join(folder, part));
      if (pages.length > 0) return pages;
    }
  }
  throw new Failure("noDataSet", `${folder} is not a SROIE, CORD, FUNSD, WildReceipt, ROOR, YOLO or COCO data set.`);
}

export type PicturedPage = LabelledPage & { image: string };

export async function readPicturedSet(folder: string): Promise<PicturedPage[]> {
  const pages = (await readDataSet(folder)).filter((page): page is PicturedPage => page.image !== undefined);
  if (pages.length === 0) throw new Failure("noDataSet", `The data set in ${folder} is without its pictures.`);
  return pages;
}
