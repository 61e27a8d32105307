import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { CopyCheck, Trash2 } from "lucide-react";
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
import { useKeys } from "../ui/keys.tsx";
import type { Mark } from "../viewer/sheet-view.tsx";
import { Viewer } from "../viewer/viewer.tsx";
import type { DocumentDialogProps } from "./dialogs.tsx";
import { useReview } from "./session.ts";
import { kindOfValue } from "./slots.ts";

const COMPARED = ["merchant", "number", "date", "time", "total"] as const;

const KEYS = { this: "1", other: "2", keepBoth: "3" };
/** Shorter runs of digits are misread too often to tell two tickets apart. */
const TELLING_DIGITS = /\d{4,}/g;

/** Two tickets bought together differ only in a serial number, which no field may hold. */
function unsharedFigures({ lines }: StoredDocument, other: StoredDocument): Mark[] {
  const printed = other.lines.map(({ text }) => text.replace(/\D/g, "")).join("");
  return lines
    .filter(({ text }) => text.match(TELLING_DIGITS)?.some((digits) => !printed.includes(digits)))
    .map(({ page, quad }) => ({ page, quad, key: "differs", state: "doubtful", isActive: false }));
}

interface TwinProps {
  side: "this" | "other";
  document: StoredDocument;
  other: StoredDocument;
  onTrash: () => void;
}

function Twin({ side, document, other, onTrash }: TwinProps) {
  const title = t(`review.duplicates.${side}`);
  return (
    <section className="twin" aria-label={title}>
      <div className="row">
        <h3 className="nowrap">{title}</h3>
        <StatusBadge status={document.status} doubts={0} />
        <span className="grow clip muted small">
          {document.fileName} · {formatMoment(document.createdAt)}
        </span>
      </div>
      <Viewer
        sheets={document.sheets}
        lines={document.lines}
        marks={unsharedFigures(document, other)}
        label={t("viewer.pageOf", { name: title })}
      />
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
        <Button icon={Trash2} keys={KEYS[side]} onClick={onTrash}>
          {t("documents.trash.move")}
        </Button>
      </div>
    </section>
  );
}

function Pair({ document, otherId, onClose }: DocumentDialogProps & { otherId: number }) {
  const { trash } = useReview();
  const query = useQuery(documentQuery(otherId));
  const trashOther = () => actOnDocuments("trash", [otherId]);
  const keepBoth = () =>
    act(
      () => api.documents[":id"].distinct.$post({ ...byId(document.id), json: { otherId } }),
      t("review.duplicates.kept"),
    );
  const once =
    (decide: () => unknown) =>
    ({ repeat }: KeyboardEvent) =>
      repeat || !query.data || decide();
  useKeys(
    { [KEYS.this]: once(trash), [KEYS.other]: once(trashOther), [KEYS.keepBoth]: once(keepBoth) },
    { isInDialog: true },
  );
  const footer = query.data && (
    <Button icon={CopyCheck} keys={KEYS.keepBoth} onClick={keepBoth}>
      {t("review.duplicates.keepBoth")}
    </Button>
  );
  return (
    <Dialog
      title={t("review.duplicates.title")}
      description={t("review.duplicates.text")}
      size="full"
      footer={footer}
      onClose={onClose}
    >
      <Loaded query={query}>
        {(other) => (
          <div className="twins">
            <Twin side="this" document={document} other={other} onTrash={trash} />
            <Twin side="other" document={other} other={document} onTrash={trashOther} />
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

/** Shows the document beside each of its suspected copies in turn. */
export function DuplicatesDialog({ document, onClose }: DocumentDialogProps) {
  const otherId = document.duplicates[0]?.id;
  return otherId && <Pair document={document} otherId={otherId} onClose={onClose} />;
}
