import { type PointerEvent, type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { clamp } from "../../domain/statistics.ts";

const [LEAST_ZOOM, MOST_ZOOM] = [0.25, 8];

/** Zooming and panning for an element that scrolls. The point under the pointer stays where it is. */
export function useZoom(scroller: RefObject<HTMLElement | null>) {
  const [zoom, setZoom] = useState(1);
  const isPanning = useRef(false);

  function zoomBy(factor: number, at?: { clientX: number; clientY: number }) {
    const element = scroller.current;
    const content = element?.firstElementChild;
    if (!element || !content) return;
    const view = element.getBoundingClientRect();
    const [x, y] = [at?.clientX ?? view.left + view.width / 2, at?.clientY ?? view.top + view.height / 2];
    const before = content.getBoundingClientRect();
    flushSync(() => setZoom((current) => clamp(current * factor, LEAST_ZOOM, MOST_ZOOM)));
    const after = content.getBoundingClientRect();
    element.scrollBy({
      left: after.left + ((x - before.left) / before.width) * after.width - x,
      top: after.top + ((y - before.top) / before.height) * after.height - y,
    });
  }

  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(Math.exp(-clamp(event.deltaY, -25, 25) / 100), event);
  });
  // React's own wheel listener is passive, and could not keep the browser from zooming the whole window.
  useEffect(() => {
    const element = scroller.current;
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  }, [scroller]);

  const panHandlers = {
    onPointerDown: () => {
      isPanning.current = true;
    },
    onPointerMove: (event: PointerEvent) => {
      if (event.buttons === 0) isPanning.current = false;
      if (isPanning.current) scroller.current?.scrollBy(-event.movementX, -event.movementY);
    },
  };
  return { zoom, zoomBy, resetZoom: () => setZoom(1), panHandlers };
}
