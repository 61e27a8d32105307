import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { type PointerEvent, useRef, useState } from "react";
import type { Box, FieldState } from "../../domain/document.ts";
import { distance, type Point, type Quad } from "../../domain/geometry.ts";
import type { StoredSheet, Word } from "../../domain/stored.ts";
import { pageImageQuery } from "../api/pages.ts";
import { FailureNotice } from "../ui/feedback.tsx";
import { contains, draggedQuad, type Frame, padded, wordsIn } from "./frame.ts";
import { Picture } from "./picture.tsx";

export interface Mark extends Box {
  key: string;
  state: FieldState;
  isActive: boolean;
}

export interface Picking {
  words: Word[];
  /** `isAdding` when Shift was held. */
  onPick: (words: Word[], isAdding: boolean) => void;
}

interface SheetViewProps {
  sheet: StoredSheet;
  frame: Frame;
  label: string;
  marks: Mark[];
  /** Given while a click or a drag on the page fills a field. */
  picking?: Picking;
  onChooseMark?: (key: string) => void;
}

/** In screen pixels: a shorter drag is a click. */
const DRAG_START = 5;

export function SheetView({ sheet, frame, label, marks, picking, onChooseMark }: SheetViewProps) {
  const page = useRef<SVGGElement>(null);
  const press = useRef<{ onPage: Point; onScreen: Point }>(undefined);
  const [dragged, setDragged] = useState<Quad>();
  const [hovered, setHovered] = useState<Word>();
  const { data: image, error } = useQuery({ ...pageImageQuery(sheet.pageId), enabled: false });
  const words = picking?.words.filter((word) => word.page === sheet.pageId) ?? [];
  const ownMarks = marks.filter((mark) => mark.page === sheet.pageId && (image || mark.isActive));

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(page.current?.getScreenCTM()?.inverse());
    return [x, y];
  }

  const hasMoved = (event: PointerEvent) =>
    press.current && distance(press.current.onScreen, [event.clientX, event.clientY]) > DRAG_START;

  function onPointerDown(event: PointerEvent) {
    if (event.button !== 0) return;
    press.current = { onPage: pointOf(event), onScreen: [event.clientX, event.clientY] };
    if (!picking) return;
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: PointerEvent) {
    if (!picking) return;
    const point = pointOf(event);
    if (press.current && (dragged || hasMoved(event))) setDragged(draggedQuad(frame, press.current.onPage, point));
    else setHovered(words.find((word) => contains(word.quad, point)));
  }

  function onPointerUp(event: PointerEvent) {
    const point = pointOf(event);
    if (press.current && picking) {
      const picked = dragged ? wordsIn(dragged, words) : words.filter((word) => contains(word.quad, point)).slice(0, 1);
      if (picked.length > 0) picking.onPick(picked, event.shiftKey);
    } else if (press.current && !hasMoved(event)) {
      const mark = ownMarks.find(({ quad }) => contains(quad, point));
      if (mark) onChooseMark?.(mark.key);
    }
    endPress();
  }

  function endPress() {
    press.current = undefined;
    setDragged(undefined);
    setHovered(undefined);
  }

  if (error) return <FailureNotice error={error} />;
  const offered = dragged ? wordsIn(dragged, words) : hovered ? [hovered] : [];
  return (
    <Picture
      className="sheet"
      data-picking={picking ? "" : undefined}
      style={{ aspectRatio: frame.width / frame.height }}
      sheet={sheet}
      frame={frame}
      label={t("viewer.pageOf", { name: label })}
      pageRef={page}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={endPress}
      onPointerLeave={endPress}
    >
      {ownMarks.map((mark) => (
        <polygon
          key={`${mark.key} ${mark.quad}`}
          className="mark"
          points={padded(mark.quad).join(" ")}
          data-state={mark.state}
          data-active={mark.isActive || undefined}
        />
      ))}
      {offered.map(({ quad }) => (
        <polygon key={String(quad)} className="offered" points={quad.join(" ")} />
      ))}
      {dragged && <polygon className="dragged" points={dragged.join(" ")} />}
    </Picture>
  );
}
