import { t } from "i18next";
import { addDays, lastDayOf } from "../../domain/dates.ts";
import { isZero, sum } from "../../domain/money.ts";
import type { DocumentFilter, Spending } from "../../domain/stored.ts";
import { useCategoryName } from "../api/lists.ts";
import { showDocuments } from "../documents/search.ts";
import { formatDate, formatDecimal, formatMoney, formatNumber } from "../i18n/format.ts";
import { Notice } from "../ui/feedback.tsx";
import { Card } from "../ui/layout.tsx";
import { type Bar, BarChart } from "./bar-chart.tsx";

const MOST_RANKED = 8;
/** A gap longer than this is left out: one misread year would otherwise squeeze every bar to a hair. */
const LONGEST_GAP_MONTHS = 6;

function monthBars(byMonth: Spending["byMonth"]): Bar[] {
  return byMonth.flatMap(({ month, total }, index) => {
    if (!month) return { label: t("charts.noDate"), amount: total };
    const next = byMonth[index + 1]?.month ?? month;
    const gap: Bar[] = [];
    const after = (each: string) => addDays(lastDayOf(each), 1).slice(0, month.length);
    for (let each = after(month); each < next && gap.length <= LONGEST_GAP_MONTHS; each = after(each)) {
      gap.push({ label: formatDate(each), amount: "0" });
    }
    return [{ label: formatDate(month), amount: total }, ...(gap.length > LONGEST_GAP_MONTHS ? [] : gap)];
  });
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
  const { currency, unreviewed, privateTotal } = spending;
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
      {unreviewed > 0 && <Notice tone="doubt">{t("charts.unreviewed", { count: unreviewed })}</Notice>}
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
