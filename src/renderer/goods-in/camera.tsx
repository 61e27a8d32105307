import { t } from "i18next";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { reach } from "../api/client.ts";
import { useCamera } from "../intake/camera.tsx";
import { Dialog } from "../ui/dialog.tsx";

const PAUSE_MS = 150;
/** A pack's code is small, so the middle of the picture is sent at full resolution, and not the whole of it shrunk. */
const LARGEST_SIDE = 1280;

async function codesIn(video: HTMLVideoElement): Promise<string[]> {
  const [width, height] = [Math.min(video.videoWidth, LARGEST_SIDE), Math.min(video.videoHeight, LARGEST_SIDE)];
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context || width === 0) return [];
  context.drawImage(video, (width - video.videoWidth) >> 1, (height - video.videoHeight) >> 1);
  const { data } = context.getImageData(0, 0, width, height);
  const green = new Uint8Array(width * height).map((_, pixel) => data[pixel * 4 + 1] ?? 0);
  return (await reach(`/api/goods-in/frames?width=${width}&height=${height}`, { method: "POST", body: green })).json();
}

/** Reads packs held up to the camera, each once. `children` says what the last one did. */
export function PackCamera({
  onScan,
  onClose,
  children,
}: {
  onScan: (text: string) => unknown;
  onClose: () => void;
  children: ReactNode;
}) {
  const { video, isLive, view, choice } = useCamera();
  const scanned = useEffectEvent(onScan);
  useEffect(() => {
    let isOpen = isLive;
    const seen = new Set<string>();
    (async () => {
      while (isOpen && video.current) {
        const codes = await codesIn(video.current).catch(() => []);
        // The retail barcode beside the square code has no lot, and would only raise a complaint.
        for (const code of codes.filter((text) => text.length > 14 && !seen.has(text))) {
          seen.add(code);
          if (isOpen) await scanned(code);
        }
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
    })();
    return () => {
      isOpen = false;
    };
  }, [isLive, video]);

  return (
    <Dialog title={t("goods-in.scan.camera")} description={t("goods-in.scan.cameraText")} onClose={onClose}>
      {view}
      {choice}
      {children}
    </Dialog>
  );
}
