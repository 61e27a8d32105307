import { t } from "i18next";
import { Store } from "lucide-react";
import { useState } from "react";
import type { Supplier } from "../../domain/stored.ts";
import { useSuppliers } from "../api/lists.ts";
import { formatNumber } from "../i18n/format.ts";
import { EmptyState, Loaded } from "../ui/feedback.tsx";
import { SearchInput } from "../ui/inputs.tsx";
import { Screen } from "../ui/layout.tsx";
import { SupplierDetails } from "./details.tsx";
import "./suppliers.css";

/** Past this many, searching is quicker than scrolling. */
const MOST_LISTED = 300;

function Suppliers({ suppliers }: { suppliers: Supplier[] }) {
  const [search, setSearch] = useState("");
  const [chosenId, choose] = useState<number>();
  const wanted = search.trim().toLowerCase();
  const found = suppliers.filter(({ name, keys }) =>
    [name, ...keys.map(({ key }) => key)].some((text) => text.toLowerCase().includes(wanted)),
  );
  const chosen = suppliers.find(({ id }) => id === chosenId) ?? found[0];
  if (suppliers.length === 0)
    return <EmptyState icon={Store} title={t("suppliers.none")} text={t("suppliers.noneText")} />;
  return (
    <div className="suppliers">
      <div className="row">
        <SearchInput label={t("suppliers.search")} value={search} onChange={setSearch} />
      </div>
      <div className="choices" role="radiogroup" aria-label={t("suppliers.title")}>
        {found.slice(0, MOST_LISTED).map(({ id, name, documentCount }) => (
          <label key={id} className="row">
            <input
              type="radio"
              name="supplier"
              className="unseen"
              checked={id === chosen?.id}
              onChange={() => choose(id)}
            />
            <span className="grow clip">{name}</span>
            <span className="muted small digits">{formatNumber(documentCount)}</span>
          </label>
        ))}
        {found.length === 0 && <p className="muted">{t("documents.noMatch")}</p>}
        {found.length > MOST_LISTED && (
          <p className="muted">{t("suppliers.more", { count: found.length - MOST_LISTED })}</p>
        )}
      </div>
      {chosen && <SupplierDetails key={chosen.id} supplier={chosen} onEdit={() => choose(chosen.id)} />}
    </div>
  );
}

export function SuppliersScreen() {
  return (
    <Screen title={t("suppliers.title")} description={t("suppliers.text")}>
      <Loaded query={useSuppliers()}>{(suppliers) => <Suppliers suppliers={suppliers} />}</Loaded>
    </Screen>
  );
}
