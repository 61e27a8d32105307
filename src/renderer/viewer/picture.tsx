import { useQuery } from "@tanstack/react-query";
import type { ComponentProps, Ref } from "react";
import type { StoredSheet } from "../../domain/stored.ts";
import { pageImageQuery, smallImageQuery } from "../api/pages.ts";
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

/** A part of a page, turned upright. */
export function Picture({ sheet, frame, label, smallWidth, pageRef, children, ...rest }: PictureProps) {
  const image = useQuery(smallWidth ? smallImageQuery(sheet.pageId, smallWidth) : pageImageQuery(sheet.pageId));
  return (
    <svg role="img" aria-label={label} viewBox={`${frame.left} ${frame.top} ${frame.width} ${frame.height}`} {...rest}>
      <g ref={pageRef} transform={`rotate(${frame.angle})`}>
        {image.data && <image href={image.data.src} width={sheet.width} height={sheet.height} />}
        {children}
      </g>
    </svg>
  );
}
