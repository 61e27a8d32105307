import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import { t } from "i18next";
import { useId, useState } from "react";
import { COLUMN_ROLES, type ColumnRole, PURCHASE_SIGNS, type StatementChoices } from "../../domain/bank.ts";
import { DATE_ORDERS } from "../../domain/dates.ts";
import { DECIMAL_MARKS } from "../../domain/exports.ts";
import { act } from "../api/act.ts";
import { type api, reach } from "../api/client.ts";
import { useOpenLibrary } from "../api/status.ts";
import { EncodingSelect } from "../exports/category-sources.tsx";
import { queryText } from "../exports/download.tsx";
import { failureText } from "../i18n/failures.ts";
import { formatDate, formatMoney } from "../i18n/format.ts";
import { readValue } from "../i18n/values.ts";
import { Dialog } from "../ui/dialog.tsx";
import { FailureNotice, Loading, Notice } from "../ui/feedback.tsx";
import { Labelled, Select, TextInput } from "../ui/inputs.tsx";
import { toast } from "../ui/toast.tsx";

type Preview = InferResponseType<typeof api.bank.preview.$post>;
type Roles = (ColumnRole | null)[];

function send(path: string, file: File, { columns, ...rest }: StatementChoices): Promise<Response> {
  const query = queryText({ ...rest, name: file.name, columns: columns?.map((role) => role ?? "").join() });
  return reach(`/api/bank/${path}?${query}`, { method: "POST", body: file });
}

function Columns({ table, onChange }: { table: NonNullable<Preview["table"]>; onChange: (columns: Roles) => void }) {
  const { header, rows } = table;
  const places = Array.from({ length: Math.max(header.length, ...rows.map((row) => row.length)) }, (_, place) => place);
  const roleAt = (place: number) => table.columns[place] ?? null;
  const options = [
    { value: "" as const, label: t("banking.import.ignore") },
    ...COLUMN_ROLES.map((value) => ({ value, label: t(`banking.roles.${value}`) })),
  ];
  // Only text may come from several columns.
  const assign = (chosen: number, role: ColumnRole | "") =>
    onChange(
      places.map((place) =>
        place === chosen ? role || null : roleAt(place) === role && role !== "text" ? null : roleAt(place),
      ),
    );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div className="bank-sample" tabIndex={0}>
      <table className="table compact">
        <thead>
          <tr>
            {places.map((place) => (
              <th key={place}>
                <Labelled label={header[place] || t("banking.import.column", { number: place + 1 })}>
                  <Select value={roleAt(place) ?? ""} options={options} onChange={(role) => assign(place, role)} />
                </Labelled>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].slice(0, 3).map(([number, row]) => (
            <tr key={number}>
              {places.map((place) => (
                <td key={place} className={roleAt(place) ? "clip" : "clip muted"}>
                  {row[place]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Result({ read, currency }: { read: NonNullable<Preview["read"]>; currency?: string }) {
  const { sample, count, unbooked, moneyIn, moneyOut } = read;
  const money = (amount: string, own = sample[0]?.currency) => formatMoney(amount, own ?? currency);
  return (
    <>
      <Notice tone="good">
        {t("banking.import.read", { count, moneyOut: money(moneyOut), moneyIn: money(moneyIn) })}{" "}
        {unbooked > 0 && t("banking.import.unbooked", { count: unbooked })}
      </Notice>
      <table className="table compact bank-result">
        <tbody>
          {[...sample.entries()].map(([number, line]) => (
            <tr key={number}>
              <td className="nowrap muted">{formatDate(line.date)}</td>
              <td className="clip">{line.text}</td>
              <td className="amount">{money(line.amount, line.currency)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

/** Shows what the file is taken to say before any of it is stored. */
export function ImportDialog({ file, onClose }: { file: File; onClose: () => void }) {
  const dialogId = useId();
  const home = useOpenLibrary(({ business }) => business.currency);
  const [choices, setChoices] = useState<StatementChoices>({});
  const [account, setAccount] = useState("");
  const set = (changes: StatementChoices) => setChoices({ ...choices, ...changes });
  const preview = useQuery({
    queryKey: ["bank", "preview", dialogId, choices],
    queryFn: async (): Promise<Preview> => (await send("preview", file, choices)).json(),
    placeholderData: keepPreviousData,
    staleTime: "static",
    gcTime: 0,
  });
  const { table, failure, read } = preview.data ?? {};
  const isReady = Boolean(read?.count) && !preview.isPlaceholderData;

  async function submit() {
    const imported =
      isReady &&
      (await act<{ added: number; matched: number; known: number }>(() =>
        send("statements", file, { ...choices, account }),
      ));
    if (!imported) return;
    toast(t("banking.import.done", imported.data));
    onClose();
  }

  function choice<Name extends "dateOrder" | "decimalMark" | "purchases">(
    name: Name,
    values: readonly NonNullable<StatementChoices[Name]>[],
    label: (value: NonNullable<StatementChoices[Name]>) => string,
  ) {
    const options = [
      { value: "", label: t("banking.import.automatic") },
      ...values.map((value) => ({ value, label: label(value) })),
    ];
    return (
      <Labelled label={t(`banking.import.${name as "dateOrder"}`)}>
        <Select
          aria-invalid={failure?.code.toLowerCase() === `ask${name.toLowerCase()}`}
          value={choices[name] ?? ""}
          options={options}
          onChange={(value) => set({ [name]: value || undefined })}
        />
      </Labelled>
    );
  }

  return (
    <Dialog
      title={t("banking.import.title")}
      description={file.name}
      size="wide"
      submit={{ label: t("banking.import.submit"), disabled: !isReady }}
      onSubmit={submit}
      onClose={onClose}
    >
      {preview.isPending && <Loading />}
      <FailureNotice error={preview.error} />
      {failure && <Notice tone={failure.code.startsWith("ask") ? "doubt" : "bad"}>{failureText(failure)}</Notice>}
      {table && <Columns table={table} onChange={(columns) => set({ columns })} />}
      <div className="settings-grid">
        {(failure?.code === "askEncoding" || choices.encoding) && (
          <EncodingSelect value={choices.encoding} onChange={(encoding) => set({ encoding })} />
        )}
        {table && (
          <>
            {choice("dateOrder", DATE_ORDERS, (order) => t(`banking.import.orders.${order}`))}
            {choice("decimalMark", DECIMAL_MARKS, (mark) => `1234${mark}56`)}
            {choice("purchases", PURCHASE_SIGNS, (sign) => t(`banking.import.signs.${sign}`))}
            <Labelled label={t("common.fields.currency")}>
              <TextInput
                placeholder={read?.sample[0]?.currency ?? home}
                maxLength={3}
                onChange={(text) => set({ currency: readValue("currency", text) || undefined })}
              />
            </Labelled>
            <Labelled label={t("banking.roles.account")}>
              <TextInput value={account} placeholder={read?.sample[0]?.account} maxLength={80} onChange={setAccount} />
            </Labelled>
          </>
        )}
      </div>
      {read && <Result read={read} currency={home} />}
    </Dialog>
  );
}
