import { useQuery } from "@tanstack/react-query";
import type { ComponentProps, Ref } from "react";
import type { StoredSheet } from "../../domain/stored.ts";
import { pageImageQuery, smallImageQuery } from "../api/pages.ts";
import { useInSight } from "../ui/use-in-sight.ts";
import type { Frame } from "./frame.ts";

interface PictureProps extends ComponentProps<"svg"> {
  sheet: StoredSheet;
  frame: Frame;
  label: string;
  /** For a picture that is one of many: the page is loaded at this width, and waits its turn. */
  smallWidth?: number;
  /** The group whose coordinates are pixels of the page, which the children use too. */
  pageRef?: Ref<SVGGElement>;
}

/** A part of a page, turned upright. Of a hundred pages, only those scrolled to are loaded. */
export function Picture({ sheet, frame, label, smallWidth, pageRef, children, ...rest }: PictureProps) {
  const { isInSight, ref } = useInSight();
  const query = smallWidth ? smallImageQuery(sheet.pageId, smallWidth) : pageImageQuery(sheet.pageId);
  const image = useQuery({ ...query, enabled: isInSight }).data;
  return (
    <svg
      ref={ref}
      role="img"
      aria-label={label}
      viewBox={`${frame.left} ${frame.top} ${frame.width} ${frame.height}`}
      {...rest}
    >
      <g ref={pageRef} transform={`rotate(${frame.angle})`}>
        {image && <image href={image.src} width={sheet.width} height={sheet.height} />}
        {children}
      </g>
    </svg>
  );
}
