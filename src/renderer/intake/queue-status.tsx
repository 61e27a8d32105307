import { t } from "i18next";
import { Pause, Play } from "lucide-react";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { useOpenLibrary } from "../api/status.ts";
import { formatDuration } from "../i18n/format.ts";
import { IconButton } from "../ui/button.tsx";
import { Progress } from "../ui/feedback.tsx";
import { useUploads } from "./upload.ts";

export function QueueStatus() {
  const queue = useOpenLibrary((open) => open.queue);
  const uploading = useUploads(({ waiting }) => waiting);
  if (!queue || queue.remaining + uploading === 0) return null;
  const { done, isPaused, secondsLeft } = queue;
  const total = done + queue.remaining + uploading;
  const timeLeft =
    secondsLeft === null ? t("intake.reading") : t("intake.timeLeft", { time: formatDuration(secondsLeft) });
  return (
    <div className="queue-status">
      <div className="row">
        <div className="when-wide grow small digits">
          <b>{t("intake.progress", { done, total })}</b>
          <p className="muted">{isPaused ? t("intake.paused") : timeLeft}</p>
        </div>
        <IconButton
          isSmall
          icon={isPaused ? Play : Pause}
          label={t(isPaused ? "intake.resume" : "intake.pause")}
          onClick={() => act(() => api.queue.$put({ json: { isPaused: !isPaused } }))}
        />
      </div>
      <Progress label={t("intake.reading")} value={done} max={total} />
    </div>
  );
}
