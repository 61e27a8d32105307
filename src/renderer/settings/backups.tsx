import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { ArchiveRestore, FolderOpen, HardDriveDownload, ShieldCheck } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-hash-location";
import { api, call } from "../api/client.ts";
import { failureText } from "../i18n/failures.ts";
import { formatMoment, formatNumber } from "../i18n/format.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { FailureNotice, Loaded, Notice } from "../ui/feedback.tsx";
import { FolderPicker } from "../ui/folder-picker.tsx";
import { Labelled, Select } from "../ui/inputs.tsx";
import { Card } from "../ui/layout.tsx";
import { toast } from "../ui/toast.tsx";

const KEEP_YEARS = [5, 6, 7, 8, 10, 15, 30];

interface Source {
  snapshotId?: string;
  folderId?: string;
}

function RestoreDialog({ source, onClose }: { source: Source; onClose: () => void }) {
  const restore = useMutation({
    mutationFn: async () => {
      await api.backups.restore.$post({ json: source });
      toast(t("settings.backups.restored"));
      navigate("/inbox");
    },
  });
  return (
    <Dialog
      title={t("settings.backups.restoreTitle")}
      submit={{ label: t("settings.backups.restore"), isBusy: restore.isPending }}
      onSubmit={() => restore.mutate()}
      onClose={onClose}
    >
      <p>{t("settings.backups.restoreText")}</p>
      <FailureNotice error={restore.error} />
    </Dialog>
  );
}

export function Backups() {
  const backups = useQuery({ queryKey: ["backups"], queryFn: () => call(api.backups.$get()), gcTime: 0 });
  const change = useMutation({
    mutationFn: (json: { folderId?: string; keepYears?: number }) => api.backups.$put({ json }),
  });
  const backUp = useMutation({ mutationFn: () => api.backups.$post().then(() => toast(t("settings.backups.done"))) });
  const [picking, setPicking] = useState<"target" | "source">();
  const [source, setSource] = useState<Source>();

  function onPick(folderId: string) {
    if (picking === "target") change.mutate({ folderId });
    else setSource({ folderId });
    setPicking(undefined);
  }

  const now = (
    <Button icon={HardDriveDownload} isBusy={backUp.isPending} onClick={() => backUp.mutate()}>
      {t("settings.backups.now")}
    </Button>
  );
  return (
    <Card title={t("settings.backups.title")} description={t("settings.backups.text")} actions={now}>
      <Loaded query={backups}>
        {({ folder, isOnSameDrive, keepYears, problem, snapshots }) => (
          <>
            <Notice
              tone={isOnSameDrive ? "doubt" : "good"}
              actions={
                <Button isSmall icon={FolderOpen} onClick={() => setPicking("target")}>
                  {t("settings.backups.choose")}
                </Button>
              }
            >
              <b>{folder}</b>
              {isOnSameDrive && <p className="small">{t("settings.backups.sameDrive")}</p>}
            </Notice>
            <FailureNotice error={backUp.error ?? change.error ?? problem} />
            <div className="choices">
              {snapshots.map(({ id, createdAt, documents }) => (
                <div key={id} className="row">
                  <span className="grow">{formatMoment(createdAt)}</span>
                  <span className="muted">{t("documents.count", { count: documents })}</span>
                  <Button isSmall onClick={() => setSource({ snapshotId: id })}>
                    {t("settings.backups.restore")}
                  </Button>
                </div>
              ))}
              {snapshots.length === 0 && <p className="muted">{t("settings.backups.none")}</p>}
            </div>
            <div className="row ends">
              <Labelled label={t("settings.backups.keep")}>
                <Select
                  value={String(keepYears)}
                  options={[...new Set([...KEEP_YEARS, keepYears])].map((years) => ({
                    value: String(years),
                    label: formatNumber(years, { style: "unit", unit: "year", unitDisplay: "long" }),
                  }))}
                  onChange={(years) => change.mutate({ keepYears: Number(years) })}
                />
              </Labelled>
              <span className="grow" />
              <Button icon={ArchiveRestore} onClick={() => setPicking("source")}>
                {t("settings.backups.restoreOther")}
              </Button>
            </div>
          </>
        )}
      </Loaded>
      {picking && <FolderPicker onPick={onPick} onClose={() => setPicking(undefined)} />}
      {source && <RestoreDialog source={source} onClose={() => setSource(undefined)} />}
    </Card>
  );
}

export function Verify() {
  const verify = useMutation({ mutationFn: () => call(api.verify.$post()) });
  const result = verify.data;
  const start = (
    <Button icon={ShieldCheck} isBusy={verify.isPending} onClick={() => verify.mutate()}>
      {t("settings.verify.start")}
    </Button>
  );
  return (
    <Card title={t("settings.verify.title")} description={t("settings.verify.text")} actions={start}>
      <FailureNotice error={verify.error} />
      {result?.problems.length === 0 && (
        <Notice tone="good">
          {t("settings.verify.sound", { files: result.files, entries: result.historyEntries })}
        </Notice>
      )}
      {result?.problems.map((problem) => (
        <Notice key={problem.message} tone="bad">
          {failureText(problem)}
        </Notice>
      ))}
    </Card>
  );
}
