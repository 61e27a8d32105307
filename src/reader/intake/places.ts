// Upright rectangles on a page.
import type { Rect } from "../../domain/geometry.ts";
import { intersection, rectArea } from "../ocr/rects.ts";
import type { Size } from "./pages.ts";

export function sizeOf({ left, top, right, bottom }: Rect): Size {
  return { width: right - left, height: bottom - top };
}

export function overlapArea(a: Rect, b: Rect): number {
  return rectArea(intersection(a, b));
}

export function unite(a: Rect, b: Rect): Rect {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** Grown by `margin` to whole pixels, and kept on the page. */
export function withMargin({ left, top, right, bottom }: Rect, margin: number, page: Size): Rect {
  return {
    left: Math.max(0, Math.floor(left - margin)),
    top: Math.max(0, Math.floor(top - margin)),
    right: Math.min(page.width, Math.ceil(right + margin)),
    bottom: Math.min(page.height, Math.ceil(bottom + margin)),
  };
}
