import { t } from "i18next";
import { Camera } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/feedback.tsx";
import { Select } from "../ui/inputs.tsx";
import { addFiles } from "./upload.ts";

/** Asked for as an ideal, so the camera gives the most that it has. */
const BEST = { width: { ideal: 4096 }, height: { ideal: 3072 } };

async function photoOf(video: HTMLVideoElement): Promise<File> {
  const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  const name = `camera ${new Date().toLocaleString("sv").replaceAll(":", ".")}.jpg`;
  return new File([await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 })], name);
}

/** Plays a camera in `view` for as long as the component is mounted. */
export function useCamera() {
  const video = useRef<HTMLVideoElement>(null);
  const [cameras, setCameras] = useState<MediaDeviceInfo[]>([]);
  const [deviceId, setDeviceId] = useState("");
  const [state, setState] = useState<"starting" | "live" | "denied" | "missing">("starting");

  useEffect(() => {
    const wanted = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
    const opening = navigator.mediaDevices.getUserMedia({ video: { ...BEST, ...wanted } });
    opening.then(
      async (stream) => {
        if (video.current) video.current.srcObject = stream;
        setCameras((await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput"));
      },
      ({ name }: DOMException) => setState(name === "NotAllowedError" ? "denied" : "missing"),
    );
    return () => {
      opening.then(
        (stream) => {
          for (const track of stream.getTracks()) track.stop();
        },
        () => undefined,
      );
    };
  }, [deviceId]);

  const hasFailed = state === "denied" || state === "missing";
  const view = (
    <>
      {hasFailed && <Notice tone="bad">{t(`intake.camera.${state}`)}</Notice>}
      <video
        ref={video}
        className="camera"
        hidden={hasFailed}
        autoPlay
        muted
        playsInline
        onPlaying={() => setState("live")}
      />
    </>
  );
  const options = cameras.map((camera) => ({ value: camera.deviceId, label: camera.label }));
  const choice = cameras.length > 1 && (
    <Select aria-label={t("intake.camera.title")} value={deviceId} options={options} onChange={setDeviceId} />
  );
  return { video, isLive: state === "live", view, choice };
}

export function CameraDialog({ onClose }: { onClose: () => void }) {
  const { video, isLive, view, choice } = useCamera();
  const [taken, setTaken] = useState(0);

  async function takePhoto() {
    if (!video.current || !isLive) return;
    setTaken(taken + 1);
    // Not awaited: the next photo need not wait for this one to be stored.
    void addFiles([await photoOf(video.current)], "camera");
  }

  const footer = (
    <>
      {choice}
      <p className="grow muted">{taken > 0 && t("intake.camera.taken", { count: taken })}</p>
      <Button look="primary" type="submit" icon={Camera} keys="Enter" autoFocus aria-disabled={!isLive}>
        {t("intake.camera.take")}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t("intake.camera.title")}
      description={t("intake.camera.text")}
      size="wide"
      footer={footer}
      onSubmit={takePhoto}
      onClose={onClose}
    >
      {view}
    </Dialog>
  );
}
