import { t } from "i18next";
import { Check, CircleDashed, PenLine, ShieldCheck, TriangleAlert } from "lucide-react";
import type { FieldState } from "../../domain/document.ts";
import type { Slot } from "./slots.ts";

type SlotState = FieldState | "missing" | "absent";

export const STATE_ICONS = {
  proven: ShieldCheck,
  likely: Check,
  doubtful: TriangleAlert,
  typed: PenLine,
  missing: CircleDashed,
};

export function stateOf({ field, isInDoubt }: Slot): SlotState {
  if (!field) return isInDoubt ? "missing" : "absent";
  return field.state;
}

/** Why a value has its state, in a sentence. */
export function whyText(slot: Slot): string {
  const state = stateOf(slot);
  const reason = slot.field?.reason;
  if (state === "doubtful" && !slot.isInDoubt) return t("review.why.passed");
  if (slot.needsComparing) return t("review.why.unvouched");
  return reason && state !== "typed" ? t(`review.reasons.${reason}`) : t(`review.why.${state}`);
}

export function StateIcon({ slot }: { slot: Slot }) {
  const state = stateOf(slot);
  if (state === "absent") return null;
  const Icon = STATE_ICONS[state];
  return (
    <span className="state-icon" title={`${t(`review.states.${state}`)}: ${whyText(slot)}`}>
      <Icon />
    </span>
  );
}
