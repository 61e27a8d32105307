import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { today } from "../../domain/dates.ts";
import { type Delivery, problemsOf } from "../../domain/goods-in.ts";
import type { HistoryDetail } from "../../domain/stored.ts";
import { call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { formatMoment } from "../i18n/format.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded, Notice } from "../ui/feedback.tsx";
import { Labelled, TextInput } from "../ui/inputs.tsx";
import { changeDelivery, routes, useDesk } from "./desk.ts";

interface Props {
  delivery: Delivery;
  onClose: () => void;
}

const wallClock = (now = new Date()) => `${today(now)}T${now.toTimeString().slice(0, 5)}`;

export function SignDialog({ delivery, onClose }: Props) {
  const checker = useDesk((desk) => desk.checker);
  const [arrivedAt, setArrivedAt] = useState(delivery.arrivedAt ?? wallClock());
  const problems = problemsOf({ ...delivery, arrivedAt });
  async function sign() {
    if (
      problems.length > 0 ||
      !(await changeDelivery(delivery.id, { op: "field", name: "arrivedAt", value: arrivedAt }))
    )
      return;
    if (await changeDelivery(delivery.id, { op: "sign" })) onClose();
  }
  return (
    <Dialog
      title={t("goods-in.sign")}
      description={t("goods-in.signText")}
      submit={{
        label: checker ? t("goods-in.signAs", { name: checker }) : t("goods-in.sign"),
        disabled: problems.length > 0,
      }}
      onSubmit={sign}
      onClose={onClose}
    >
      <Labelled label={t("goods-in.fields.arrivedAt")}>
        <TextInput type="datetime-local" value={arrivedAt} onChange={setArrivedAt} />
      </Labelled>
      {[...new Set(problems.map(({ problem }) => problem))].map((problem) => {
        const positions = problems.flatMap((found) => (found.problem === problem ? (found.position ?? []) : []));
        return (
          <Notice key={problem} tone="doubt">
            {positions.length > 0 && (
              <b>{t("goods-in.inLines", { count: positions.length, lines: positions.join(", ") })} </b>
            )}
            {t(`goods-in.problems.${problem}`)}
          </Notice>
        );
      })}
    </Dialog>
  );
}

export function UnlockDialog({ delivery, onClose }: Props) {
  const [reason, setReason] = useState("");
  const unlock = async () => (await changeDelivery(delivery.id, { op: "unlock", reason })) && onClose();
  return (
    <Dialog
      title={t("goods-in.unlock")}
      description={t("goods-in.unlockText")}
      submit={{ label: t("goods-in.unlock"), disabled: !reason.trim() }}
      onSubmit={unlock}
      onClose={onClose}
    >
      <Labelled label={t("goods-in.fields.why")}>
        <TextInput value={reason} maxLength={500} onChange={setReason} />
      </Labelled>
    </Dialog>
  );
}

/** The words for the values of each field that holds one of a few. */
const VOCABULARIES: Record<string, string> = {
  state: "states",
  result: "results",
  seal: "seals",
  lotCheck: "methods",
  expiryCheck: "methods",
  stock: "ends",
};

function Detail({ delivery, detail: { subject, before, after } }: { delivery: Delivery; detail: HistoryDetail }) {
  const [kind = "", number, name = kind] = subject.split(".");
  const word = (key: string, defaultValue: string) => t(`goods-in.${key}` as "goods-in.title", { defaultValue });
  const position = delivery.lines.findIndex(({ line }) => String(line) === number) + 1;
  const place = kind === "line" && t("goods-in.inLines", { count: 1, lines: position || "–" });
  const shown = (value: string) =>
    name === "signedAt"
      ? formatMoment(value)
      : VOCABULARIES[name]
        ? word(`${VOCABULARIES[name]}.${value}`, value)
        : name === "arrivedAt"
          ? value.replace("T", " ")
          : value;
  return (
    <div>
      <span className="muted">
        {place} {word(`${kind === "scan" ? "outcomes" : "fields"}.${name}`, name)}{" "}
      </span>
      {before !== null && <del>{shown(before)}</del>} {after !== null && <b>{shown(after)}</b>}
    </div>
  );
}

export function HistoryDialog({ delivery, onClose }: Props) {
  const history = useQuery({
    queryKey: ["goods-in", "history", delivery.id],
    queryFn: () => call(routes.deliveries[":id"].history.$get(byId(delivery.id))),
  });
  return (
    <Dialog title={t("goods-in.history")} size="wide" onClose={onClose}>
      <Loaded query={history}>
        {(entries) => (
          <table className="table goods-history">
            <tbody>
              {entries.map(({ id, at, actor, details }) => (
                <tr key={id}>
                  <td className="nowrap muted">{formatMoment(at)}</td>
                  <td>{actor}</td>
                  <td>
                    {details
                      .filter(({ subject, after }) => after !== null || !subject.startsWith("scan."))
                      .map((detail) => (
                        <Detail key={detail.subject} delivery={delivery} detail={detail} />
                      ))}
                  </td>
                </tr>
              ))}
            </tbody>
            {entries.length === 0 && <caption className="muted">{t("goods-in.noHistory")}</caption>}
          </table>
        )}
      </Loaded>
    </Dialog>
  );
}
