import { t } from "i18next";
import { type ReactNode, useState } from "react";
import { KINDS } from "../../domain/document.ts";
import { type BookingChanges, changeBookings } from "../api/documents.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Checkbox, Select, TextInput } from "../ui/inputs.tsx";
import { CategorySelect, PaidFromSelect } from "./selects.tsx";

const BLANK = {
  categoryId: null,
  paidFromId: null,
  kind: "receipt",
  account: null,
  taxCode: null,
  note: "",
  doNotBook: true,
} as const;

/** Only what is ticked changes, and choosing a value ticks it. */
export function BulkEditDialog({ ids, onDone, onClose }: { ids: number[]; onDone: () => void; onClose: () => void }) {
  const [changes, setChanges] = useState<BookingChanges>({});
  const set = (more: BookingChanges) => setChanges({ ...changes, ...more });
  const shown = {
    ...BLANK,
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
  } as Required<BookingChanges>;
  const line = (name: keyof typeof BLANK, label: string, control: (label: { "aria-label": string }) => ReactNode) => (
    <div className="bulk-line columns">
      <Checkbox
        label={label}
        checked={changes[name] !== undefined}
        onChange={(isTicked) => set({ [name]: isTicked ? BLANK[name] : undefined })}
      />
      {control({ "aria-label": label })}
    </div>
  );
  const save = async () =>
    (await changeBookings(ids, changes, t("documents.done.edit", { count: ids.length }))) && onDone();
  const kinds = KINDS.map((value) => ({ value, label: t(`common.kinds.${value}`) }));
  const bookOrNot = [
    { value: "no", label: t("common.doNotBook") },
    { value: "yes", label: t("documents.edit.book") },
  ];
  return (
    <Dialog
      title={t("documents.edit.title", { count: ids.length })}
      description={t("documents.edit.text")}
      submit={{ label: t("common.save"), disabled: Object.values(changes).every((value) => value === undefined) }}
      onSubmit={save}
      onClose={onClose}
    >
      {line("categoryId", t("common.category"), (label) => (
        <CategorySelect {...label} value={shown.categoryId} onChange={(categoryId) => set({ categoryId })} />
      ))}
      {line("paidFromId", t("common.paidFrom"), (label) => (
        <PaidFromSelect {...label} value={shown.paidFromId} onChange={(paidFromId) => set({ paidFromId })} />
      ))}
      {line("kind", t("common.kind"), (label) => (
        <Select {...label} value={shown.kind} options={kinds} onChange={(kind) => set({ kind })} />
      ))}
      {line("account", t("common.account"), (label) => (
        <TextInput {...label} value={shown.account ?? ""} onChange={(text) => set({ account: text || null })} />
      ))}
      {line("taxCode", t("common.taxCode"), (label) => (
        <TextInput {...label} value={shown.taxCode ?? ""} onChange={(text) => set({ taxCode: text || null })} />
      ))}
      {line("note", t("common.note"), (label) => (
        <TextInput {...label} value={shown.note} onChange={(note) => set({ note })} />
      ))}
      {line("doNotBook", t("review.booking"), (label) => (
        <Select
          {...label}
          value={shown.doNotBook ? "no" : "yes"}
          options={bookOrNot}
          onChange={(choice) => set({ doNotBook: choice === "no" })}
        />
      ))}
    </Dialog>
  );
}
