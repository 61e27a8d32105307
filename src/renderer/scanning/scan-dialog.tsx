import { useMutation, useQuery } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import { t } from "i18next";
import { ScanLine, Square } from "lucide-react";
import { useState } from "react";
import { api, call } from "../api/client.ts";
import { failureText } from "../i18n/failures.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { FailureNotice, Notice } from "../ui/feedback.tsx";
import { Labelled, Select } from "../ui/inputs.tsx";
import { ScannerChoice } from "./scanner-choice.tsx";

type Request = Required<InferRequestType<typeof api.scanning.start.$post>["json"]>;

const RESOLUTIONS = [200, 300, 400, 600];
const LOOK_EVERY_MS = 400;

/** A scan goes on if this is closed. */
export function ScanDialog({ onClose }: { onClose: () => void }) {
  const { data, error } = useQuery({
    queryKey: ["scanning"],
    queryFn: () => call(api.scanning.$get()),
    refetchInterval: ({ state }) => (state.data?.progress?.isRunning ? LOOK_EVERY_MS : false),
    gcTime: 0,
  });
  const [changes, setChanges] = useState<Partial<Request>>({});
  const change = (more: Partial<Request>) => setChanges({ ...changes, ...more });
  const { scanners = [], settings, progress } = data ?? {};
  const { scannerId, source: wanted, dpi = 300, colour = "grey" } = { ...settings, ...changes };
  const scanner = scanners.find(({ id }) => id === scannerId) ?? scanners[0];
  const source = scanner?.sources.find((each) => each === wanted) ?? scanner?.sources[0];
  const start = useMutation({ mutationFn: (json: Request) => api.scanning.start.$post({ json }) });
  const stop = useMutation({ mutationFn: () => api.scanning.stop.$post() });

  const footer = (
    <>
      <Button onClick={onClose}>{t("common.close")}</Button>
      {progress?.isRunning ? (
        <Button icon={Square} isBusy={stop.isPending} onClick={() => stop.mutate()}>
          {t("scanning.scan.stop")}
        </Button>
      ) : (
        <Button look="primary" type="submit" icon={ScanLine} disabled={!scanner}>
          {t("scanning.scan.start")}
        </Button>
      )}
    </>
  );
  const onSubmit = () =>
    scanner && source && !progress?.isRunning && start.mutate({ scannerId: scanner.id, source, dpi, colour });
  return (
    <Dialog title={t("scanning.scan.title")} footer={footer} onSubmit={onSubmit} onClose={onClose}>
      {data && (
        <ScannerChoice scanners={scanners} chosenId={scanner?.id} onChoose={(scannerId) => change({ scannerId })} />
      )}
      {scanner && source && (
        <div className="row wrap">
          <Labelled label={t("scanning.scan.source")}>
            <Select
              value={source}
              options={scanner.sources.map((value) => ({ value, label: t(`scanning.scan.sources.${value}`) }))}
              onChange={(source) => change({ source })}
            />
          </Labelled>
          <Labelled label={t("scanning.scan.colour")}>
            <Select
              value={colour}
              options={(["grey", "colour"] as const).map((value) => ({
                value,
                label: t(`scanning.scan.colours.${value}`),
              }))}
              onChange={(colour) => change({ colour })}
            />
          </Labelled>
          <Labelled label={t("scanning.scan.resolution")}>
            <Select
              value={String(dpi)}
              options={RESOLUTIONS.map((each) => ({ value: String(each), label: `${each} dpi` }))}
              onChange={(each) => change({ dpi: Number(each) })}
            />
          </Labelled>
        </div>
      )}
      <FailureNotice error={error ?? start.error} />
      <div role="status">
        {progress?.isRunning && (
          <Notice tone="info" icon={ScanLine}>
            {t("scanning.scan.running", { count: progress.pages })}
          </Notice>
        )}
        {progress && !progress.isRunning && (progress.problem || (start.isSuccess && progress.pages > 0)) && (
          <Notice tone={progress.problem ? "doubt" : "good"}>
            {progress.problem && `${failureText(progress.problem)} `}
            {progress.stored > 0 && t("scanning.scan.added", { count: progress.stored })}
          </Notice>
        )}
      </div>
    </Dialog>
  );
}
