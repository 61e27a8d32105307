import { t } from "i18next";
import { useMemo, useState } from "react";
import type { Business } from "../../domain/document.ts";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { useOpenLibrary } from "../api/status.ts";
import { Button } from "../ui/button.tsx";
import { Labelled, Select, TextInput } from "../ui/inputs.tsx";
import { Card } from "../ui/layout.tsx";
import { countryOptions, currencyOptions } from "./countries.ts";

export function CurrencySelect({ value, onChange }: { value: string; onChange: (currency: string) => void }) {
  const options = useMemo(currencyOptions, []);
  return <Select value={value} options={[{ value: "", label: t("common.notSet") }, ...options]} onChange={onChange} />;
}

export function BusinessFields({
  business,
  onChange,
  isFirst,
}: {
  business: Business;
  onChange: (business: Business) => void;
  isFirst?: boolean;
}) {
  const countries = useMemo(countryOptions, []);
  const bind = (part: keyof Business) => ({
    value: business[part] ?? "",
    onChange: (value: string) => onChange({ ...business, [part]: value || undefined }),
  });
  return (
    <>
      <Labelled label={t("settings.business.name")}>
        <TextInput {...bind("name")} autoFocus={isFirst} maxLength={200} />
      </Labelled>
      <Labelled label={t("common.fields.taxId")}>
        <TextInput {...bind("taxId")} maxLength={40} />
      </Labelled>
      <div className="columns">
        <Labelled label={t("settings.business.country")}>
          <Select {...bind("country")} options={[{ value: "", label: t("common.notSet") }, ...countries]} />
        </Labelled>
        <Labelled label={t("common.fields.currency")}>
          <CurrencySelect {...bind("currency")} />
        </Labelled>
      </div>
    </>
  );
}

export function BusinessCard() {
  const saved = useOpenLibrary((open) => open.business) ?? {};
  const [draft, setDraft] = useState<Business>();
  const save = async () =>
    draft && (await act(() => api.business.$put({ json: draft }), t("settings.saved"))) && setDraft(undefined);
  return (
    <Card
      title={t("settings.business.title")}
      description={t("settings.business.text")}
      actions={
        <Button look={draft ? "primary" : "plain"} disabled={!draft} onClick={save}>
          {t("common.save")}
        </Button>
      }
    >
      <BusinessFields business={draft ?? saved} onChange={setDraft} />
    </Card>
  );
}
