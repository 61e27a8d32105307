import { t } from "i18next";
import { KINDS } from "../../domain/document.ts";
import { paidFromName, useCategories, usePaidFrom, useSuppliers } from "../api/lists.ts";
import type { ValueKind } from "../i18n/values.ts";
import { Labelled, Select } from "../ui/inputs.tsx";
import { ParsedInput } from "../ui/parsed-input.tsx";
import { useSearch } from "./search.ts";

export function Filters() {
  const query = useSearch();
  const any = { value: "", label: t("common.all") };
  const paidFrom = usePaidFrom().map((entry) => ({ ...entry, name: paidFromName(entry) }));

  const typed = (
    name: "from" | "to" | "minTotal" | "maxTotal" | "currency" | "lot",
    kind: ValueKind,
    label: string,
  ) => (
    <Labelled label={label}>
      <ParsedInput kind={kind} value={query[name]} onChange={(value) => useSearch.setState({ [name]: value })} />
    </Labelled>
  );
  const chosen = (
    name: "categoryId" | "paidFromId" | "supplierId",
    label: string,
    entries: { id: number; name: string }[],
    none?: string,
  ) => (
    <Labelled label={label}>
      <Select
        value={query[name] === undefined ? "" : String(query[name])}
        options={[
          any,
          ...(none ? [{ value: "null", label: none }] : []),
          ...entries.map(({ id, name }) => ({ value: String(id), label: name })),
        ]}
        onChange={(value) => useSearch.setState({ [name]: value ? Number(value) || null : undefined })}
      />
    </Labelled>
  );
  return (
    <div className="filters">
      {typed("from", "date", t("common.from"))}
      {typed("to", "date", t("common.to"))}
      {typed("minTotal", "amount", t("documents.filters.minTotal"))}
      {typed("maxTotal", "amount", t("documents.filters.maxTotal"))}
      {typed("currency", "currency", t("common.fields.currency"))}
      <Labelled label={t("common.kind")}>
        <Select
          value={query.kinds?.[0] ?? ""}
          options={[any, ...KINDS.map((value) => ({ value, label: t(`common.kinds.${value}`) }))]}
          onChange={(value) =>
            useSearch.setState({ kinds: value ? KINDS.filter((kind) => kind === value) : undefined })
          }
        />
      </Labelled>
      {chosen("supplierId", t("common.fields.merchant"), useSuppliers().data ?? [])}
      {chosen("categoryId", t("common.category"), useCategories(), t("common.noCategory"))}
      {chosen("paidFromId", t("common.paidFrom"), paidFrom, t("common.notSet"))}
      {typed("lot", "text", t("common.itemFields.lot"))}
    </div>
  );
}
