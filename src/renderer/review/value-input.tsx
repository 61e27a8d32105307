import { t } from "i18next";
import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import { runCommand } from "../app/commands.ts";
import { showValue } from "../i18n/values.ts";
import { handleKeys } from "../ui/keys.tsx";
import { doubts, focus, focusCellBeside, focusConfirm, focusDoubt, focusNeighbour } from "./focus.ts";
import { REVIEW_KEYS } from "./keys.ts";
import { offerNextReading } from "./readings.tsx";
import { useReview, useSession } from "./session.ts";
import type { Slot } from "./slots.ts";
import { isStop } from "./slots.ts";
import { StateIcon, stateOf, whyText } from "./state.tsx";

/** One value of a document, in a field or a grid cell, and all that the keyboard does there. */
export function ValueInput({ slot }: { slot: Slot }) {
  const { session, confirm } = useReview();
  const input = useRef<HTMLInputElement>(null);
  const draft = useSession(({ drafts }) => drafts[slot.key]);
  const text = draft?.text ?? showValue(slot.kind, slot.field?.value ?? "");
  const state = stateOf(slot);

  // Text that came from elsewhere than the keyboard is selected, so that typing replaces it.
  const isTyped = draft !== undefined && !draft.boxes;
  useLayoutEffect(() => {
    if (text && !isTyped && input.current === document.activeElement) input.current?.select();
  }, [text, isTyped]);

  function onKeyDown({ currentTarget: box, nativeEvent }: KeyboardEvent<HTMLInputElement>) {
    const unseenDoubt = () => doubts().find(({ dataset }) => !session.visited.has(dataset.slot ?? ""));
    const unlessTyping = (run: () => void) => () => !draft && run();
    const sideways = (step: 1 | -1) => () =>
      (step > 0 ? box.selectionEnd === text.length : box.selectionStart === 0) &&
      box.selectionStart === box.selectionEnd &&
      focusCellBeside(box, step);
    handleKeys(
      {
        // Enter after typing is a habit, and must not pass doubts that have not been looked at.
        [REVIEW_KEYS.confirm]: () => nativeEvent.repeat || (draft && focus(unseenDoubt())) || confirm(),
        [REVIEW_KEYS.nextDoubt]: () =>
          (box.closest("[data-new-row]") && focusCellBeside(box, 1)) ||
          focusDoubt(box, 1) ||
          focus(unseenDoubt()) ||
          focusConfirm(),
        [REVIEW_KEYS.previousDoubt]: () => focusDoubt(box, -1),
        [REVIEW_KEYS.otherReading]: () => offerNextReading(session, slot),
        [REVIEW_KEYS.nextField]: () => focusNeighbour(box, 1) || focusConfirm(),
        [REVIEW_KEYS.previousField]: () => focusNeighbour(box, -1),
        ArrowRight: sideways(1),
        ArrowLeft: sideways(-1),
        Escape: () => (draft ? session.setDraft(slot.key, undefined) : focusConfirm()),
        "$mod+z": () => (draft ? session.setDraft(slot.key, undefined) : runCommand("undo")),
        "$mod+Shift+z": unlessTyping(() => runCommand("redo")),
        "$mod+y": unlessTyping(() => runCommand("redo")),
        "?": unlessTyping(() => runCommand("shortcuts")),
      },
      nativeEvent,
    );
  }

  return (
    <span className="value" data-state={state} data-kind={slot.kind} data-doubt={slot.isInDoubt || undefined}>
      <input
        ref={input}
        id={`slot-${slot.key}`}
        value={text}
        placeholder={state === "missing" ? t("review.states.missing") : undefined}
        autoComplete="off"
        spellCheck={false}
        aria-label={slot.label}
        aria-description={state === "absent" ? undefined : `${t(`review.states.${state}`)}. ${whyText(slot)}`}
        aria-invalid={draft?.isRefused}
        data-slot={slot.key}
        data-doubt={isStop(slot) || undefined}
        onChange={(event) => session.setDraft(slot.key, { slot, text: event.target.value })}
        onKeyDown={onKeyDown}
        onFocus={({ target }) => {
          target.select();
          session.visited.add(slot.key);
          session.store.setState({ activeKey: slot.key });
        }}
        onBlur={() => {
          session.store.setState({ activeKey: undefined });
          session.save(slot.key);
        }}
      />
      <StateIcon slot={slot} />
    </span>
  );
}

/** Says what a slot accepts, once it has refused something. */
export function useRefusal(slot: Slot): string | undefined {
  const isRefused = useSession(({ drafts }) => drafts[slot.key]?.isRefused);
  if (!isRefused || slot.kind === "text") return undefined;
  const example = { amount: "1234.50", date: "2026-03-24", time: "14:05", currency: "EUR" }[slot.kind];
  return t(`review.refused.${slot.kind}`, { example: showValue(slot.kind, example) });
}
