import { t } from "i18next";
import { ScanLine } from "lucide-react";
import { useState } from "react";
import type { Decision, Delivery, DeliveryLine, Scan } from "../../domain/goods-in.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/feedback.tsx";
import { Select } from "../ui/inputs.tsx";
import { changeDelivery } from "./desk.ts";

const pair = (lot: string | null, expiry: string | null) => `${lot ?? "–"} · ${expiry ?? "–"}`;

type Values = Pick<Scan, "lot" | "expiry">;

/** Marks the characters that the other does not have in the same place. A month is compared as far as it goes. */
function Compared({ values, other }: { values: Values; other: Values }) {
  const marked = (text: string | null, against: string | null) =>
    [...[...(text ?? "–")].entries()].map(([at, character]) =>
      character === against?.[at] ? character : <mark key={at}>{character}</mark>,
    );
  return (
    <dd className="lot">
      {marked(values.lot, other.lot)} ·{" "}
      {marked(values.expiry, (other.expiry ?? "") + (values.expiry ?? "").slice(other.expiry?.length))}
    </dd>
  );
}

function Difference({ delivery, scan, line: own }: { delivery: Delivery; scan: Scan; line?: DeliveryLine }) {
  const [chosen, choose] = useState("");
  const line = own ?? delivery.lines.find((each) => String(each.line) === chosen);
  const decide = (decision: Decision) =>
    changeDelivery(delivery.id, { op: "decide", scan: scan.id, decision, line: line?.line });
  const button = (decision: Decision) => (
    <Button isSmall onClick={() => decide(decision)}>
      {t(`goods-in.decide.${decision}`)}
    </Button>
  );
  const correct = ({ line }: DeliveryLine) => {
    for (const name of ["lot", "expiry"] as const) {
      if (scan[name] && scan[name] !== own?.[name])
        changeDelivery(delivery.id, { op: "cell", line, name, value: scan[name] });
    }
  };
  const lines = delivery.lines.map(({ line, name }, index) => ({
    value: String(line),
    label: `${index + 1}. ${name ?? ""}`,
  }));
  return (
    <Notice tone="bad" icon={ScanLine}>
      <div className="stack difference">
        <b>{t(own ? "goods-in.scan.differs" : "goods-in.scan.notOnNote")}</b>
        <dl>
          <dt>{t("goods-in.scan.pack")}</dt>
          <Compared values={scan} other={line ?? scan} />
          {line && <dt>{t("goods-in.scan.note")}</dt>}
          {line && <Compared values={line} other={scan} />}
        </dl>
        <div className="row wrap">
          {!own && (
            <Select
              aria-label={t("goods-in.scan.whichLine")}
              value={chosen}
              options={[{ value: "", label: t("goods-in.scan.whichLine") }, ...lines]}
              onChange={choose}
            />
          )}
          {own && own.lotCheck !== "scan" && (
            <Button isSmall onClick={() => correct(own)}>
              {t("goods-in.decide.misread")}
            </Button>
          )}
          {line && button("pack")}
          {line && button("note")}
          {button("ownLine")}
          {button("dismissed")}
        </div>
      </div>
    </Notice>
  );
}

/** The scans of one line, or without a line those that found none. */
export function ScanNotes({ delivery, line }: { delivery: Delivery; line?: DeliveryLine }) {
  const scans = delivery.scans.filter((scan) => scan.line === (line?.line ?? null));
  const traces = scans.filter(({ outcome }) => outcome === "trace");
  return (
    <>
      {scans.map((scan) => {
        if (scan.outcome === "differs") return <Difference key={scan.id} delivery={delivery} scan={scan} line={line} />;
        if (scan.outcome !== "note" && scan.outcome !== "pack") return null;
        return (
          <small key={scan.id} className="muted">
            {t(`goods-in.decided.${scan.outcome}`, {
              pack: pair(scan.lot, scan.expiry),
              note: pair(scan.noteLot, scan.noteExpiry),
            })}
          </small>
        );
      })}
      {traces.length > 0 && (
        <details className="small muted">
          <summary>{t("goods-in.scan.traces", { count: traces.length })}</summary>
          <p className="digits">{traces.map(({ text }) => text).join(" ")}</p>
        </details>
      )}
    </>
  );
}
