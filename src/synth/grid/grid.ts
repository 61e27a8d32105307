// The dynamic virtual grid: columns and rows take the size of their content, so nothing overlaps and alignment holds.

import type { Rect } from "../../domain/geometry.ts";
import { sum } from "../../domain/statistics.ts";
import type { Cell, Grid, Marks, Node } from "./nodes.ts";
import { offsetFor, placeText, textWidths, type Widths } from "./text.ts";

interface Slot {
  cell: Cell;
  row: number;
  column: number;
  endRow: number;
  endColumn: number;
}

interface Plan extends Widths {
  slots: Slot[];
  columns: Widths[];
}

function slotsOf({ rows }: Grid): Slot[] {
  const takenUntil: number[] = [];
  return rows.flatMap((cells, row) => {
    let column = 0;
    return cells.map((cell) => {
      while ((takenUntil[column] ?? 0) > row) column++;
      const slot = { cell, row, column, endRow: row + (cell.rows ?? 1), endColumn: column + (cell.columns ?? 1) };
      for (; column < slot.endColumn; column++) takenUntil[column] = slot.endRow;
      return slot;
    });
  });
}

function planOf(grid: Grid & { plan?: Plan }): Plan {
  if (grid.plan) return grid.plan;
  const slots = slotsOf(grid);
  const [gap] = grid.gap;
  const columns = Array.from({ length: Math.max(0, ...slots.map((slot) => slot.endColumn)) }, () => ({
    least: 0,
    most: 0,
  }));
  for (const { cell, column, endColumn } of slots.toSorted((a, b) => (a.cell.columns ?? 1) - (b.cell.columns ?? 1))) {
    if (!cell.node) continue;
    const wanted = widthsOf(cell.node);
    const spanned = columns.slice(column, endColumn);
    for (const key of ["least", "most"] as const) {
      const lack = wanted[key] - sum(spanned.map((one) => one[key])) - gap * (spanned.length - 1);
      if (lack > 0) for (const one of spanned) one[key] += lack / spanned.length;
    }
  }
  for (const column of columns) column.most = Math.max(column.most, column.least);
  const gaps = gap * (columns.length - (grid.isPadded ? 0 : 1));
  grid.plan = {
    slots,
    columns,
    least: gaps + sum(columns.map((one) => one.least)),
    most: gaps + sum(columns.map((one) => one.most)),
  };
  return grid.plan;
}

export function widthsOf(node: Node): Widths {
  if (node.kind === "picture") return { least: node.width, most: node.width };
  return node.kind === "text" ? textWidths(node) : planOf(node);
}

function columnWidths({ flexible }: Grid, { columns, least, most }: Plan, width: number): number[] {
  if (width < most) {
    // Short cells are given all that they want first, so that only the long ones wrap.
    const wants = columns.map((one) => one.most - one.least).sort((a, b) => a - b);
    let [spare, ration] = [width - least, 0];
    for (const [index, want] of wants.entries()) {
      ration = spare / (wants.length - index);
      if (want > ration) break;
      spare -= want;
    }
    return columns.map((one) => Math.min(one.most, one.least + ration));
  }
  const spare = width - most;
  return columns.map(
    (one, index) => one.most + (flexible === undefined ? spare / columns.length : index === flexible ? spare : 0),
  );
}

export function shiftMarks({ words, shapes }: Marks, down: number): void {
  for (const word of words) word.baseline += down;
  for (const { box } of [...words, ...shapes]) {
    box.top += down;
    box.bottom += down;
  }
}

function ruleCell(
  grid: Grid,
  { row, endRow, column, endColumn }: Slot,
  box: Rect,
  columnCount: number,
  { shapes }: Marks,
): void {
  const rule = (edge: Partial<Rect>) => shapes.push({ kind: "rule", box: { ...box, ...edge } });
  if (grid.ruledRows?.has(row)) rule({ bottom: box.top });
  if (endRow === grid.rows.length && grid.ruledRows?.has(endRow)) rule({ top: box.bottom });
  if (grid.uprights === "all" || (grid.uprights && column === 0)) rule({ right: box.left });
  if (grid.uprights && endColumn === columnCount) rule({ left: box.right });
}

function placeGrid(grid: Grid, roomLeft: number, top: number, room: number, marks: Marks): number {
  const plan = planOf(grid);
  const [gap, rowGap] = grid.gap;
  const width = Math.max(plan.least, Math.min(room, Math.max(plan.most, room * (grid.share ?? 0))));
  const left = roomLeft + offsetFor(grid.align, room - width);
  const xs = [left - (grid.isPadded ? 0 : gap / 2)];
  for (const columnWidth of columnWidths(grid, plan, width)) xs.push((xs.at(-1) ?? 0) + columnWidth + gap);
  const at = (edges: number[], index: number) => edges[index] ?? 0;
  const placed = plan.slots.map((slot) => {
    const own: Marks = { words: [], shapes: [] };
    const x = at(xs, slot.column) + gap / 2;
    const height = slot.cell.node ? place(slot.cell.node, x, 0, at(xs, slot.endColumn) - gap / 2 - x, own) : 0;
    return { slot, own, height };
  });
  const ys = [top - (grid.isPadded || grid.ruledRows ? 0 : rowGap / 2)];
  for (const { slot, height } of placed.toSorted((a, b) => a.slot.endRow - b.slot.endRow)) {
    while (ys.length <= slot.endRow) ys.push(ys.at(-1) ?? 0);
    ys[slot.endRow] = Math.max(at(ys, slot.endRow), at(ys, slot.row) + height + rowGap);
  }
  for (const { slot, own, height } of placed) {
    const box = {
      left: Math.max(left, at(xs, slot.column)),
      right: Math.min(left + width, at(xs, slot.endColumn)),
      top: at(ys, slot.row),
      bottom: at(ys, slot.endRow),
    };
    shiftMarks(own, box.top + (grid.isMiddled ? (box.bottom - box.top - height) / 2 : rowGap / 2));
    if (slot.cell.fill) marks.shapes.push({ kind: slot.cell.fill, box });
    if (slot.cell.fill === "solid") for (const word of own.words) word.isInverse = true;
    marks.words.push(...own.words);
    marks.shapes.push(...own.shapes);
    ruleCell(grid, slot, box, plan.columns.length, marks);
  }
  return Math.max(0, (ys.at(-1) ?? 0) - top - (grid.isPadded || grid.ruledRows ? 0 : rowGap / 2));
}

/** Adds the node's marks, and gives the height used. `width` must be at least the node's least. */
export function place(node: Node, left: number, top: number, width: number, marks: Marks): number {
  if (node.kind === "grid") return placeGrid(node, left, top, width, marks);
  if (node.kind === "text") return placeText(node, left, top, width, marks);
  const x = left + offsetFor(node.align, width - node.width);
  marks.shapes.push({ kind: node.picture, box: { left: x, top, right: x + node.width, bottom: top + node.height } });
  return node.height;
}
