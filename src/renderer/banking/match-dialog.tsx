// Matching by hand, from either side: one line with several receipts, or one receipt with several lines.
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { DIFFERENCES, type Difference } from "../../domain/bank.ts";
import { daysBetween } from "../../domain/dates.ts";
import { isZero, negate, subtract, sum } from "../../domain/money.ts";
import { api, call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { formatDate, formatMoney } from "../i18n/format.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/feedback.tsx";
import { Segmented, TextInput } from "../ui/inputs.tsx";
import { type Line, match, type Receipt } from "./overview.ts";

const LINES_SHOWN = 60;

interface Choice {
  id: number;
  name: string;
  detail: string;
  amount: string;
}

interface MatchDialogProps<Entry> {
  title: string;
  subject: Choice;
  lines: Line[];
  documents: Receipt[];
  chosen: Entry[];
  offered: Entry[];
  describe: (entry: Entry) => Choice;
  onChoose: (entries: Entry[]) => void;
  onSearch: (text: string) => void;
  onClose: () => void;
}

const lineChoice = ({ id, payee, date, amount, currency }: Line): Choice => ({
  id,
  name: payee,
  detail: formatDate(date),
  amount: formatMoney(amount, currency),
});

const receiptChoice = ({ id, supplier, date, number, total, currency }: Receipt): Choice => ({
  id,
  name: supplier ?? t("exports.unnamed", { id }),
  detail: [date && formatDate(date), number].filter(Boolean).join(" · "),
  amount: formatMoney(total ?? "", currency),
});

function MatchDialog<Entry extends { id: number }>(props: MatchDialogProps<Entry>) {
  const { subject, lines, documents, chosen, offered, describe, onChoose, onClose } = props;
  const [difference, setDifference] = useState<Difference>("tip");
  const currency = lines[0]?.currency;
  const isForeign = documents.some((document) => currency && document.currency && document.currency !== currency);
  const rest = subtract(
    negate(sum(lines.map(({ amount }) => amount))),
    sum(documents.map(({ total }) => total ?? "0")),
  );
  const isChosen = (entry: Entry) => chosen.some(({ id }) => id === entry.id);
  const differs = chosen.length > 0 && !isForeign && !isZero(rest);
  const ids = (entries: { id: number }[]) => entries.map(({ id }) => id);
  const submit = async () =>
    chosen.length > 0 && (await match(ids(lines), ids(documents), differs ? difference : undefined)) && onClose();
  const kinds = (
    <Segmented
      label={t("banking.difference")}
      value={difference}
      options={DIFFERENCES.map((value) => ({ value, label: t(`banking.differences.${value}`) }))}
      onChange={setDifference}
    />
  );
  return (
    <Dialog
      title={props.title}
      description={`${subject.name} · ${subject.detail} · ${subject.amount}`}
      submit={{ label: t("banking.match"), disabled: chosen.length === 0 }}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput
        type="search"
        aria-label={t("banking.search")}
        placeholder={t("banking.search")}
        onChange={props.onSearch}
      />
      <div className="choices bank-choices">
        {[...chosen.filter(({ id }) => !offered.some((entry) => entry.id === id)), ...offered].map((entry) => {
          const { id, name, detail, amount } = describe(entry);
          return (
            <label key={id} className="row checkbox">
              <input
                type="checkbox"
                checked={isChosen(entry)}
                onChange={() =>
                  onChoose(isChosen(entry) ? chosen.filter((other) => other.id !== id) : [...chosen, entry])
                }
              />
              <span className="grow clip">
                {name}
                <small className="muted">{detail}</small>
              </span>
              <span className="amount">{amount}</span>
            </label>
          );
        })}
        {offered.length + chosen.length === 0 && <p className="muted">{t("banking.nothingFound")}</p>}
      </div>
      {chosen.length > 0 && (
        <Notice tone={differs ? "doubt" : "good"} actions={differs && kinds}>
          {differs
            ? t("banking.differsBy", { amount: formatMoney(rest, currency) })
            : t(isForeign ? "banking.foreignMatch" : "banking.sumsAgree")}
        </Notice>
      )}
    </Dialog>
  );
}

export function PickReceipts({ line, documents, onClose }: { line: Line; documents: Receipt[]; onClose: () => void }) {
  const [chosen, setChosen] = useState(documents);
  const [search, setSearch] = useState("");
  const { data = [] } = useQuery({
    queryKey: ["bank", "candidates", line.id, search],
    queryFn: () => call(api.bank.lines[":id"].candidates.$get({ ...byId(line.id), query: { search } })),
    placeholderData: keepPreviousData,
  });
  const sides = { lines: [line], documents: chosen, chosen, offered: data };
  return (
    <MatchDialog
      title={t("banking.findReceipt")}
      subject={lineChoice(line)}
      {...sides}
      describe={receiptChoice}
      onChoose={setChosen}
      onSearch={setSearch}
      onClose={onClose}
    />
  );
}

export function PickLines({ receipt, lines, onClose }: { receipt: Receipt; lines: Line[]; onClose: () => void }) {
  const [chosen, setChosen] = useState<Line[]>([]);
  const [search, setSearch] = useState("");
  const isOtherAmount = (line: Line) => Number(-Number(line.amount) !== Number(receipt.total));
  const distance = (line: Line) => Math.abs(daysBetween(receipt.date ?? line.date, line.date));
  const offered = lines
    .filter(({ text, amount }) =>
      `${text} ${amount} ${formatMoney(amount)}`.toLowerCase().includes(search.trim().toLowerCase()),
    )
    .sort((a, b) => isOtherAmount(a) - isOtherAmount(b) || distance(a) - distance(b))
    .slice(0, LINES_SHOWN);
  const sides = { lines: chosen, documents: [receipt], chosen, offered };
  return (
    <MatchDialog
      title={t("banking.findLine")}
      subject={receiptChoice(receipt)}
      {...sides}
      describe={lineChoice}
      onChoose={setChosen}
      onSearch={setSearch}
      onClose={onClose}
    />
  );
}
