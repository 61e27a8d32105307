import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { ChartColumn } from "lucide-react";
import { useState } from "react";
import { today } from "../../domain/dates.ts";
import { PERIOD_PRESETS, type PeriodPreset, presetPeriod } from "../../domain/periods.ts";
import { api, call } from "../api/client.ts";
import { EmptyState, Loaded } from "../ui/feedback.tsx";
import { Segmented, Select } from "../ui/inputs.tsx";
import { Screen } from "../ui/layout.tsx";
import { SpendingCharts } from "./spending.tsx";
import "./charts.css";

const MOST_CURRENCIES_ABREAST = 5;

export function ChartsScreen() {
  const [preset, setPreset] = useState<PeriodPreset | "always">("always");
  const [currency, setCurrency] = useState<string>();
  const period = preset === "always" ? {} : presetPeriod(preset, today());
  const query = useQuery({
    queryKey: ["charts", period],
    queryFn: () => call(api.charts.$post({ json: period })),
    placeholderData: keepPreviousData,
  });
  const all = query.data ?? [];
  const shown = all.find((spending) => (spending.currency ?? "") === currency) ?? all[0];
  const currencies = {
    value: shown?.currency ?? "",
    options: all.map(({ currency }) => ({ value: currency ?? "", label: currency ?? t("charts.noCurrency") })),
    onChange: setCurrency,
  };
  const label = t("common.fields.currency");
  const actions = (
    <div className="row">
      {all.length > MOST_CURRENCIES_ABREAST ? (
        <Select aria-label={label} {...currencies} />
      ) : (
        all.length > 1 && <Segmented label={label} {...currencies} />
      )}
      <Select
        aria-label={t("charts.period")}
        value={preset}
        options={(["always", ...PERIOD_PRESETS] as const).map((value) => ({
          value,
          label: t(`charts.periods.${value}`),
        }))}
        onChange={setPreset}
      />
    </div>
  );
  return (
    <Screen title={t("charts.title")} description={all.length > 1 && t("charts.apart")} actions={actions}>
      <Loaded query={query}>
        {() =>
          shown ? (
            <SpendingCharts spending={shown} period={period} />
          ) : (
            <EmptyState icon={ChartColumn} title={t("charts.none")} text={t("charts.noneText")} />
          )
        }
      </Loaded>
    </Screen>
  );
}
