import { t } from "i18next";
import type { Share } from "../../domain/stored.ts";
import { useCategoryName } from "../api/lists.ts";
import { formatDecimal } from "../i18n/format.ts";

/** What each category bears, at each tax rate. */
export function Shares({ shares }: { shares: Share[] }) {
  const categoryName = useCategoryName();
  return (
    <table className="table compact" aria-label={t("review.split.shares")}>
      <thead>
        <tr>
          <th>{t("common.category")}</th>
          <th className="amount">{t("common.taxFields.rate")}</th>
          <th className="amount">{t("common.taxFields.net")}</th>
          <th className="amount">{t("common.taxFields.amount")}</th>
          <th className="amount">{t("common.fields.total")}</th>
        </tr>
      </thead>
      <tbody>
        {shares.map(({ categoryId, isPrivate, rate, net, tax, gross }) => (
          <tr key={`${categoryId} ${isPrivate} ${rate} ${gross}`}>
            <th scope="row">{isPrivate ? t("common.private") : categoryName(categoryId)}</th>
            <td className="amount">{rate === null ? "–" : formatDecimal(rate)}</td>
            <td className="amount">{formatDecimal(net)}</td>
            <td className="amount">{formatDecimal(tax)}</td>
            <td className="amount">{formatDecimal(gross)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
