import { t } from "i18next";
import { Ban, Copy, Paperclip } from "lucide-react";
import type { DocumentSummary } from "../../domain/stored.ts";
import { formatDate, formatMoney } from "../i18n/format.ts";
import { StatusBadge, Thumbnail, titleOf } from "./status.tsx";

export function DocumentCells({ document, category }: { document: DocumentSummary; category: string | undefined }) {
  const { kind, number, pageCount, note, date, total, currency } = document;
  const details = [
    t(`common.kinds.${kind}`),
    number,
    pageCount > 1 && t("documents.pages", { count: pageCount }),
    note,
  ];
  const flags = [
    { isSet: document.isSuspectedDuplicate, Icon: Copy, label: t("documents.duplicate") },
    { isSet: document.supportsId !== null, Icon: Paperclip, label: t("documents.attachment") },
    { isSet: document.doNotBook, Icon: Ban, label: t("common.doNotBook") },
  ].filter(({ isSet }) => isSet);
  return (
    <>
      <td className="row">
        <Thumbnail pageId={document.firstPageId} />
        <span className="grow">
          <b className="clip block">{titleOf(document)}</b>
          <small className="muted clip block">{details.filter(Boolean).join(" · ")}</small>
        </span>
        {flags.map(({ Icon, label }) => (
          <span key={label} className="flag row" role="img" title={label} aria-label={label}>
            <Icon />
          </span>
        ))}
      </td>
      <td className="digits nowrap">{date ? formatDate(date) : "–"}</td>
      <td className="category clip muted">{category}</td>
      <td className="amount">{total ? formatMoney(total, currency) : "–"}</td>
      <td className="row">
        <StatusBadge status={document.status} doubts={document.doubts} />
      </td>
    </>
  );
}
