// Draws a document flat. Each colour channel is one plate, so that wear can treat print, rules and stamps apart.
import { createCanvas, type SKRSContext2D } from "@napi-rs/canvas";
import type { GeneratedDocument } from "./document.ts";
import { faceFor } from "./fonts.ts";
import { cssFont, glyphExtent } from "./grid/measure.ts";
import type { Font, Shape } from "./grid/nodes.ts";
import type { Random } from "./random.ts";

/** Four bytes a pixel: how much print, how much of the form's own colour, how much stamp or pen, and one unused. */
export interface Plates {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

const [PRINT, FORM, STAMP, BARE] = ["#f00", "#0f0", "#00f", "#000"];

class Pen {
  readonly context: SKRSContext2D;
  #font = "";

  constructor(context: SKRSContext2D) {
    this.context = context;
  }

  /** Glyph by glyph, as they were measured: kerning and ligatures would move ink out of its box. */
  write(text: string, { faces, size, stretch }: Font, x: number, baseline: number): void {
    let pen = x / stretch;
    if (stretch !== 1) this.context.scale(stretch, 1);
    for (const character of text) {
      const face = faceFor(character, faces);
      const font = cssFont(face, size);
      if (font !== this.#font) this.context.font = font;
      this.#font = font;
      this.context.fillText(character, pen, baseline);
      pen += glyphExtent(face, character).advance * size;
    }
    if (stretch !== 1) this.context.scale(1 / stretch, 1);
  }
}

function drawLogo(context: SKRSContext2D, { box }: Shape, random: Random): void {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const point = () => [box.left + random.next() * width, box.top + random.next() * height] as const;
  for (let count = random.integer(1, 4); count > 0; count--) {
    context.beginPath();
    if (random.chance(0.4))
      context.arc(box.left + width / 2, box.top + height / 2, height * random.between(0.2, 0.42), 0, 2 * Math.PI);
    else {
      context.moveTo(...point());
      for (let bends = 3; bends > 0; bends--) context.quadraticCurveTo(...point(), ...point());
    }
    context.lineWidth = height * random.between(0.03, 0.12);
    if (random.chance(0.5)) context.fill();
    else context.stroke();
  }
}

/** Codes look right and hold nothing. */
function drawCode(context: SKRSContext2D, { kind, box }: Shape, random: Random): void {
  const across = kind === "qr" ? random.pick([25, 29, 37]) : random.integer(70, 130);
  const down = kind === "qr" ? across : 1;
  const [width, height] = [(box.right - box.left) / across, (box.bottom - box.top) / down];
  const ring = (x: number, y: number) => Math.max(Math.abs(x - 3), Math.abs(y - 3));
  context.beginPath();
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      const finder = kind === "qr" ? Math.min(ring(x, y), ring(across - 1 - x, y), ring(x, down - 1 - y)) : Infinity;
      if (finder <= 4 ? finder !== 2 && finder !== 4 : random.chance(0.5))
        context.rect(box.left + x * width, box.top + y * height, width, height);
    }
  }
  context.fill();
}

function drawShapes(context: SKRSContext2D, { shapes, paper, fontSize }: GeneratedDocument, random: Random): void {
  const dashes = paper === "thermal" ? random.pick([[], [0.4, 0.15], [0.4, 0.15], [0.3, 0.3], [0.1, 0.2]]) : [];
  const isDouble = dashes.length > 0 && random.chance(0.3);
  const thickness = Math.max(1, fontSize * random.between(0.04, 0.09));
  const rules = shapes.filter(({ kind, box }) => kind === "rule" || (kind === "blank" && box.right > box.left));
  for (const shape of shapes) {
    const { kind, box } = shape;
    context.fillStyle = kind === "shade" ? "#030" : kind === "solid" || kind === "logo" ? FORM : PRINT;
    context.strokeStyle = FORM;
    if (kind === "shade" || kind === "solid")
      context.fillRect(box.left - 0.5, box.top, box.right - box.left + 1, box.bottom - box.top);
    else if (kind === "logo") drawLogo(context, shape, random);
    else if (kind === "qr" || kind === "barcode") drawCode(context, shape, random);
  }
  context.strokeStyle = paper === "thermal" ? PRINT : FORM;
  context.lineWidth = thickness;
  context.setLineDash(dashes.map((length) => length * fontSize));
  for (const { kind, box } of rules) {
    for (const shift of isDouble && box.top === box.bottom ? [-1.1 * thickness, 1.1 * thickness] : [0]) {
      context.beginPath();
      context.moveTo(box.left, (kind === "blank" ? box.bottom : box.top) + shift);
      context.lineTo(box.right, box.bottom + shift);
      context.stroke();
    }
  }
  context.setLineDash([]);
}

function drawSeal(pen: Pen, { seal, words, fontSize }: GeneratedDocument, random: Random): void {
  if (!seal) return;
  const { context } = pen;
  const under = random.pick(words);
  const radius = fontSize * random.between(3.2, 4.8);
  const font = { faces: under.font.faces, size: radius * 0.26, stretch: 1 };
  context.translate(under.x, under.baseline);
  context.rotate(random.between(-0.5, 0.5));
  context.scale(random.pick([1, 1.35]), 1);
  context.lineWidth = radius * 0.05;
  context.beginPath();
  context.arc(0, 0, radius, 0, 2 * Math.PI);
  context.stroke();
  const widthOf = (text: string) =>
    [...text].reduce((sum, one) => sum + glyphExtent(faceFor(one, font.faces), one).advance * font.size, 0);
  pen.write(seal[1], font, -widthOf(seal[1]) / 2, radius * random.between(0.1, 0.5));
  const round = [...seal[0]].slice(0, 24);
  const step = Math.min(0.42, 4.4 / round.length);
  context.rotate((-step * (round.length - 1)) / 2);
  for (const character of round) {
    pen.write(character, font, -widthOf(character) / 2, -radius * 0.68);
    context.rotate(step);
  }
  context.resetTransform();
}

/** A ring round a figure, a tick or a scrawl. */
function drawPenMark(context: SKRSContext2D, { words, fontSize }: GeneratedDocument, random: Random): void {
  const { box } = random.pick(words);
  const near = (x: number, y: number) =>
    [x + random.between(-2, 2) * fontSize, y + random.between(-1, 1) * fontSize] as const;
  context.lineWidth = fontSize * random.between(0.05, 0.1);
  context.beginPath();
  if (random.chance(0.5)) {
    context.ellipse(
      (box.left + box.right) / 2,
      (box.top + box.bottom) / 2,
      (box.right - box.left) / 2 + fontSize,
      fontSize,
      random.between(-0.15, 0.15),
      0,
      6,
    );
  } else {
    const x = box.right + 2 * fontSize;
    context.moveTo(...near(x, box.bottom));
    for (let bends = random.integer(1, 5); bends > 0; bends--)
      context.quadraticCurveTo(...near(x, box.top), ...near(x, box.bottom));
  }
  context.stroke();
}

/** `isHandled` adds seals and pen marks. */
export function drawPlates(document: GeneratedDocument, isHandled: boolean, random: Random): Plates {
  const { width, height, words, paper, fontSize } = document;
  const context = createCanvas(width, height).getContext("2d");
  const pen = new Pen(context);
  context.fillStyle = BARE;
  context.fillRect(0, 0, width, height);
  drawShapes(context, document, random);
  const isPreprinted = paper !== "thermal" && random.chance(0.3);
  let colour = "";
  for (const { text, font, x, baseline, isInverse, entity } of words) {
    const wanted = isInverse
      ? BARE
      : isPreprinted && (entity.part === "question" || entity.part === "header")
        ? FORM
        : PRINT;
    if (wanted !== colour) context.fillStyle = wanted;
    colour = wanted;
    pen.write(text, font, x, baseline);
  }
  if (isHandled && words.length > 0) {
    context.globalCompositeOperation = "lighter";
    context.fillStyle = context.strokeStyle = STAMP;
    drawSeal(pen, document, random);
    if (random.chance(0.25)) drawPenMark(context, document, random);
    // The tractor holes of continuous paper.
    context.strokeStyle = "#600";
    context.lineWidth = 0.15 * fontSize;
    for (let y = fontSize; paper === "copy" && y < height; y += 3.2 * fontSize) {
      for (const x of [fontSize, width - fontSize]) {
        context.beginPath();
        context.arc(x, y, 0.5 * fontSize, 0, 2 * Math.PI);
        context.stroke();
      }
    }
  }
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}
