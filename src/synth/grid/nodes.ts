// A frozen document before it has coordinates (nodes), and after (marks). Lengths are pixels.
import type { Rect } from "../../domain/geometry.ts";
import type { Face } from "../fonts.ts";

export type Align = "left" | "centre" | "right";

export const PICTURES = ["logo", "barcode", "qr", "blank"] as const;
export type Picture = (typeof PICTURES)[number];

export interface Entity {
  part: "header" | "question" | "answer" | "other";
  class: string;
  text: string;
  /** Normal form. */
  value?: string;
  /** Which item or tax row. */
  row?: number;
  question?: Entity;
}

export interface Font {
  /** The first that has a character prints it. */
  faces: readonly Face[];
  size: number;
  /** Below 1 is condensed. */
  stretch: number;
}

export interface Run {
  entity: Entity;
  font: Font;
  /** What parts it from the run before: nothing, spaces or a line break. */
  gap: string;
  /** A figure stays on one line. */
  isUnbroken?: boolean;
  /** It stays on the line of the run before, as a currency sign does with its figure. */
  isHeld?: boolean;
}

export interface Cell {
  node?: Node;
  columns?: number;
  rows?: number;
  fill?: Fill;
}

export type Fill = "shade" | "solid";

export interface Grid {
  kind: "grid";
  /** A cell that spans rows is left out of the rows below it. */
  rows: Cell[][];
  /** The share of the room to take. Without it the grid is as wide as its content. */
  share?: number;
  /** The column that takes spare room; without it, all do. */
  flexible?: number;
  align: Align;
  /** Between columns, and between rows. */
  gap: [number, number];
  isPadded?: boolean;
  isMiddled?: boolean;
  /** The rows that have a rule above them; one past the last is the foot. */
  ruledRows?: ReadonlySet<number>;
  uprights?: "all" | "outer";
}

export type Node =
  | Grid
  | { kind: "text"; runs: Run[]; align: Align; leading: number; indent?: number }
  | { kind: "picture"; picture: Picture; width: number; height: number; align: Align };

export interface Word {
  text: string;
  entity: Entity;
  font: Font;
  x: number;
  baseline: number;
  /** Round its ink, and at least as tall as a capital. */
  box: Rect;
  followsSpace: boolean;
  /** It begins a run of print with no wide gap. */
  startsSegment: boolean;
  isInverse?: boolean;
}

export interface Shape {
  kind: "rule" | Fill | Picture;
  box: Rect;
}

/** Words stand in reading order. */
export interface Marks {
  words: Word[];
  shapes: Shape[];
}
