import { t } from "i18next";
import { useState } from "react";
import { ACCOUNT_ROLES, type AccountRole, INPUT_TAX_RULES, TARGETS, type Target } from "../../domain/exports.ts";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { formatDecimal, locale } from "../i18n/format.ts";
import { readValue } from "../i18n/values.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Checkbox, Labelled, Segmented, Select, TextInput } from "../ui/inputs.tsx";
import { CategorySources } from "./category-sources.tsx";
import type { Setup } from "./setup.ts";

type Settings = Setup["settings"];
interface FormProps {
  settings: Settings;
  set: (changes: Partial<Settings>) => void;
}

const DATEV_NUMBERS = [
  { name: "adviser", min: 1001, max: 9_999_999 },
  { name: "client", min: 1, max: 99_999 },
  { name: "accountLength", min: 4, max: 8 },
] as const;

function DatevForm({ settings: { datev }, set }: FormProps) {
  const month = new Intl.DateTimeFormat(locale(), { month: "long", timeZone: "UTC" });
  const months = Array.from({ length: 12 }, (_, index) => ({
    value: String(index + 1),
    label: month.format(Date.UTC(2000, index)),
  }));
  return (
    <div className="settings-grid">
      {DATEV_NUMBERS.map(({ name, ...limits }) => (
        <Labelled key={name} label={t(`exports.settings.datev.${name}`)}>
          <TextInput
            type="number"
            required
            {...limits}
            defaultValue={datev[name]}
            onChange={(text) => set({ datev: { ...datev, [name]: Number(text) } })}
          />
        </Labelled>
      ))}
      <Labelled label={t("exports.settings.datev.chart")}>
        <Select
          value={datev.chart}
          options={(["03", "04"] as const).map((value) => ({ value, label: `SKR ${value}` }))}
          onChange={(chart) => set({ datev: { ...datev, chart } })}
        />
      </Labelled>
      <Labelled label={t("exports.settings.datev.firstMonth")}>
        <Select
          value={String(datev.firstMonth)}
          options={months}
          onChange={(value) => set({ datev: { ...datev, firstMonth: Number(value) } })}
        />
      </Labelled>
    </div>
  );
}

/** An empty box goes back to the default. */
function withEntry(entries: Record<string, string> = {}, key: string, value: string): Record<string, string> {
  return Object.fromEntries(Object.entries({ ...entries, [key]: value }).filter(([, text]) => text !== ""));
}

function CodesForm({ settings, set, target, setup }: FormProps & { target: Target; setup: Setup }) {
  const [added, setAdded] = useState<string[]>([]);
  const [newRate, setNewRate] = useState("");
  const defaults = setup.defaults.find((entry) => entry.target === target);
  const [accounts, codes] = [settings.accounts[target], settings.taxCodes[target]];
  const rates = [...new Set([...Object.keys({ ...defaults?.taxCodes, ...codes }), ...added])].sort(
    (a, b) => (Number(b) || 0) - (Number(a) || 0),
  );
  const rate = Number(readValue("amount", newRate) || Number.NaN);
  const accountBox = (role: AccountRole) => (
    <Labelled key={role} label={t(`exports.settings.accounts.${role}`)}>
      <TextInput
        value={accounts?.[role] ?? ""}
        placeholder={defaults?.accounts[role]}
        onChange={(text) => set({ accounts: { ...settings.accounts, [target]: withEntry(accounts, role, text) } })}
      />
    </Labelled>
  );
  return (
    <>
      <h3>{t("exports.settings.generalAccounts")}</h3>
      <div className="settings-grid">{ACCOUNT_ROLES.filter((role) => defaults?.accounts[role]).map(accountBox)}</div>
      {target !== "ledger" && (
        <>
          <h3>{t("exports.settings.taxCodes")}</h3>
          <div className="settings-grid">
            {rates.map((key) => (
              <Labelled key={key} label={key === "none" ? t("exports.settings.noTax") : `${formatDecimal(key)} %`}>
                <TextInput
                  value={codes?.[key] ?? ""}
                  placeholder={defaults?.taxCodes[key]}
                  onChange={(text) =>
                    set({ taxCodes: { ...settings.taxCodes, [target]: withEntry(codes, key, text) } })
                  }
                />
              </Labelled>
            ))}
            <div className="row ends">
              <Labelled label={t("exports.settings.anotherRate")}>
                <TextInput value={newRate} inputMode="decimal" placeholder="%" onChange={setNewRate} />
              </Labelled>
              <Button
                disabled={!(rate >= 0 && rate < 100)}
                onClick={() => {
                  setAdded([...added, String(rate)]);
                  setNewRate("");
                }}
              >
                {t("common.add")}
              </Button>
            </div>
          </div>
        </>
      )}
    </>
  );
}

export function SettingsDialog({
  setup,
  target: first = "xero",
  onClose,
}: {
  setup: Setup;
  target?: Target;
  onClose: () => void;
}) {
  const [settings, setSettings] = useState(setup.settings);
  const [target, setTarget] = useState(first);
  const set = (changes: Partial<Settings>) => setSettings({ ...settings, ...changes });
  const save = async () => (await act(() => api.exports.settings.$put({ json: settings }))) && onClose();
  return (
    <Dialog
      title={t("exports.settings.title")}
      description={t("exports.settings.text")}
      size="wide"
      submit={{ label: t("common.save") }}
      onSubmit={save}
      onClose={onClose}
    >
      <CategorySources
        onAdded={(name) =>
          name?.startsWith("skr") && set({ datev: { ...settings.datev, chart: name === "skr03" ? "03" : "04" } })
        }
      />
      <Labelled label={t("exports.settings.inputTax")}>
        <Select
          value={settings.inputTax ?? setup.inputTax}
          options={INPUT_TAX_RULES.map((value) => ({ value, label: t(`exports.settings.inputTaxRules.${value}`) }))}
          onChange={(inputTax) => set({ inputTax })}
        />
      </Labelled>
      <div>
        <Segmented
          label={t("exports.format")}
          value={target}
          options={TARGETS.map((value) => ({ value, label: t(`exports.settings.targets.${value}`) }))}
          onChange={setTarget}
        />
      </div>
      {target === "datev" && <DatevForm settings={settings} set={set} />}
      {(target === "xero" || target === "quickbooks") && (
        <>
          <div className="settings-grid">
            <Labelled label={t("exports.dateForm")}>
              <Select
                value={settings.dateOrder ?? setup.dateOrder}
                options={
                  [
                    { value: "dmy", label: "DD/MM/YYYY" },
                    { value: "mdy", label: "MM/DD/YYYY" },
                  ] as const
                }
                onChange={(dateOrder) => set({ dateOrder })}
              />
            </Labelled>
          </div>
          <Checkbox
            label={t("exports.settings.paidAsBills")}
            checked={settings.paidAsBills}
            onChange={(paidAsBills) => set({ paidAsBills })}
          />
        </>
      )}
      <CodesForm key={target} settings={settings} set={set} target={target} setup={setup} />
    </Dialog>
  );
}
