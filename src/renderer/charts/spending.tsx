import { t } from "i18next";
import { addDays, today } from "../../domain/dates.ts";
import { isZero, sum } from "../../domain/money.ts";
import type { DocumentFilter, Spending } from "../../domain/stored.ts";
import { useCategoryName } from "../api/lists.ts";
import { showDocuments } from "../documents/search.ts";
import { formatDate, formatDecimal, formatMoney, formatNumber } from "../i18n/format.ts";
import { Notice } from "../ui/feedback.tsx";
import { Card } from "../ui/layout.tsx";
import { type Bar, BarChart } from "./bar-chart.tsx";

const MOST_RANKED = 8;
/** Months before these share one bar, as do any in the future: one misread year would squeeze every bar to a hair. */
const MOST_MONTHS = 24;

function monthBars(byMonth: Spending["byMonth"]): Bar[] {
  const past = byMonth.flatMap(({ month }) => (month && month <= today() ? month : []));
  const [first = "", last = ""] = [past[0], past.at(-1)];
  const months = last ? [last] : [];
  for (let month = last; month > first && months.length < MOST_MONTHS; months.unshift(month)) {
    month = addDays(`${month}-01`, -1).slice(0, month.length);
  }
  const bar = (label: string, includes: (month: string | null) => unknown): Bar => ({
    label,
    amount: sum(byMonth.filter(({ month }) => includes(month)).map(({ total }) => total)),
  });
  const ifAny = (gathered: Bar) => (isZero(gathered.amount) ? [] : [gathered]);
  return [
    ...ifAny(bar(t("charts.earlier"), (month) => month && month < (months[0] ?? ""))),
    ...months.map((each) => bar(formatDate(each), (month) => month === each)),
    ...ifAny(bar(t("charts.future"), (month) => month && month > last)),
    ...ifAny(bar(t("charts.noDate"), (month) => !month)),
  ];
}

function Ranking({ bars, currency }: { bars: (Bar & { filter?: DocumentFilter })[]; currency: string | null }) {
  const rest = bars.slice(MOST_RANKED).map(({ amount }) => amount);
  const shown = bars.slice(0, MOST_RANKED);
  if (rest.length > 0) shown.push({ label: t("charts.others", { count: rest.length }), amount: sum(rest) });
  const most = Math.max(...shown.map(({ amount }) => Number(amount)));
  return (
    <ol className="ranking">
      {shown.map(({ label, amount, filter }) => (
        <li key={`${label} ${amount}`}>
          <button type="button" disabled={!filter} onClick={() => filter && showDocuments(filter)}>
            <span className="clip">{label}</span>
            <span className="bar" style={{ width: `${Math.max(0, Number(amount) / most) * 100}%` }} />
            <span className="amount">{formatMoney(amount, currency)}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function SpendingCharts({ spending, period }: { spending: Spending; period: DocumentFilter }) {
  const { currency, unreviewed, suspectedDuplicates, privateTotal } = spending;
  const categoryName = useCategoryName();
  const money = (amount: string) => formatMoney(amount, currency);
  const within = { ...period, currency: currency ?? undefined };
  const figures = [
    [t("charts.spent"), money(spending.total)],
    [t("charts.tax"), money(spending.tax)],
    ...(isZero(privateTotal) ? [] : [[t("charts.private"), money(privateTotal)]]),
    [t("documents.title"), formatNumber(spending.documents)],
  ];
  return (
    <>
      {unreviewed + suspectedDuplicates > 0 && (
        <Notice tone="doubt">
          {unreviewed > 0 && t("charts.unreviewed", { count: unreviewed })}{" "}
          {suspectedDuplicates > 0 && t("charts.duplicates", { count: suspectedDuplicates })}
        </Notice>
      )}
      <dl className="figures card">
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd className="digits">{figure}</dd>
          </div>
        ))}
      </dl>
      <div className="charts">
        <Card title={t("charts.byMonth")}>
          <BarChart bars={monthBars(spending.byMonth)} currency={currency} />
        </Card>
        <Card title={t("charts.byCategory")}>
          <Ranking
            currency={currency}
            bars={spending.byCategory.map(({ categoryId, total }) => ({
              label: categoryName(categoryId),
              amount: total,
              filter: { ...within, categoryId },
            }))}
          />
        </Card>
        <Card title={t("charts.bySupplier")}>
          <Ranking
            currency={currency}
            bars={spending.bySupplier.map(({ name, total }) => ({
              label: name ?? t("common.notSet"),
              amount: total,
              filter: name ? { ...within, search: name } : undefined,
            }))}
          />
        </Card>
        <Card title={t("review.taxes")}>
          <table className="table">
            <thead>
              <tr>
                <th>{t("common.taxFields.rate")}</th>
                <th className="amount">{t("common.taxFields.net")}</th>
                <th className="amount">{t("common.taxFields.amount")}</th>
              </tr>
            </thead>
            <tbody>
              {spending.taxByRate.map(({ rate, net, tax }) => (
                <tr key={rate}>
                  <th scope="row">{rate === null ? t("charts.noRate") : formatDecimal(rate)}</th>
                  <td className="amount">{money(net)}</td>
                  <td className="amount">{money(tax)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Card>
      </div>
    </>
  );
}
