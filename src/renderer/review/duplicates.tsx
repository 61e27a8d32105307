import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { CopyCheck, Trash2 } from "lucide-react";
import { useEffect } from "react";
import type { StoredDocument } from "../../domain/stored.ts";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { actOnDocuments, byId, documentQuery } from "../api/documents.ts";
import { StatusBadge } from "../documents/status.tsx";
import { formatMoment } from "../i18n/format.ts";
import { showValue } from "../i18n/values.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Badge, Loaded } from "../ui/feedback.tsx";
import { Viewer } from "../viewer/viewer.tsx";
import type { DocumentDialogProps } from "./dialogs.tsx";
import { useReview } from "./session.ts";
import { kindOfValue } from "./slots.ts";

const COMPARED = ["merchant", "number", "date", "time", "total"] as const;

function Twin({
  document,
  other,
  title,
  onTrash,
}: {
  document: StoredDocument;
  other: StoredDocument;
  title: string;
  onTrash: () => void;
}) {
  return (
    <section className="twin" aria-label={title}>
      <div className="row">
        <h3 className="nowrap">{title}</h3>
        <StatusBadge status={document.status} doubts={0} />
        <span className="grow clip muted small">
          {document.fileName} · {formatMoment(document.createdAt)}
        </span>
      </div>
      <Viewer sheets={document.sheets} lines={document.lines} label={t("viewer.pageOf", { name: title })} />
      <div className="row ends">
        <dl className="pairs grow">
          {COMPARED.filter((name) => document.fields[name] || other.fields[name]).flatMap((name) => {
            const value = document.fields[name]?.value ?? "";
            return [
              <dt key={name}>{t(`common.fields.${name}`)}</dt>,
              <dd key={`${name} value`} className="row">
                <span className="clip">{showValue(kindOfValue(name), value) || "–"}</span>
                {value !== (other.fields[name]?.value ?? "") && (
                  <Badge tone="doubt">{t("review.duplicates.differs")}</Badge>
                )}
              </dd>,
            ];
          })}
        </dl>
        <Button icon={Trash2} onClick={onTrash}>
          {t("documents.trash.move")}
        </Button>
      </div>
    </section>
  );
}

function Pair({ document, otherId, onClose }: DocumentDialogProps & { otherId: number }) {
  const { trash } = useReview();
  const keepBoth = () =>
    act(
      () => api.documents[":id"].distinct.$post({ ...byId(document.id), json: { otherId } }),
      t("review.duplicates.kept"),
    );
  return (
    <Dialog
      title={t("review.duplicates.title")}
      size="full"
      footer={
        <Button icon={CopyCheck} onClick={keepBoth}>
          {t("review.duplicates.keepBoth")}
        </Button>
      }
      onClose={onClose}
    >
      <Loaded query={useQuery(documentQuery(otherId))}>
        {(other) => (
          <div className="twins">
            <Twin document={document} other={other} title={t("review.duplicates.this")} onTrash={trash} />
            <Twin
              document={other}
              other={document}
              title={t("review.duplicates.other")}
              onTrash={() => actOnDocuments("trash", [otherId])}
            />
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

/** Shows the document beside each of its suspected copies in turn, until none is left. */
export function DuplicatesDialog({ document, onClose }: DocumentDialogProps) {
  const otherId = document.isTrashed ? undefined : document.duplicates[0]?.id;
  useEffect(() => {
    if (otherId === undefined) onClose();
  }, [otherId, onClose]);
  return otherId && <Pair document={document} otherId={otherId} onClose={onClose} />;
}
