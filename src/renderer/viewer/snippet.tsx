import { t } from "i18next";
import type { Box } from "../../domain/document.ts";
import type { StoredSheet } from "../../domain/stored.ts";
import { frameAround, heightOf, levellingAngle } from "./frame.ts";
import { Picture } from "./picture.tsx";
import "./viewer.css";

/** The print that a value was read from, enlarged. */
export function Snippet({ sheets, boxes, smallWidth }: { sheets: StoredSheet[]; boxes: Box[]; smallWidth?: number }) {
  const [first] = boxes;
  const sheet = sheets.find(({ pageId }) => pageId === first?.page);
  if (!first || !sheet) return null;
  const quads = boxes.filter((box) => box.page === first.page).map((box) => box.quad);
  const frame = frameAround(quads, levellingAngle(first.quad), heightOf(first.quad) * 0.22);
  return (
    <Picture
      className="snippet"
      style={{ aspectRatio: frame.width / frame.height }}
      preserveAspectRatio="xMinYMid"
      sheet={sheet}
      frame={frame}
      smallWidth={smallWidth}
      label={t("viewer.snippet")}
    />
  );
}
