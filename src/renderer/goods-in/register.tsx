import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { ClipboardList, Printer } from "lucide-react";
import { useEffect, useState } from "react";
import { createPortal, flushSync } from "react-dom";
import { today } from "../../domain/dates.ts";
import type { Period } from "../../domain/exports.ts";
import type { Delivery, DeliveryField, DeliveryLine, LineField } from "../../domain/goods-in.ts";
import { presetPeriod } from "../../domain/periods.ts";
import { call } from "../api/client.ts";
import { useOpenLibrary } from "../api/status.ts";
import { TableDownload } from "../exports/download.tsx";
import { useFirstRows } from "../exports/first-rows.tsx";
import { PeriodPicker } from "../exports/period.tsx";
import { formatDecimal, formatMoment } from "../i18n/format.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState, Loaded, Notice } from "../ui/feedback.tsx";
import { resultText } from "./badges.tsx";
import { routes } from "./desk.ts";

/** Each column stacks the fields that it names, so that the whole record fits across a page. */
// biome-ignore format: a table
const COLUMNS: LineField[][] = [
  ["name", "form", "strength"], ["manufacturer", "holder", "approval"], ["lot"], ["made"], ["expiry"],
  ["ordered"], ["delivered"], ["accepted"], ["result", "reason", "action"],
];
const QUANTITIES: (LineField | undefined)[] = ["ordered", "delivered", "accepted"];
const FACTS: DeliveryField[] = ["number", "arrivedAt", "orderNumber", "temperature", "seal"];
const FIRST_DELIVERIES = 30;

function cellText(line: DeliveryLine, name: LineField): string | null {
  const value = line[name];
  if ((name === "lot" || name === "expiry") && !line[`${name}Check`])
    return `${value ?? ""} (${t("goods-in.unconfirmed")})`;
  if (!value) return null;
  return name === "result" ? resultText(value) : QUANTITIES.includes(name) ? formatDecimal(value) : value;
}

function factsOf(delivery: Delivery): string {
  const shown = (name: DeliveryField, value: string) =>
    name === "seal"
      ? t(`goods-in.seals.${value as "present"}`)
      : name === "arrivedAt"
        ? value.replace("T", " ")
        : value;
  const facts = FACTS.flatMap((name) =>
    delivery[name] ? `${t(`goods-in.fields.${name}`)}: ${shown(name, delivery[name])}` : [],
  );
  const { checker, signedAt, state } = delivery;
  return [
    ...facts,
    signedAt ? `${t("goods-in.fields.checker")}: ${checker}, ${formatMoment(signedAt)}` : t(`goods-in.states.${state}`),
  ].join(" · ");
}

function RegisterTable({ deliveries }: { deliveries: Delivery[] }) {
  const classOf = ([name]: LineField[]) =>
    QUANTITIES.includes(name)
      ? "amount"
      : name === "lot"
        ? "lot"
        : name === "made" || name === "expiry"
          ? "nowrap"
          : undefined;
  return (
    <table className="table compact register">
      <thead>
        <tr>
          {COLUMNS.map((names) => (
            <th key={names[0]} className={QUANTITIES.includes(names[0]) ? "amount" : undefined}>
              {t(`goods-in.fields.${names[0] ?? "name"}`)}
            </th>
          ))}
        </tr>
      </thead>
      {deliveries.map((delivery) => (
        <tbody key={delivery.id}>
          <tr className="register-delivery">
            <td colSpan={COLUMNS.length}>
              <b>{delivery.supplier}</b> · {factsOf(delivery)}
            </td>
          </tr>
          {delivery.lines.map((line) => (
            <tr key={line.line}>
              {COLUMNS.map((names) => (
                <td key={names[0]} className={classOf(names)}>
                  {names.map((name) => (
                    <div key={name}>{cellText(line, name)}</div>
                  ))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

/** What the printer gets in place of the screen. It is made only while printing, since it may be very long. */
export function PrintedRegister({ deliveries, period = {} }: { deliveries: Delivery[]; period?: Period }) {
  const business = useOpenLibrary((open) => open.business.name);
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    addEventListener("beforeprint", () => flushSync(() => setPrinting(true)), stop);
    addEventListener("afterprint", () => setPrinting(false), stop);
    return () => stop.abort();
  }, []);
  if (!isPrinting) return null;
  const days = (period.from || period.to) && `${period.from ?? ""} – ${period.to ?? ""}`;
  return createPortal(
    <div className="printed">
      <h1>{[t("goods-in.registerTitle"), business, days].filter(Boolean).join(" · ")}</h1>
      <RegisterTable deliveries={deliveries} />
    </div>,
    document.body,
  );
}

function Rows({ deliveries }: { deliveries: Delivery[] }) {
  const [shown, more] = useFirstRows(deliveries, FIRST_DELIVERIES);
  if (deliveries.length === 0) return <EmptyState icon={ClipboardList} title={t("goods-in.noneSigned")} />;
  return (
    <div className="card goods-list">
      <RegisterTable deliveries={shown} />
      {more}
    </div>
  );
}

export function RegisterTab() {
  const [period, setPeriod] = useState<Period>(() => presetPeriod("thisMonth", today()));
  const register = useQuery({
    queryKey: ["goods-in", "register", period],
    queryFn: () => call(routes.register.$get({ query: period })),
  });
  const { deliveries = [], unsigned = [] } = register.data ?? {};
  return (
    <>
      <div className="row wrap">
        <PeriodPicker value={period} onChange={setPeriod} />
        <span className="grow" />
        <Button icon={Printer} disabled={deliveries.length === 0} onClick={() => print()}>
          {t("goods-in.print")}
        </Button>
        <TableDownload path="/api/goods-in/register/file" query={{ ...period }} name={t("goods-in.registerTitle")} />
      </div>
      {unsigned.length > 0 && <Notice tone="doubt">{t("goods-in.unsigned", { count: unsigned.length })}</Notice>}
      <Loaded query={register}>{() => <Rows deliveries={deliveries} />}</Loaded>
      <PrintedRegister deliveries={deliveries} period={period} />
    </>
  );
}
