import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import type { Box } from "../../domain/document.ts";
import { queries } from "../api/client.ts";
import { suppliersQuery } from "../api/lists.ts";
import { useStatus } from "../api/status.ts";
import { showValue } from "../i18n/values.ts";
import { KeyHint } from "../ui/keys.tsx";
import { focusSlot } from "./focus.ts";
import { REVIEW_KEYS } from "./keys.ts";
import { type Draft, type Session, useReview, useSession } from "./session.ts";
import type { Slot } from "./slots.ts";

interface Reading {
  text: string;
  boxes: Box[];
}

const MOST_SHOWN = 3;

const isTypedName = (draft?: Draft) => draft?.slot.key === "merchant" && !draft.boxes && draft.text !== "";

/** While a supplier's name is being typed, the known suppliers that it could be. */
function completions(typed: string): Reading[] {
  const names = (queries.getQueryData(suppliersQuery.queryKey) ?? []).map(({ name }) => name);
  return names
    .filter((name) => name !== typed && name.toLowerCase().startsWith(typed.toLowerCase()))
    .map((text) => ({ text, boxes: [] }));
}

/** The slot's value and then its runners-up, turned so that the one after what is shown comes first. */
function otherReadings({ field, kind }: Slot, draft?: Draft): Reading[] {
  if (draft && isTypedName(draft)) return completions(draft.text);
  const home = useStatus.getState().status?.open?.business.currency;
  if (kind === "currency" && home && !field && !draft) return [{ text: home, boxes: [] }];
  if (!field?.runnersUp?.length) return [];
  const readings = [field, ...field.runnersUp]
    .map(({ value, boxes }) => ({ text: showValue(kind, value), boxes }))
    .filter(({ text }, index, list) => text && list.findIndex((other) => other.text === text) === index);
  const at = readings.findIndex(({ text }) => text === (draft?.text ?? showValue(kind, field.value)));
  return [...readings.slice(at + 1), ...readings.slice(0, Math.max(0, at))];
}

export function offerNextReading(session: Session, slot: Slot): void {
  const [next] = otherReadings(slot, session.store.getState().drafts[slot.key]);
  if (next) session.setDraft(slot.key, { slot, ...next });
}

/** With `isQuiet`, only the completions of a name. */
export function RunnersUp({ slot, isQuiet }: { slot: Slot; isQuiet?: boolean }) {
  const { session } = useReview();
  const draft = useSession(({ drafts }) => drafts[slot.key]);
  const isActive = useSession(({ activeKey }) => activeKey === slot.key);
  // Thousands of suppliers take a while to list, so they are asked for only once a name is being typed.
  const suppliers = useQuery({ ...suppliersQuery, enabled: isTypedName(draft) }).data;
  if (isQuiet && !(suppliers && isTypedName(draft))) return null;

  function take(reading: Reading) {
    focusSlot(slot.key);
    session.setDraft(slot.key, { slot, ...reading });
    session.save(slot.key);
  }

  return otherReadings(slot, draft)
    .slice(0, MOST_SHOWN)
    .map((reading, index) => (
      <button
        key={reading.text}
        type="button"
        className="reading"
        tabIndex={-1}
        title={t("review.takeReading", { value: reading.text })}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => take(reading)}
      >
        <span className="clip">{reading.text}</span>
        {index === 0 && isActive && <KeyHint keys={REVIEW_KEYS.otherReading} />}
      </button>
    ));
}
