import { t } from "i18next";
import { useState } from "react";
import { isDate, today } from "../../domain/dates.ts";
import type { Period } from "../../domain/exports.ts";
import { PERIOD_PRESETS, presetPeriod } from "../../domain/periods.ts";
import { Select, TextInput } from "../ui/inputs.tsx";
import "./exports.css";

const CHOICES = ["all", ...PERIOD_PRESETS, "custom"] as const;

export function PeriodPicker({ value, onChange }: { value: Period; onChange: (period: Period) => void }) {
  const [isCustom, setCustom] = useState(false);
  const periodOf = (choice: (typeof CHOICES)[number]): Period =>
    choice === "all" ? {} : choice === "custom" ? value : presetPeriod(choice, today());
  const preset = CHOICES.find((choice) => periodOf(choice).from === value.from && periodOf(choice).to === value.to);
  const choice = isCustom ? "custom" : (preset ?? "custom");
  const end = (name: keyof Period) => (
    <TextInput
      type="date"
      aria-label={t(`common.${name}`)}
      defaultValue={value[name]}
      onChange={(date) => onChange({ ...value, [name]: isDate(date) ? date : undefined })}
    />
  );
  return (
    <div className="period">
      <Select
        aria-label={t("exports.period")}
        value={choice}
        options={CHOICES.map((name) => ({ value: name, label: t(`exports.periods.${name}`) }))}
        onChange={(name) => {
          setCustom(name === "custom");
          onChange(periodOf(name));
        }}
      />
      {choice === "custom" && end("from")}
      {choice === "custom" && end("to")}
    </div>
  );
}
