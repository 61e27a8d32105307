import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { CheckCheck, ShieldCheck, TriangleAlert } from "lucide-react";
import type { Status } from "../../domain/document.ts";
import type { DocumentSummary } from "../../domain/stored.ts";
import { smallImageQuery } from "../api/pages.ts";
import { formatDate, formatMoney } from "../i18n/format.ts";
import { Badge } from "../ui/feedback.tsx";
import "./documents.css";

const THUMBNAIL_WIDTH = 160;
const STATUS_ICONS = { review: TriangleAlert, ready: ShieldCheck, confirmed: CheckCheck };

export function titleOf({ merchant, fileName, kind }: DocumentSummary): string {
  return merchant ?? fileName ?? t(`common.kinds.${kind}`);
}

export function StatusBadge({ status, doubts }: { status: Status; doubts: number }) {
  if (status === "confirmed") return <Badge icon={CheckCheck}>{t("common.statuses.confirmed")}</Badge>;
  if (status === "ready")
    return (
      <Badge tone="good" icon={ShieldCheck}>
        {t("common.statuses.ready")}
      </Badge>
    );
  return (
    <Badge tone="doubt" icon={TriangleAlert}>
      {doubts > 0 ? t("documents.doubts", { count: doubts }) : t("common.statuses.review")}
    </Badge>
  );
}

export function Thumbnail({ pageId }: { pageId: number | null }) {
  const image = useQuery({ ...smallImageQuery(pageId ?? 0, THUMBNAIL_WIDTH), enabled: pageId !== null }).data;
  return <span className="thumbnail">{image && <img src={image.src} alt="" />}</span>;
}

/** A document in two lines, for a short list of them. */
export function DocumentLine({ document }: { document: DocumentSummary }) {
  const { firstPageId, date, total, currency, kind, status } = document;
  const Icon = STATUS_ICONS[status];
  return (
    <>
      <Thumbnail pageId={firstPageId} />
      <span className="grow">
        <b className="clip block">{titleOf(document)}</b>
        <small className="muted clip block">{date ? formatDate(date) : t(`common.kinds.${kind}`)}</small>
      </span>
      {total && <span className="amount">{formatMoney(total, currency)}</span>}
      <span
        className="status-icon row"
        data-status={status}
        role="img"
        title={t(`common.statuses.${status}`)}
        aria-label={t(`common.statuses.${status}`)}
      >
        <Icon />
      </span>
    </>
  );
}
