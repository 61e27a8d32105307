import { t } from "i18next";
import { Copy, Paperclip, RefreshCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { BOOKED_FIELDS, isBookedKind } from "../../domain/document.ts";
import { actOnDocuments, changeBooking } from "../api/documents.ts";
import { titleOf } from "../documents/status.tsx";
import { Standing } from "../exports/standing.tsx";
import { GoodsInNotice } from "../goods-in/notice.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/feedback.tsx";
import { useReview } from "./session.ts";
import { openDocument } from "./trail.ts";

const action = (label: string, run: () => unknown) => (
  <Button isSmall onClick={run}>
    {label}
  </Button>
);

/** What is to be known of a document before its values. */
export function ReviewNotices() {
  const { document, slots, openDialog } = useReview();
  const { id, supportsId } = document;
  const detach = action(t("review.attach.detach"), () => changeBooking(id, { supportsId: null }));
  // Decided once, so that the form does not jump while it is being typed into.
  const [isUnexplained] = useState(() =>
    BOOKED_FIELDS.map((name) => slots.get(name)).every((slot) => !slot?.isInDoubt && slot?.field?.state !== "typed"),
  );
  return (
    <>
      {isUnexplained && document.status === "review" && isBookedKind(document.kind) && (
        <Notice tone="doubt">{t("review.unproven")}</Notice>
      )}
      {document.isTrashed && (
        <Notice icon={Trash2} actions={action(t("documents.trash.restore"), () => actOnDocuments("restore", [id]))}>
          {t("review.inTrash")}
        </Notice>
      )}
      {document.isQueued && (
        <Notice tone="info" icon={RefreshCw}>
          {t("review.queued")}
        </Notice>
      )}
      {!document.isTrashed && document.duplicates.length > 0 && (
        <Notice
          tone="doubt"
          icon={Copy}
          actions={action(t("review.duplicates.compare"), () => openDialog("duplicates"))}
        >
          {t("review.duplicates.notice")}
        </Notice>
      )}
      <Standing id={id} />
      <GoodsInNotice document={document} />
      {supportsId !== null && (
        <Notice
          icon={Paperclip}
          actions={
            <>
              {action(t("common.open"), () => openDocument(supportsId))}
              {detach}
            </>
          }
        >
          {t("review.attach.isAttached")}
        </Notice>
      )}
      {document.attachments.map((attachment) => (
        <Notice
          key={attachment.id}
          icon={Paperclip}
          actions={action(t("common.open"), () => openDocument(attachment.id))}
        >
          {t("review.attach.attached", { name: titleOf(attachment) })}
        </Notice>
      ))}
    </>
  );
}
