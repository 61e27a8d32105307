import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Plus, Trash2 } from "lucide-react";
import { type SyntheticEvent, useState } from "react";
import { KINDS, type Kind } from "../../domain/document.ts";
import { act } from "../api/act.ts";
import { api, call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Select, TextInput } from "../ui/inputs.tsx";
import { Card } from "../ui/layout.tsx";
import { SavedInput } from "../ui/saved-input.tsx";

const route = api["own-fields"];

export function OwnFields() {
  const fields = useQuery({ queryKey: ["ownFields"], queryFn: () => call(route.$get()) }).data ?? [];
  const [name, setName] = useState("");
  const [kind, setKind] = useState<Kind>("receipt");

  async function add(event: SyntheticEvent) {
    event.preventDefault();
    if (await act(() => route.$post({ json: { kind, name } }))) setName("");
  }

  return (
    <Card title={t("advisor.own.title")} description={t("advisor.own.text")}>
      {fields.length > 0 && (
        <table className="table entries">
          <thead>
            <tr>
              <th>{t("common.name")}</th>
              <th>{t("common.kind")}</th>
              <th>{t("advisor.own.labels")}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {fields.map(({ id, kind, name, labels }) => (
              <tr key={id}>
                <td>{name}</td>
                <td>{t(`common.kinds.${kind}`)}</td>
                <td>
                  <SavedInput
                    aria-label={`${t("advisor.own.labels")}, ${name}`}
                    value={labels || null}
                    onSave={(text) => act(() => route[":id"].$patch({ ...byId(id), json: { labels: text ?? "" } }))}
                  />
                </td>
                <td>
                  <IconButton
                    icon={Trash2}
                    label={t("advisor.remove", { name })}
                    onClick={() => act(() => route[":id"].$delete(byId(id)), t("advisor.own.removed"))}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <form className="columns" onSubmit={add}>
        <TextInput
          aria-label={t("common.name")}
          placeholder={t("advisor.own.example")}
          value={name}
          onChange={setName}
        />
        <div className="row">
          <Select
            aria-label={t("common.kind")}
            value={kind}
            options={KINDS.map((value) => ({ value, label: t(`common.kinds.${value}`) }))}
            onChange={setKind}
          />
          <Button type="submit" icon={Plus} disabled={!name.trim()}>
            {t("common.add")}
          </Button>
        </div>
      </form>
    </Card>
  );
}
