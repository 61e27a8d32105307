import { t } from "i18next";
import { FIELD_NAMES, type FieldName, isBookedKind, KINDS } from "../../domain/document.ts";
import { ReviewExtras } from "../advisor/review-extras.tsx";
import { changeBooking } from "../api/documents.ts";
import { Select } from "../ui/inputs.tsx";
import { BookingSection } from "./booking.tsx";
import { useFields } from "./fields.tsx";
import { ItemGrid, TaxGrid } from "./grid.tsx";
import { ReviewNotices } from "./notices.tsx";
import { Section } from "./section.tsx";
import { useReview } from "./session.ts";
import { SumsBadge, SumWarnings } from "./sums.tsx";

const MAIN: FieldName[] = ["merchant", "date", "currency", "number", "dueDate"];
const AMOUNTS: FieldName[] = ["subtotal", "discount", "service", "tip", "rounding", "tax", "total"];
const DETAILS = FIELD_NAMES.filter((name) => !MAIN.includes(name) && !AMOUNTS.includes(name));

function Pairs() {
  const { pairs } = useReview().document;
  if (pairs.length === 0) return null;
  return (
    <details className="review-section">
      <summary>{t("review.pairs", { count: pairs.length })}</summary>
      <dl className="pairs">
        {pairs.flatMap(({ key, value }, index) => {
          const id = `${index} ${key}`;
          return [<dt key={id}>{key}</dt>, <dd key={`${id} value`}>{value}</dd>];
        })}
      </dl>
    </details>
  );
}

export function ReviewForm({ hasItems }: { hasItems: boolean }) {
  const { document } = useReview();
  const [main, amounts, details] = [useFields(MAIN), useFields(AMOUNTS), useFields(DETAILS)];
  const kind = (
    <Select
      className="input quiet"
      aria-label={t("common.kind")}
      value={document.kind}
      options={KINDS.map((value) => ({ value, label: t(`common.kinds.${value}`) }))}
      onChange={(kind) => changeBooking(document.id, { kind })}
    />
  );
  return (
    <div className="review-form">
      <ReviewNotices />
      <Section
        title={t("review.document")}
        actions={
          <>
            {kind}
            {main.menu(t("review.addField"))}
          </>
        }
      >
        <div className="fields">{main.boxes}</div>
      </Section>
      <Section
        title={t("review.amounts")}
        actions={
          <>
            <SumsBadge />
            {amounts.menu(t("review.addAmount"))}
          </>
        }
      >
        <div className="fields">{amounts.boxes}</div>
        <SumWarnings about={({ name }) => name === "subtotalAddsUpToTotal"} />
      </Section>
      {(isBookedKind(document.kind) || document.taxes.length > 0) && <TaxGrid />}
      <BookingSection />
      <ReviewExtras />
      {hasItems && <ItemGrid />}
      <Section title={t("review.details")} actions={details.menu(t("review.addDetail"))}>
        <div className="fields">{details.boxes}</div>
        <SumWarnings about={({ name }) => name === "cashLessChangeIsTotal"} />
      </Section>
      <Pairs />
    </div>
  );
}
