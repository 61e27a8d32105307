import { t } from "i18next";
import { ArrowDown, ArrowUp, Columns3, X } from "lucide-react";
import { useState } from "react";
import {
  COLUMN_NAMES,
  type ColumnName,
  DATE_FORMS,
  DECIMAL_MARKS,
  DEFAULT_COLUMNS,
  ROW_KINDS,
  SEPARATORS,
  type TableLayout,
} from "../../domain/exports.ts";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Labelled, Select, TextInput } from "../ui/inputs.tsx";
import type { Setup } from "./setup.ts";

interface Props {
  layout: TableLayout;
  setup: Setup;
  isCsv: boolean;
  onChange: (layout: TableLayout) => void;
}

const SEPARATOR_NAMES = { ",": "comma", ";": "semicolon", "\t": "tab" } as const;
const columnTitle = (name: ColumnName) => t(`exports.columnNames.${name}`);
const keyOf = ({ rowKind, columns, separator, decimalMark, dateForm }: TableLayout) =>
  [rowKind, columns, separator, decimalMark, dateForm].join();

function ColumnsDialog({ layout, setup, isCsv, onChange, onClose }: Props & { onClose: () => void }) {
  const [draft, setDraft] = useState(layout);
  const [name, setName] = useState(setup.profiles.find((profile) => keyOf(profile) === keyOf(layout))?.name ?? "");
  const { columns } = draft;
  const set = (changes: Partial<TableLayout>) => setDraft({ ...draft, ...changes });
  const move = (index: number, to: number) =>
    set({ columns: columns.toSpliced(index, 1).toSpliced(to, 0, ...columns.slice(index, index + 1)) });
  const unused = COLUMN_NAMES.filter((column) => !columns.includes(column));

  async function save() {
    if (name.trim() && !(await act(() => api.exports.profiles.$put({ json: { ...draft, name } })))) return;
    onChange(draft);
    onClose();
  }

  const footer = setup.profiles.some((profile) => profile.name === name) && (
    <Button look="quiet" onClick={() => act(() => api.exports.profiles.$delete({ json: { name } })).then(onClose)}>
      {t("exports.removeProfile")}
    </Button>
  );
  return (
    <Dialog
      title={t("exports.columns")}
      size="wide"
      footer={footer}
      submit={{ label: t("common.save") }}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="columns">
        <ol className="choices column-list">
          {columns.map((column, index) => (
            <li key={column} className="row">
              <span className="grow">{columnTitle(column)}</span>
              <IconButton
                isSmall
                icon={ArrowUp}
                label={t("exports.moveUp")}
                disabled={index === 0}
                onClick={() => move(index, index - 1)}
              />
              <IconButton
                isSmall
                icon={ArrowDown}
                label={t("exports.moveDown")}
                disabled={index === columns.length - 1}
                onClick={() => move(index, index + 1)}
              />
              <IconButton
                isSmall
                icon={X}
                label={t("common.remove")}
                disabled={columns.length === 1}
                onClick={() => set({ columns: columns.toSpliced(index, 1) })}
              />
            </li>
          ))}
        </ol>
        <div className="stack">
          <Labelled label={t("exports.addColumn")}>
            <Select<ColumnName | "">
              value=""
              options={[{ value: "", label: "" }, ...unused.map((value) => ({ value, label: columnTitle(value) }))]}
              onChange={(column) => column && set({ columns: [...columns, column] })}
            />
          </Labelled>
          {isCsv && (
            <>
              <Labelled label={t("exports.separator")}>
                <Select
                  value={draft.separator}
                  options={SEPARATORS.map((value) => ({
                    value,
                    label: t(`exports.separators.${SEPARATOR_NAMES[value]}`),
                  }))}
                  onChange={(separator) => set({ separator })}
                />
              </Labelled>
              <Labelled label={t("exports.decimalMark")}>
                <Select
                  value={draft.decimalMark}
                  options={DECIMAL_MARKS.map((value) => ({ value, label: `1234${value}56` }))}
                  onChange={(decimalMark) => set({ decimalMark })}
                />
              </Labelled>
              <Labelled label={t("exports.dateForm")}>
                <Select
                  value={draft.dateForm}
                  options={DATE_FORMS.map((value) => ({ value, label: value }))}
                  onChange={(dateForm) => set({ dateForm })}
                />
              </Labelled>
            </>
          )}
          <Labelled label={t("exports.profileName")} hint={t("exports.profileHint")}>
            <TextInput value={name} maxLength={80} onChange={setName} />
          </Labelled>
        </div>
      </div>
    </Dialog>
  );
}

export function LayoutForm(props: Props) {
  const { layout, setup, onChange } = props;
  const [isOpen, setOpen] = useState(false);
  const plain = ROW_KINDS.map((rowKind) => ({
    ...setup.layout,
    rowKind,
    columns: DEFAULT_COLUMNS[rowKind],
    name: t(`exports.rowKinds.${rowKind}`),
  }));
  const known = [...plain, ...setup.profiles];
  const all = known.some((choice) => keyOf(choice) === keyOf(layout))
    ? known
    : [...known, { ...layout, name: t("exports.unsaved") }];
  return (
    <div className="row ends">
      <Labelled label={t("exports.layout")}>
        <Select
          value={String(all.findLastIndex((choice) => keyOf(choice) === keyOf(layout)))}
          options={all.map(({ name }, index) => ({ value: String(index), label: name }))}
          onChange={(index) => onChange(all[Number(index)] ?? layout)}
        />
      </Labelled>
      <IconButton look="plain" icon={Columns3} label={t("exports.columns")} onClick={() => setOpen(true)} />
      {isOpen && <ColumnsDialog {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}
