import { t } from "i18next";
import { CircleCheck } from "lucide-react";
import { checkSums, type Figures, type SumCheck } from "../../domain/checks.ts";
import { absolute, subtract } from "../../domain/money.ts";
import { formatDecimal } from "../i18n/format.ts";
import { Badge, Notice } from "../ui/feedback.tsx";
import { draftValue, useReview, useSession } from "./session.ts";
import type { AnyRow } from "./slots.ts";

/** The document's figures with what is being typed laid over them. */
export function useLiveFigures(): Figures {
  const { document } = useReview();
  const drafts = Object.values(useSession((state) => state.drafts)).filter((draft) => draft !== undefined);
  const typedIn = (prefix: string) =>
    Object.fromEntries(
      drafts
        .filter(({ slot }) => slot.key.startsWith(prefix))
        .map((draft) => [draft.slot.key.slice(prefix.length), { value: draftValue(draft) ?? "" }]),
    );
  const live = ({ id, cells }: AnyRow) => ({ ...cells, ...typedIn(`${id}.`) });
  return {
    fields: { ...document.fields, ...typedIn("") },
    taxes: document.taxes.map(live),
    items: document.items.map(live),
  };
}

function checkText({ name, row = 0, computed, stated }: SumCheck): string {
  return t(`review.checks.${name}`, {
    number: row + 1,
    computed: formatDecimal(computed),
    stated: formatDecimal(stated),
  });
}

export function SumsBadge() {
  const checks = checkSums(useLiveFigures());
  if (checks.length === 0 || checks.some((check) => !check.passed)) return null;
  return (
    <Badge tone="good" icon={CircleCheck}>
      {t("review.sumsAgree")}
    </Badge>
  );
}

/** Sums that do not come out. They warn, and never stand in the way of confirming. */
export function SumWarnings({ about }: { about: (check: SumCheck) => boolean }) {
  const failed = checkSums(useLiveFigures()).filter((check) => !check.passed && about(check));
  if (failed.length === 0) return null;
  return (
    <Notice tone="doubt">
      {failed.map((check) => (
        <p key={`${check.name} ${check.row}`} className="small">
          {checkText(check)}{" "}
          <b>{t("review.difference", { amount: formatDecimal(absolute(subtract(check.computed, check.stated))) })}</b>
        </p>
      ))}
    </Notice>
  );
}
