import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Download, Undo2 } from "lucide-react";
import { useState } from "react";
import type { ExportRun } from "../../domain/exports.ts";
import { act } from "../api/act.ts";
import { api, call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { formatDate, formatMoment, formatNumber } from "../i18n/format.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/feedback.tsx";
import { Card } from "../ui/layout.tsx";
import { toastFailure } from "../ui/toast.tsx";
import { saveDownload } from "./download.tsx";
import { useFirstRows } from "./first-rows.tsx";

const FIRST_RUNS = 8;

export function saveRun({ id, stem, files }: ExportRun): Promise<void> {
  return saveDownload(`/api/exports/runs/${id}/file`, stem + (files.length === 1 ? files[0]?.suffix : ".zip"));
}

/** What was written, and what to do with each file. */
export function RunDialog({ run, leftOut, onClose }: { run: ExportRun; leftOut: number; onClose: () => void }) {
  const footer = (
    <Button look="primary" onClick={onClose}>
      {t("exports.done")}
    </Button>
  );
  const description = run.files.length > 1 ? t("exports.inZip", { count: run.files.length }) : undefined;
  return (
    <Dialog
      title={t("exports.finished", { count: run.documentCount })}
      description={description}
      footer={footer}
      onClose={onClose}
    >
      {leftOut > 0 && <Notice tone="doubt">{t("exports.leftOut", { count: leftOut })}</Notice>}
      <ul className="choices">
        {run.files.map(({ suffix, role, label, documentCount }) => (
          <li key={suffix} className="row">
            <div className="grow">
              <b>{run.stem + suffix}</b>
              <small className="muted">{t(`exports.roles.${role}`, { label })}</small>
            </div>
            <span className="muted nowrap">{t("exports.documents", { count: documentCount })}</span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function periodText({ from, to }: ExportRun): string {
  return from || to ? `${formatDate(from ?? "")} – ${formatDate(to ?? "")}` : t("exports.periods.all");
}

export function RunsCard() {
  const { data = [] } = useQuery({ queryKey: ["exports", "runs"], queryFn: () => call(api.exports.runs.$get()) });
  const [runs, more] = useFirstRows(data, FIRST_RUNS);
  const [leaving, setLeaving] = useState<number>();
  if (data.length === 0) return null;
  const withdraw = (id: number) =>
    act(() => api.exports.runs[":id"].$delete(byId(id))).then(() => setLeaving(undefined));
  return (
    <Card title={t("exports.runs.title")}>
      <table className="table">
        <thead>
          <tr>
            <th>{t("common.fields.date")}</th>
            <th>{t("exports.format")}</th>
            <th>{t("exports.period")}</th>
            <th className="amount">{t("exports.runs.documents")}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <tr key={run.id}>
              <td>{formatMoment(run.createdAt)}</td>
              <td>{t(`exports.formats.${run.format}`)}</td>
              <td>{periodText(run)}</td>
              <td className="amount">{formatNumber(run.documentCount)}</td>
              <td className="amount">
                <IconButton
                  isSmall
                  icon={Download}
                  label={t("exports.runs.again")}
                  onClick={() => saveRun(run).catch(toastFailure)}
                />
                <IconButton
                  isSmall
                  icon={Undo2}
                  label={t("exports.runs.withdraw")}
                  onClick={() => setLeaving(run.id)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      {leaving !== undefined && (
        <Dialog
          title={t("exports.runs.withdraw")}
          submit={{ label: t("exports.runs.withdraw"), look: "danger" }}
          onSubmit={() => withdraw(leaving)}
          onClose={() => setLeaving(undefined)}
        >
          <p>{t("exports.runs.withdrawText")}</p>
        </Dialog>
      )}
    </Card>
  );
}
