import { t } from "i18next";
import { ChevronRight } from "lucide-react";
import { Fragment } from "react";
import { Link } from "wouter";
import type { ExportPreview, Group, Mention, Omission, Remark, Sums } from "../../domain/exports.ts";
import { formatDate, formatDecimal, formatMoney, formatNumber } from "../i18n/format.ts";
import { openDocument } from "../review/trail.ts";
import { Badge, type Tone } from "../ui/feedback.tsx";

/** What is as it should be, and is told only so that nothing comes as a surprise. */
const HARMLESS: (Omission | Remark)[] = [
  "notBooked",
  "exported",
  "unpaid",
  "foreignTax",
  "asPayment",
  "asJournal",
  "asCreditNote",
  "withoutTax",
];

/** How many documents are left out that the books will want. */
export const countWanted = ({ omitted }: ExportPreview) =>
  omitted.reduce((all, { reason, count }) => all + (HARMLESS.includes(reason) ? 0 : count), 0);

export function DocumentLink({ id, supplier }: Pick<Mention, "id" | "supplier">) {
  return (
    <Link
      to={`/review/${id}`}
      className="document-link"
      onClick={(event) => {
        event.preventDefault();
        openDocument(id, null);
      }}
    >
      {supplier ?? t("exports.unnamed", { id })}
    </Link>
  );
}

function Figures({ net, tax, gross }: Sums) {
  return (
    <>
      <td className="amount">{formatDecimal(net)}</td>
      <td className="amount">{formatDecimal(tax)}</td>
      <td className="amount">{formatDecimal(gross)}</td>
    </>
  );
}

function Totals({ totals, booked }: Pick<ExportPreview, "totals" | "booked">) {
  return (
    <table className="table totals">
      <thead>
        <tr>
          <th>{t("common.fields.currency")}</th>
          <th className="amount">{t("common.taxFields.net")}</th>
          <th className="amount">{t("common.fields.tax")}</th>
          <th className="amount">{t("common.fields.total")}</th>
        </tr>
      </thead>
      <tbody>
        {totals.map(({ currency, count, rates, ...sums }) => (
          <Fragment key={currency}>
            <tr className="totals-sum">
              <th>
                {currency ?? "?"} <span className="muted">{t("exports.documents", { count })}</span>
              </th>
              <Figures {...sums} />
            </tr>
            {rates.map(({ rate, ...part }) => (
              <tr key={rate} className="totals-part">
                <td>{rate === null ? t("exports.noRate") : `${formatDecimal(rate)} %`}</td>
                <Figures {...part} />
              </tr>
            ))}
          </Fragment>
        ))}
      </tbody>
      <tfoot>
        {booked.map(({ currency, ...sums }) => (
          <tr key={currency}>
            <th>{t("exports.booked", { currency: currency ?? "?" })}</th>
            <Figures {...sums} />
          </tr>
        ))}
      </tfoot>
    </table>
  );
}

function Finding({ group, text, tone }: { group: Group<Omission | Remark>; text: string; tone: Tone }) {
  const { count, documents, reason } = group;
  return (
    <details className="finding">
      <summary className="row">
        <ChevronRight />
        <span className="grow">{text}</span>
        <Badge tone={HARMLESS.includes(reason) ? "neutral" : tone}>{formatNumber(count)}</Badge>
      </summary>
      <table className="table compact">
        <tbody>
          {documents.map(({ id, date, supplier, total, currency, detail }) => (
            <tr key={id}>
              <td className="nowrap muted">{date ? formatDate(date) : "–"}</td>
              <td>
                <DocumentLink id={id} supplier={supplier} />
              </td>
              <td className="muted">{detail && `→ ${detail}`}</td>
              <td className="amount">{total && formatMoney(total, currency)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {count > documents.length && (
        <p className="muted small">{t("exports.more", { count: count - documents.length })}</p>
      )}
    </details>
  );
}

/** What is left out comes first: below the totals of a dozen currencies, nobody would see it. */
export function Preview({ preview, showsBooked }: { preview: ExportPreview; showsBooked: boolean }) {
  const { count, totals, booked, omitted, remarks } = preview;
  return (
    <>
      {omitted.length > 0 && (
        <div>
          <h3>{t("exports.leftOut", { count: omitted.reduce((all, group) => all + group.count, 0) })}</h3>
          {omitted.map((group) => (
            <Finding key={group.reason} group={group} tone="doubt" text={t(`exports.omissions.${group.reason}`)} />
          ))}
        </div>
      )}
      {remarks.length > 0 && (
        <div>
          <h3>{t("exports.toKnow")}</h3>
          {remarks.map((group) => (
            <Finding key={group.reason} group={group} tone="doubt" text={t(`exports.remarks.${group.reason}`)} />
          ))}
        </div>
      )}
      {count === 0 ? (
        <p className="muted">{t("exports.nothing")}</p>
      ) : (
        <Totals totals={totals} booked={showsBooked ? booked : []} />
      )}
    </>
  );
}
