import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Download, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { EXPORT_FORMATS, type ExportRequest, type ExportRun, type TableLayout } from "../../domain/exports.ts";
import { api, call } from "../api/client.ts";
import { libraryStore } from "../api/status.ts";
import { Button } from "../ui/button.tsx";
import { FailureNotice, Loaded } from "../ui/feedback.tsx";
import { Checkbox, Labelled, Select } from "../ui/inputs.tsx";
import { Card, Screen } from "../ui/layout.tsx";
import { toastFailure } from "../ui/toast.tsx";
import { ForeignCard } from "./foreign.tsx";
import { LayoutForm } from "./layout-form.tsx";
import { PeriodPicker } from "./period.tsx";
import { countWanted, Preview } from "./preview.tsx";
import { RunDialog, RunsCard, saveRun } from "./runs.tsx";
import { SettingsDialog } from "./settings-dialog.tsx";
import { TARGET_OF, useSetup } from "./setup.ts";

/** Kept while the user goes off to settle a document that the preview named. */
const useRequest = libraryStore<Omit<ExportRequest, "layout"> & { layout?: TableLayout }>({ format: "xlsx" });
const choose = useRequest.setState;

const OPTIONS = ["onlyNew", "includeDoubtful", "includeDuplicates"] as const;

export function ExportsScreen() {
  const request = useRequest();
  const { format, from, to, layout } = request;
  const setup = useSetup().data;
  const [isSettingUp, setSettingUp] = useState(false);
  const [finished, setFinished] = useState<ExportRun>();
  const preview = useQuery({
    queryKey: ["exports", "preview", request],
    queryFn: () => call(api.exports.preview.$post({ json: request })),
    placeholderData: keepPreviousData,
  });
  const exporting = useMutation({
    async mutationFn() {
      const run = await call(api.exports.runs.$post({ json: request }));
      await saveRun(run).catch(async (error) => {
        await api.exports.runs[":id"].$delete({ param: { id: String(run.id) } });
        throw error;
      });
      setFinished(run);
    },
    onError: toastFailure,
  });
  const count = preview.data?.count ?? 0;

  return (
    <Screen
      title={t("exports.title")}
      actions={
        <Button icon={SlidersHorizontal} onClick={() => setSettingUp(true)}>
          {t("exports.settings.title")}
        </Button>
      }
    >
      <div className="export-grid">
        <Card title={t("exports.what")}>
          <Labelled label={t("exports.format")} hint={t(`exports.formatHints.${format}`, { ...setup?.settings.datev })}>
            <Select
              value={format}
              options={EXPORT_FORMATS.map((value) => ({ value, label: t(`exports.formats.${value}`) }))}
              onChange={(format) => choose({ format })}
            />
          </Labelled>
          <div className="labelled">
            <span>{t("exports.period")}</span>
            <PeriodPicker value={{ from, to }} onChange={(period) => choose({ from: period.from, to: period.to })} />
          </div>
          <div className="export-options">
            {OPTIONS.map((name) => (
              <Checkbox
                key={name}
                label={t(`exports.${name}`)}
                checked={Boolean(request[name])}
                onChange={(isOn) => choose({ [name]: isOn })}
              />
            ))}
          </div>
          {setup && !TARGET_OF[format] && format !== "json" && (
            <LayoutForm
              layout={layout ?? setup.layout}
              setup={setup}
              isCsv={format === "csv"}
              onChange={(layout) => choose({ layout })}
            />
          )}
          <Button
            look="primary"
            icon={Download}
            isBusy={exporting.isPending}
            disabled={count === 0 || preview.isPlaceholderData}
            onClick={() => exporting.mutate()}
          >
            {t("exports.run", { count })}
          </Button>
        </Card>
        <div className="stack">
          <Card title={t("exports.preview")} description={t("exports.previewText")}>
            {preview.isError ? (
              <FailureNotice error={preview.error} />
            ) : (
              <Loaded query={preview}>{(data) => <Preview preview={data} showsBooked={format in TARGET_OF} />}</Loaded>
            )}
          </Card>
          <ForeignCard period={{ from, to }} />
          <RunsCard />
        </div>
      </div>
      {isSettingUp && setup && (
        <SettingsDialog setup={setup} target={TARGET_OF[format]} onClose={() => setSettingUp(false)} />
      )}
      {finished && (
        <RunDialog
          run={finished}
          leftOut={preview.data ? countWanted(preview.data) : 0}
          onClose={() => setFinished(undefined)}
        />
      )}
    </Screen>
  );
}
