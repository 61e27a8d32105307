import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { FileUp, Landmark } from "lucide-react";
import { type DragEvent, useEffect, useRef, useState } from "react";
import type { BankReport } from "../../domain/bank.ts";
import type { Period } from "../../domain/exports.ts";
import { act } from "../api/act.ts";
import { api, call } from "../api/client.ts";
import { libraryStore, useOpenLibrary } from "../api/status.ts";
import { TableDownload } from "../exports/download.tsx";
import { PeriodPicker } from "../exports/period.tsx";
import { formatNumber } from "../i18n/format.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState, Loaded } from "../ui/feedback.tsx";
import { Segmented } from "../ui/inputs.tsx";
import { Screen } from "../ui/layout.tsx";
import { ImportDialog } from "./import-dialog.tsx";
import { Lines } from "./lines.tsx";
import { Debts, Receipts, Statements } from "./lists.tsx";
import { isOpen, type Overview } from "./overview.ts";
import "./banking.css";

const TABS = ["open", "matched", "exempt", "receipts", "debts", "statements"] as const;
type Tab = (typeof TABS)[number];
const REPORTS: Partial<Record<Tab, BankReport>> = { open: "lines", receipts: "receipts", debts: "employees" };

/** Kept while the user goes off to look at a document. */
const useView = libraryStore<{ tab: Tab; period: Period }>({ tab: "open", period: {} });

function Tabs({ overview, importButton }: { overview: Overview; importButton: React.ReactNode }) {
  const { tab, period } = useView();
  const { lines, receipts, debts, statements } = overview;
  if (statements.length === 0 && debts.length === 0) {
    return (
      <EmptyState icon={Landmark} title={t("banking.empty.title")} text={t("banking.empty.text")}>
        {importButton}
      </EmptyState>
    );
  }
  const inState = (name: Tab) => lines.filter((line) => (name === "open" ? isOpen(line) : line.state === name));
  const others: Partial<Record<Tab, unknown[]>> = { receipts, debts, statements };
  const options = TABS.map((value) => ({
    value,
    label: `${t(`banking.tabs.${value}`)} · ${formatNumber((others[value] ?? inState(value)).length)}`,
  }));
  const report = REPORTS[tab];
  return (
    <>
      <div className="row wrap">
        <Segmented
          label={t("banking.title")}
          value={tab}
          options={options}
          onChange={(tab) => useView.setState({ tab })}
        />
        <span className="grow" />
        {report && (
          <TableDownload path="/api/bank/report" query={{ report, ...period }} name={t(`banking.tabs.${tab}`)} />
        )}
      </div>
      {(others[tab] ?? inState(tab)).length === 0 && <EmptyState icon={Landmark} title={t(`banking.none.${tab}`)} />}
      {!others[tab] && <Lines key={tab} lines={inState(tab)} />}
      {tab === "receipts" && <Receipts receipts={receipts} lines={lines.filter(({ state }) => state !== "matched")} />}
      {tab === "debts" && <Debts debts={debts} />}
      {tab === "statements" && <Statements statements={statements} />}
    </>
  );
}

export function BankingScreen() {
  const period = useView((view) => view.period);
  const picker = useRef<HTMLInputElement>(null);
  const [waiting, setWaiting] = useState<File[]>([]);
  const overview = useQuery({
    queryKey: ["bank", "overview", period],
    queryFn: () => call(api.bank.overview.$get({ query: period })),
    placeholderData: keepPreviousData,
  });
  // Receipts that were read or corrected since the statement came in find their lines now.
  const isReading = useOpenLibrary(({ queue }) => queue.remaining > 0);
  useEffect(() => void (isReading || act(() => api.bank["match-all"].$post())), [isReading]);

  // A picture or a PDF dropped here is a missing receipt, and goes on to the inbox as it does anywhere.
  function onDrop(event: DragEvent) {
    const files = [...event.dataTransfer.files];
    if (files.length === 0 || !files.every(({ name }) => /\.(csv|tsv|txt|xlsx?|ofx|qfx|qbo|xml)$/i.test(name))) return;
    event.preventDefault();
    setWaiting(files);
  }

  const importButton = (
    <Button look="primary" icon={FileUp} onClick={() => picker.current?.click()}>
      {t("banking.import.title")}
    </Button>
  );
  const actions = overview.data?.statements.length ? (
    <>
      <PeriodPicker value={period} onChange={(period) => useView.setState({ period })} />
      {importButton}
    </>
  ) : (
    Boolean(overview.data?.debts.length) && importButton
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button does the same
    <div className="banking" onDrop={onDrop}>
      <Screen title={t("banking.title")} actions={actions}>
        <Loaded query={overview}>{(data) => <Tabs overview={data} importButton={importButton} />}</Loaded>
      </Screen>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          setWaiting([...(target.files ?? [])]);
          target.value = "";
        }}
      />
      {waiting[0] && (
        <ImportDialog key={waiting.length} file={waiting[0]} onClose={() => setWaiting(waiting.slice(1))} />
      )}
    </div>
  );
}
