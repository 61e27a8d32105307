import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import type { Period } from "../../domain/exports.ts";
import { act } from "../api/act.ts";
import { api, call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { useOpenLibrary } from "../api/status.ts";
import { formatDate, formatDecimal, formatMoney } from "../i18n/format.ts";
import { Badge } from "../ui/feedback.tsx";
import { Card } from "../ui/layout.tsx";
import { FigureInput } from "./figure-input.tsx";
import { useFirstRows } from "./first-rows.tsx";
import { DocumentLink } from "./preview.tsx";

const FIRST_MONTHS = 6;

export function ForeignCard({ period }: { period: Period }) {
  const home = useOpenLibrary(({ business }) => business.currency);
  const { data = [] } = useQuery({
    queryKey: ["exports", "foreign", period],
    queryFn: () => call(api.exports.foreign.$get({ query: period })),
  });
  const [months, more] = useFirstRows(data, FIRST_MONTHS);
  if (data.length === 0) return null;
  return (
    <Card title={t("exports.foreign.title")} description={t("exports.foreign.text")}>
      <table className="table foreign">
        {months.map(({ currency, month, rate, documents }) => (
          <tbody key={currency + month}>
            <tr>
              <th colSpan={2}>{formatDate(month)}</th>
              <td className="amount muted">1 {currency} =</td>
              <td>
                <FigureInput
                  aria-label={t("exports.foreign.rate", { currency, month: formatDate(month) })}
                  placeholder={t("exports.foreign.sources.rate")}
                  value={rate}
                  onSave={(rate) => act(() => api.exports.rates.$put({ json: { currency, month, rate } }))}
                />
              </td>
              <td className="muted">{home}</td>
            </tr>
            {documents.map(({ id, date, supplier, total, home: cost }) => (
              <tr key={id}>
                <td className="nowrap muted">{formatDate(date ?? "")}</td>
                <td>
                  <DocumentLink id={id} supplier={supplier} />
                </td>
                <td className="amount">{formatMoney(total ?? "", currency)}</td>
                <td>
                  <FigureInput
                    aria-label={t("exports.foreign.cost", { supplier: supplier ?? id })}
                    placeholder={cost ? formatDecimal(cost.total) : home}
                    value={cost?.source === "typed" ? cost.total : null}
                    onSave={(amount) =>
                      act(() => api.exports.documents[":id"]["home-amount"].$put({ ...byId(id), json: { amount } }))
                    }
                  />
                </td>
                <td>
                  <Badge tone={cost ? "good" : "doubt"}>{t(`exports.foreign.sources.${cost?.source ?? "none"}`)}</Badge>
                </td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
      {more}
    </Card>
  );
}
