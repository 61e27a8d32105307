import { t } from "i18next";
import {
  ArchiveRestore,
  ArrowLeft,
  Check,
  ChevronDown,
  ChevronUp,
  Download,
  Ellipsis,
  Files,
  History,
  Paperclip,
  RefreshCw,
  Split,
  Trash2,
  Undo2,
} from "lucide-react";
import { actOnDocuments, readAgain } from "../api/documents.ts";
import { StatusBadge } from "../documents/status.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { handleKeys } from "../ui/keys.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { doubts, focus, focusSlot } from "./focus.ts";
import { REVIEW_KEYS } from "./keys.ts";
import { useReview } from "./session.ts";
import type { TrailSteps } from "./trail.ts";

interface BarProps {
  trail: TrailSteps;
  saveThen: (next?: () => unknown) => void;
}

function download(fileId: number | null) {
  Object.assign(document.createElement("a"), { href: `/api/files/${fileId}/original`, download: "" }).click();
}

function MoreMenu() {
  const { document, openDialog, trash } = useReview();
  const { id, status, sheets, fileId, isTrashed } = document;
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={t("common.more")} />}>
      <MenuItem icon={Split} keys={REVIEW_KEYS.split} onClick={() => openDialog("split")}>
        {t("review.split.title")}
      </MenuItem>
      <MenuItem icon={Paperclip} disabled={document.attachments.length > 0} onClick={() => openDialog("attach")}>
        {t("review.attach.title")}
      </MenuItem>
      <MenuItem icon={Files} disabled={sheets.length === 0} onClick={() => openDialog("pages")}>
        {t("review.pages.title")}
      </MenuItem>
      <MenuItem icon={History} keys={REVIEW_KEYS.history} onClick={() => openDialog("history")}>
        {t("review.history.title")}
      </MenuItem>
      <MenuSeparator />
      <MenuItem
        icon={RefreshCw}
        disabled={sheets.length === 0 || status === "confirmed"}
        onClick={() => readAgain([id])}
      >
        {t("documents.readAgain")}
      </MenuItem>
      <MenuItem icon={Download} disabled={fileId === null} onClick={() => download(fileId)}>
        {t("review.saveOriginal")}
      </MenuItem>
      {status === "confirmed" && (
        <MenuItem icon={Undo2} onClick={() => actOnDocuments("reopen", [id])}>
          {t("documents.reopen")}
        </MenuItem>
      )}
      <MenuSeparator />
      {isTrashed ? (
        <MenuItem icon={ArchiveRestore} onClick={() => actOnDocuments("restore", [id])}>
          {t("documents.trash.restore")}
        </MenuItem>
      ) : (
        <MenuItem icon={Trash2} keys={REVIEW_KEYS.trash} onClick={trash}>
          {t("documents.trash.move")}
        </MenuItem>
      )}
    </Menu>
  );
}

export function ReviewBar({ trail, saveThen }: BarProps) {
  const { document, slots, confirm } = useReview();
  const isDone = document.status === "confirmed" || document.isTrashed;
  const doubtCount = [...slots.values()].filter((slot) => slot.isInDoubt).length;
  return (
    <header className="review-bar row">
      <IconButton
        icon={ArrowLeft}
        label={t("review.keys.back")}
        keys={REVIEW_KEYS.back}
        onClick={() => saveThen(trail.goBack)}
      />
      <h1 className="clip">{document.fields.merchant?.value || t(`common.kinds.${document.kind}`)}</h1>
      <StatusBadge status={document.status} doubts={doubtCount} />
      <span className="grow clip muted small">{document.fileName}</span>
      {trail.position && <span className="muted small digits nowrap">{t("review.position", trail.position)}</span>}
      <IconButton
        icon={ChevronUp}
        label={t("review.keys.previous")}
        keys={REVIEW_KEYS.previous}
        disabled={!trail.goPrevious}
        onClick={() => saveThen(trail.goPrevious)}
      />
      <IconButton
        icon={ChevronDown}
        label={t("review.keys.next")}
        keys={REVIEW_KEYS.next}
        disabled={!trail.goNext}
        onClick={() => saveThen(trail.goNext)}
      />
      <MoreMenu />
      <Button
        look={isDone ? "plain" : "primary"}
        icon={isDone ? undefined : Check}
        keys={REVIEW_KEYS.confirm}
        data-confirm
        onClick={confirm}
        onKeyDown={({ nativeEvent }) =>
          handleKeys(
            {
              // A key held down must not pass a whole pile unseen.
              [REVIEW_KEYS.confirm]: ({ repeat }) => repeat,
              [REVIEW_KEYS.nextDoubt]: () => focus(doubts()[0]) || focusSlot("merchant"),
              [REVIEW_KEYS.nextField]: () => focusSlot("merchant"),
            },
            nativeEvent,
          )
        }
      >
        {t(isDone ? "review.onwards" : "review.confirm")}
      </Button>
    </header>
  );
}
