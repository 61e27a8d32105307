import { useMutation } from "@tanstack/react-query";
import i18next, { t } from "i18next";
import { type ComponentProps, useState } from "react";
import type { StarterSet } from "../../domain/exports.ts";
import { PAID_FROM_KINDS, type PaidFromKind } from "../../domain/stored.ts";
import { act } from "../api/act.ts";
import { api, call, refresh } from "../api/client.ts";
import { paidFromName, useCategories, usePaidFrom } from "../api/lists.ts";
import type { Language } from "../i18n/languages.ts";
import { Dialog } from "../ui/dialog.tsx";
import { FailureNotice } from "../ui/feedback.tsx";
import { Labelled, Segmented, Select, TextInput } from "../ui/inputs.tsx";

interface EntrySelectProps extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: number | null;
  onChange: (id: number | null) => void;
}

export const addStarterSet = (set: StarterSet = "plain") =>
  act(() => api.exports["starter-set"].$post({ json: { set, language: i18next.language as Language } }));

interface NewEntryProps {
  list: "categories" | "paidFrom";
  onAdded?: (id: number) => void;
  onClose: () => void;
}

export function NewEntryDialog({ list, onAdded, onClose }: NewEntryProps) {
  const [name, setName] = useState("");
  const [account, setAccount] = useState("");
  const [kind, setKind] = useState<PaidFromKind>("card");
  const json = { name, account: account.trim() || null };
  const add = useMutation({
    mutationFn: () =>
      list === "categories"
        ? call(api.categories.$post({ json }))
        : call(api["paid-from"].$post({ json: { ...json, kind } })),
    onSuccess: async ({ id }) => {
      await refresh();
      onAdded?.(id);
      onClose();
    },
  });
  return (
    <Dialog
      title={t(`documents.new.${list}`)}
      submit={{ label: t("common.add"), isBusy: add.isPending }}
      onSubmit={() => add.mutate()}
      onClose={onClose}
    >
      <div className="columns">
        <Labelled label={t("common.name")}>
          <TextInput value={name} onChange={setName} required maxLength={100} />
        </Labelled>
        <Labelled label={t("common.account")}>
          <TextInput value={account} onChange={setAccount} />
        </Labelled>
      </div>
      {list === "paidFrom" && (
        <Segmented
          label={t("common.kind")}
          value={kind}
          options={PAID_FROM_KINDS.map((value) => ({ value, label: t(`common.paidFromKinds.${value}`) }))}
          onChange={setKind}
        />
      )}
      <FailureNotice error={add.error} />
    </Dialog>
  );
}

interface Entries {
  list: NewEntryProps["list"];
  none: string;
  entries: { id: number; name: string; isArchived: boolean }[];
}

function EntrySelect({ list, none, entries, value, onChange, ...rest }: EntrySelectProps & Entries) {
  const [isAdding, setAdding] = useState(false);
  const offered = entries.filter(({ id, isArchived }) => !isArchived || id === value);
  const options = [
    { value: "", label: none },
    ...offered.map(({ id, name }) => ({ value: String(id), label: name })),
    { value: "new", label: `+ ${t(`documents.new.${list}`)}` },
    ...(list === "categories" && entries.length === 0
      ? [{ value: "usual", label: `+ ${t("settings.categories.usual")}` }]
      : []),
  ];

  function choose(choice: string) {
    if (choice === "new") setAdding(true);
    else if (choice === "usual") addStarterSet();
    else onChange(Number(choice) || null);
  }

  return (
    <>
      <Select {...rest} value={String(value ?? "")} options={options} onChange={choose} />
      {isAdding && <NewEntryDialog list={list} onAdded={onChange} onClose={() => setAdding(false)} />}
    </>
  );
}

export function CategorySelect(props: EntrySelectProps) {
  return <EntrySelect {...props} list="categories" none={t("common.noCategory")} entries={useCategories()} />;
}

export function PaidFromSelect(props: EntrySelectProps) {
  const entries = usePaidFrom().map((entry) => ({ ...entry, name: paidFromName(entry) }));
  return <EntrySelect {...props} list="paidFrom" none={t("common.notSet")} entries={entries} />;
}
