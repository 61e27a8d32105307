import { t } from "i18next";
import type { Box } from "../../domain/document.ts";
import { showValue } from "../i18n/values.ts";
import { KeyHint } from "../ui/keys.tsx";
import { focusSlot } from "./focus.ts";
import { REVIEW_KEYS } from "./keys.ts";
import { type Session, useReview, useSession } from "./session.ts";
import type { Slot } from "./slots.ts";

interface Reading {
  text: string;
  boxes: Box[];
}

/** The slot's value and then its runners-up, turned so that the one after what is shown comes first. */
function otherReadings({ field, kind }: Slot, shown: string | undefined): Reading[] {
  const readings = [field ?? [], field?.runnersUp ?? []]
    .flat()
    .map(({ value, boxes }) => ({ text: showValue(kind, value), boxes }))
    .filter(({ text }, index, list) => text && list.findIndex((other) => other.text === text) === index);
  const at = readings.findIndex(({ text }) => text === (shown ?? showValue(kind, field?.value ?? "")));
  return [...readings.slice(at + 1), ...readings.slice(0, Math.max(0, at))];
}

export function offerNextReading(session: Session, slot: Slot): void {
  const [next] = otherReadings(slot, session.store.getState().drafts[slot.key]?.text);
  if (next) session.setDraft(slot.key, { slot, ...next });
}

const MOST_SHOWN = 3;

export function RunnersUp({ slot }: { slot: Slot }) {
  const { session } = useReview();
  const shown = useSession(({ drafts }) => drafts[slot.key]?.text);
  const isActive = useSession(({ activeKey }) => activeKey === slot.key);
  if (!slot.field?.runnersUp?.length) return null;
  const readings = otherReadings(slot, shown).slice(0, MOST_SHOWN);

  function take(reading: Reading) {
    focusSlot(slot.key);
    session.setDraft(slot.key, { slot, ...reading });
    session.save(slot.key);
  }

  return readings.map((reading, index) => (
    <button
      key={reading.text}
      type="button"
      className="reading"
      tabIndex={-1}
      aria-label={t("review.takeReading", { value: reading.text })}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => take(reading)}
    >
      <span className="clip">{reading.text}</span>
      {index === 0 && isActive && <KeyHint keys={REVIEW_KEYS.otherReading} />}
    </button>
  ));
}
