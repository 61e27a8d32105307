import { t } from "i18next";
import { Eraser, Files, Plus, X } from "lucide-react";
import { useState } from "react";
import { DATE_ORDERS } from "../../domain/dates.ts";
import { PLACE_RELATIONS, SUPPLIER_KEY_KINDS, type Supplier, type SupplierKeyKind } from "../../domain/stored.ts";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { showDocuments } from "../documents/search.ts";
import { CategorySelect } from "../documents/selects.tsx";
import { CurrencySelect } from "../settings/business.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Labelled, Select, TextInput } from "../ui/inputs.tsx";
import { Card } from "../ui/layout.tsx";
import { SavedInput } from "../ui/saved-input.tsx";

interface PartProps {
  supplier: Supplier;
  change: (changes: Partial<Omit<Supplier, "id" | "documentCount">>) => Promise<unknown>;
}

function Keys({ supplier: { keys }, change }: PartProps) {
  const [kind, setKind] = useState<SupplierKeyKind>("taxId");
  const [key, setKey] = useState("");
  const add = async () => key.trim() && (await change({ keys: [...keys, { kind, key }] })) && setKey("");
  return (
    <Card title={t("suppliers.keys")} description={t("suppliers.keysText")}>
      {keys.map((each, index) => (
        <div key={`${each.kind} ${each.key}`} className="lesson row">
          <span className="muted">{t(`suppliers.keyKinds.${each.kind}`)}</span>
          <span className="grow clip">{each.key}</span>
          <IconButton
            isSmall
            icon={X}
            label={t("suppliers.forgetThis", { name: each.key })}
            onClick={() => change({ keys: keys.toSpliced(index, 1) })}
          />
        </div>
      ))}
      <div className="row">
        <Select
          aria-label={t("common.kind")}
          value={kind}
          options={SUPPLIER_KEY_KINDS.map((value) => ({ value, label: t(`suppliers.keyKinds.${value}`) }))}
          onChange={setKind}
        />
        <span className="grow">
          <TextInput
            aria-label={t(`suppliers.keyKinds.${kind}`)}
            value={key}
            onChange={setKey}
            onKeyDown={(event) => event.key === "Enter" && add()}
          />
        </span>
        <Button icon={Plus} disabled={!key.trim()} onClick={add}>
          {t("common.add")}
        </Button>
      </div>
    </Card>
  );
}

function Places({ supplier: { places }, change }: PartProps) {
  const relations = PLACE_RELATIONS.map((value) => ({ value, label: t(`suppliers.relations.${value}`) }));
  return (
    <Card title={t("suppliers.places")} description={t("suppliers.placesText")}>
      {places.map((place, index) => {
        const name = t(`common.fields.${place.field}`);
        return (
          <div key={place.field} className="lesson row">
            <span className="muted">{name}</span>
            <Select
              aria-label={name}
              value={place.relation}
              options={relations}
              onChange={(relation) => change({ places: places.with(index, { ...place, relation }) })}
            />
            <span className="grow">
              <SavedInput
                aria-label={t("suppliers.labelOf", { name })}
                value={place.label}
                onSave={async (label) => label && change({ places: places.with(index, { ...place, label }) })}
              />
            </span>
            <IconButton
              isSmall
              icon={X}
              label={t("suppliers.forgetThis", { name })}
              onClick={() => change({ places: places.toSpliced(index, 1) })}
            />
          </div>
        );
      })}
    </Card>
  );
}

export function SupplierDetails({ supplier, onEdit }: { supplier: Supplier; onEdit: () => void }) {
  const { id, name, documentCount } = supplier;
  const change: PartProps["change"] = (json) => {
    onEdit();
    return act(() => api.suppliers[":id"].$patch({ ...byId(id), json }));
  };
  const text = (part: "address" | "account" | "taxCode", label: string) => (
    <Labelled label={label}>
      <SavedInput value={supplier[part]} onSave={(value) => change({ [part]: value })} />
    </Labelled>
  );
  const actions = (
    <>
      <Button isSmall icon={Files} onClick={() => showDocuments({ supplierId: id })}>
        {t("documents.count", { count: documentCount })}
      </Button>
      <Button
        isSmall
        icon={Eraser}
        onClick={() => act(() => api.suppliers[":id"].$delete(byId(id)), t("suppliers.forgotten", { name }))}
      >
        {t("suppliers.forget")}
      </Button>
    </>
  );
  return (
    <div className="supplier stack">
      <Card title={name} actions={actions}>
        <div className="columns">
          <Labelled label={t("common.name")} hint={t("suppliers.nameHint")}>
            <SavedInput value={name} onSave={async (name) => name && change({ name })} />
          </Labelled>
          {text("address", t("common.fields.address"))}
        </div>
        <div className="columns">
          <Labelled label={t("common.category")}>
            <CategorySelect value={supplier.categoryId} onChange={(categoryId) => change({ categoryId })} />
          </Labelled>
          {text("account", t("common.account"))}
          {text("taxCode", t("common.taxCode"))}
        </div>
        <div className="columns">
          <Labelled label={t("common.fields.currency")}>
            <CurrencySelect
              value={supplier.currency ?? ""}
              onChange={(currency) => change({ currency: currency || null })}
            />
          </Labelled>
          <Labelled label={t("suppliers.dateOrder")}>
            <Select
              value={supplier.dateOrder ?? ""}
              options={[
                { value: "", label: t("common.notSet") },
                ...DATE_ORDERS.map((value) => ({ value, label: t(`suppliers.dateOrders.${value}`) })),
              ]}
              onChange={(order) => change({ dateOrder: DATE_ORDERS.find((each) => each === order) ?? null })}
            />
          </Labelled>
        </div>
      </Card>
      <Keys supplier={supplier} change={change} />
      <Places supplier={supplier} change={change} />
    </div>
  );
}
