import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { ArrowRight } from "lucide-react";
import { FIELD_NAMES } from "../../domain/document.ts";
import type { CellName, HistoryDetail, HistoryEntry } from "../../domain/stored.ts";
import { api, call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { formatMoment } from "../i18n/format.ts";
import { showValue } from "../i18n/values.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/feedback.tsx";
import type { DocumentDialogProps } from "./dialogs.tsx";
import { cellLabel, kindOfValue } from "./slots.ts";

const NAMED_VALUES: Record<string, string> = { kind: "kinds", status: "statuses", paidFrom: "paidFromKinds" };

function subjectLabel(subject: string): string {
  const [table, number, name] = subject.split(".");
  if (table === "own") return subject.slice("own.".length);
  if (table === "items" || table === "taxes")
    return t(`review.cellOf.${table}`, { name: cellLabel(name as CellName), number });
  const field = FIELD_NAMES.find((each) => each === subject);
  return field
    ? t(`common.fields.${field}`)
    : t([`review.history.subjects.${subject}`, `common.${subject}`], { defaultValue: subject });
}

function Change({ detail: { subject, before, after } }: { detail: HistoryDetail }) {
  const show = (value: string) => {
    const names = NAMED_VALUES[subject];
    if (subject === "doNotBook") return "✓";
    return names
      ? t(`common.${names}.${value}`, { defaultValue: value })
      : showValue(kindOfValue(subject.replace(/.*\./, "")), value);
  };
  return (
    <>
      <dt>{subjectLabel(subject)}</dt>
      <dd>
        {before !== null && <del>{show(before)}</del>}
        {before !== null && after !== null && <ArrowRight />}
        {after !== null && show(after)}
      </dd>
    </>
  );
}

export function HistoryDialog({ document, onClose }: DocumentDialogProps) {
  const history = useQuery({
    queryKey: ["history", document.id],
    queryFn: (): Promise<HistoryEntry[]> => call(api.documents[":id"].history.$get(byId(document.id))),
    gcTime: 0,
  });
  return (
    <Dialog title={t("review.history.title")} size="wide" onClose={onClose}>
      <Loaded query={history}>
        {(entries) => (
          <ol className="history">
            {entries
              .toSorted((a, b) => b.id - a.id)
              .map(({ id, at, actor, action, details }) => (
                <li key={id}>
                  <p className="row">
                    <b className="grow">{t(`review.history.actions.${action}`, { defaultValue: action })}</b>
                    <span className="muted small">
                      {actor} · {formatMoment(at)}
                    </span>
                  </p>
                  <dl className="pairs small">
                    {details.map((detail) => (
                      <Change key={detail.subject} detail={detail} />
                    ))}
                  </dl>
                </li>
              ))}
          </ol>
        )}
      </Loaded>
    </Dialog>
  );
}
