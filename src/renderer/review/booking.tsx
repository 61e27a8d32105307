import { t } from "i18next";
import { Split } from "lucide-react";
import { useRef } from "react";
import { isBookedKind } from "../../domain/document.ts";
import { type BookingChanges, changeBooking } from "../api/documents.ts";
import { useCategories } from "../api/lists.ts";
import { CategorySelect, PaidFromSelect } from "../documents/selects.tsx";
import { Button } from "../ui/button.tsx";
import { Checkbox, Labelled } from "../ui/inputs.tsx";
import { useKeys } from "../ui/keys.tsx";
import { SavedInput } from "../ui/saved-input.tsx";
import { focus } from "./focus.ts";
import { REVIEW_KEYS } from "./keys.ts";
import { Section } from "./section.tsx";
import { useReview } from "./session.ts";
import { Shares } from "./shares.tsx";

export function BookingSection() {
  const { document, openDialog } = useReview();
  const category = useCategories().find(({ id }) => id === document.categoryId);
  const [categoryBox, paidFromBox] = [useRef<HTMLSelectElement>(null), useRef<HTMLSelectElement>(null)];
  const noteBox = useRef<HTMLInputElement>(null);
  const change = (changes: BookingChanges) => changeBooking(document.id, changes);
  useKeys({
    [REVIEW_KEYS.category]: () => focus(categoryBox.current),
    [REVIEW_KEYS.paidFrom]: () => focus(paidFromBox.current),
    [REVIEW_KEYS.note]: () => focus(noteBox.current),
  });
  const canBeBooked = isBookedKind(document.kind) && document.supportsId === null;
  const isBooked = canBeBooked && !document.doNotBook;
  const actions = canBeBooked ? (
    <>
      <Checkbox
        label={t("common.doNotBook")}
        checked={document.doNotBook}
        onChange={(doNotBook) => change({ doNotBook })}
      />
      <Button look="quiet" isSmall icon={Split} disabled={!isBooked} onClick={() => openDialog("split")}>
        {t("review.split.short")}
      </Button>
    </>
  ) : (
    <span className="muted small">{t("review.neverBooked")}</span>
  );
  return (
    <Section title={t("review.booking")} actions={actions}>
      <div className="booking fields">
        {isBooked && (
          <>
            <Labelled label={t("common.category")}>
              <CategorySelect
                ref={categoryBox}
                value={document.categoryId}
                onChange={(categoryId) => change({ categoryId })}
              />
            </Labelled>
            <Labelled label={t("common.paidFrom")}>
              <PaidFromSelect
                ref={paidFromBox}
                value={document.paidFromId}
                onChange={(paidFromId) => change({ paidFromId })}
              />
            </Labelled>
            <Labelled label={t("common.account")}>
              <SavedInput
                value={document.account}
                placeholder={category?.account ?? ""}
                onSave={(account) => change({ account })}
              />
            </Labelled>
            <Labelled label={t("common.taxCode")}>
              <SavedInput
                value={document.taxCode}
                placeholder={category?.taxCode ?? ""}
                onSave={(taxCode) => change({ taxCode })}
              />
            </Labelled>
          </>
        )}
        <Labelled label={t("common.note")}>
          <SavedInput ref={noteBox} value={document.note} onSave={(note) => change({ note: note ?? "" })} />
        </Labelled>
      </div>
      {isBooked && document.split && <Shares shares={document.shares} />}
    </Section>
  );
}
