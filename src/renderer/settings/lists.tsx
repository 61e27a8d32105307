import { t } from "i18next";
import { Archive, ArchiveRestore, ListPlus, Plus } from "lucide-react";
import { useState } from "react";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { paidFromName, useCategories, usePaidFrom } from "../api/lists.ts";
import { addStarterSet, NewEntryDialog } from "../documents/selects.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Card } from "../ui/layout.tsx";
import { SavedInput } from "../ui/saved-input.tsx";

interface Entry {
  id: number;
  name: string;
  account: string | null;
  taxCode?: string | null;
  isArchived: boolean;
}

interface EntriesProps {
  list: "categories" | "paidFrom";
  entries: Entry[];
  columns: ("name" | "account" | "taxCode")[];
  change: (id: number, changes: Partial<Entry>) => Promise<unknown>;
}

function Entries({ list, entries, columns, change }: EntriesProps) {
  const [isAdding, setAdding] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {t(`documents.new.${list}`)}
    </Button>
  );
  return (
    <Card title={t(`settings.${list}.title`)} description={t(`settings.${list}.text`)} actions={add}>
      {entries.length > 0 && (
        <table className="table entries">
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column}>{t(`common.${column}`)}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {entries.map((entry) => {
              const { id, name, isArchived } = entry;
              return (
                <tr key={id} data-archived={isArchived || undefined}>
                  {columns.map((column) => (
                    <td key={column}>
                      <SavedInput
                        aria-label={`${t(`common.${column}`)}, ${name}`}
                        value={entry[column] ?? null}
                        onSave={async (text) => (text || column !== "name") && change(id, { [column]: text })}
                      />
                    </td>
                  ))}
                  <td>
                    <IconButton
                      icon={isArchived ? ArchiveRestore : Archive}
                      label={t(isArchived ? "settings.unarchive" : "settings.archive", { name })}
                      onClick={() => change(id, { isArchived: !isArchived })}
                    />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {list === "categories" && entries.length === 0 && (
        <div>
          <Button icon={ListPlus} onClick={() => addStarterSet()}>
            {t("settings.categories.usual")}
          </Button>
        </div>
      )}
      {isAdding && <NewEntryDialog list={list} onClose={() => setAdding(false)} />}
    </Card>
  );
}

export function Categories() {
  return (
    <Entries
      list="categories"
      entries={useCategories()}
      columns={["name", "account", "taxCode"]}
      change={(id, json) => act(() => api.categories[":id"].$patch({ ...byId(id), json }))}
    />
  );
}

export function WaysOfPaying() {
  const entries = usePaidFrom().map((entry) => ({ ...entry, name: paidFromName(entry) }));
  return (
    <Entries
      list="paidFrom"
      entries={entries}
      columns={["name", "account"]}
      change={(id, json) => act(() => api["paid-from"][":id"].$patch({ ...byId(id), json }))}
    />
  );
}
