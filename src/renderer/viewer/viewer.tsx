import { t } from "i18next";
import { Hand, Maximize, MoveHorizontal, PenLine, RotateCw, ZoomIn, ZoomOut } from "lucide-react";
import { type CSSProperties, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Box } from "../../domain/document.ts";
import type { StoredSheet } from "../../domain/stored.ts";
import { IconButton } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { useKeys } from "../ui/keys.tsx";
import { frameOfSheet, widthInLines } from "./frame.ts";
import { type Mark, type Picking, SheetView } from "./sheet-view.tsx";
import { useZoom } from "./use-zoom.ts";
import "./viewer.css";

export const VIEWER_KEYS = { zoomIn: "Alt+Equal", zoomOut: "Alt+Minus", fit: "Alt+Digit0", rotate: "Alt+KeyR" };
const ZOOM_STEP = 1.3;

interface ViewerProps {
  sheets: StoredSheet[];
  /** Their print, whose size decides how large they are shown at first. */
  lines?: Box[];
  label?: string;
  marks?: Mark[];
  picking?: Picking;
  onChooseMark?: (key: string) => void;
  onRotate?: (sheet: StoredSheet) => void;
  /** More buttons for the tool bar. */
  tools?: ReactNode;
}

/** A document's pages, one below another, with zoom, pan and the boxes of its values. */
export function Viewer({
  sheets,
  lines = [],
  label = t("viewer.pages"),
  marks = [],
  picking,
  onChooseMark,
  onRotate,
  tools,
}: ViewerProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const { zoom, zoomBy, resetZoom, panHandlers } = useZoom(scroller);
  const [isHand, setHand] = useState(false);
  const [isWholePage, setWholePage] = useState(false);

  function rotate() {
    const view = scroller.current?.getBoundingClientRect();
    const middle = view ? (view.top + view.bottom) / 2 : 0;
    const shown = [...(scroller.current?.querySelectorAll(".sheet") ?? [])];
    const sheet = sheets[shown.findIndex((each) => each.getBoundingClientRect().bottom > middle)] ?? sheets.at(-1);
    if (sheet) onRotate?.(sheet);
  }

  useKeys({
    [VIEWER_KEYS.zoomIn]: () => zoomBy(ZOOM_STEP),
    [VIEWER_KEYS.zoomOut]: () => zoomBy(1 / ZOOM_STEP),
    [VIEWER_KEYS.fit]: resetZoom,
    [VIEWER_KEYS.rotate]: rotate,
  });

  const activePlace = String(marks.find((mark) => mark.isActive)?.quad ?? "");
  useLayoutEffect(() => {
    const mark = activePlace ? scroller.current?.querySelector(".mark[data-active]") : undefined;
    const [place, view] = [mark?.getBoundingClientRect(), scroller.current?.getBoundingClientRect()];
    if (!place || !view) return;
    const isInSight = place.top > view.top + 20 && place.bottom < view.bottom - 60;
    mark?.scrollIntoView({ block: isInSight ? "nearest" : "center", inline: "nearest" });
  }, [activePlace]);

  if (sheets.length === 0) {
    return (
      <div className="viewer">
        <EmptyState icon={PenLine} title={t("viewer.noPages")} text={t("viewer.noPagesText")} />
      </div>
    );
  }
  const frames = sheets.map((sheet) => ({ sheet, frame: frameOfSheet(sheet, isWholePage) }));
  const sizes = frames.map(
    ({ sheet, frame }) =>
      widthInLines(
        frame,
        lines.filter(({ page }) => page === sheet.pageId),
      ) ?? 0,
  );
  const style = {
    "--zoom": zoom,
    "--lines": Math.max(...sizes) || undefined,
    "--shape": Math.max(...frames.map(({ frame }) => frame.width / frame.height)),
  } as CSSProperties;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: this only keeps the focus in the field being filled
    <div className="viewer" onMouseDown={(event) => picking && event.preventDefault()}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <section ref={scroller} className="viewer-scroller" tabIndex={0} aria-label={label}>
        <div className="sheets" style={style} {...panHandlers}>
          {frames.map(({ sheet, frame }) => (
            <SheetView
              key={sheet.id}
              sheet={sheet}
              frame={frame}
              label={sheet.fileName}
              marks={marks}
              picking={isHand ? undefined : picking}
              onChooseMark={onChooseMark}
            />
          ))}
        </div>
      </section>
      <div className="viewer-tools">
        <IconButton
          icon={ZoomIn}
          label={t("viewer.zoomIn")}
          keys={VIEWER_KEYS.zoomIn}
          onClick={() => zoomBy(ZOOM_STEP)}
        />
        <IconButton
          icon={ZoomOut}
          label={t("viewer.zoomOut")}
          keys={VIEWER_KEYS.zoomOut}
          onClick={() => zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton icon={MoveHorizontal} label={t("viewer.fit")} keys={VIEWER_KEYS.fit} onClick={resetZoom} />
        <IconButton icon={Hand} label={t("viewer.pan")} aria-pressed={isHand} onClick={() => setHand(!isHand)} />
        {onRotate && (
          <IconButton icon={RotateCw} label={t("viewer.rotate")} keys={VIEWER_KEYS.rotate} onClick={rotate} />
        )}
        <IconButton
          icon={Maximize}
          label={t("viewer.wholePage")}
          aria-pressed={isWholePage}
          onClick={() => setWholePage(!isWholePage)}
        />
        {tools}
      </div>
    </div>
  );
}
