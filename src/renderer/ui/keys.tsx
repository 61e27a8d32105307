// Keyboard shortcuts, in tinykeys' notation: "$mod+z" is Command+Z on a Mac and Ctrl+Z elsewhere.
import { t } from "i18next";
import { useEffect, useEffectEvent } from "react";
import { matchKeyBindingPress, parseKeybinding } from "tinykeys";

const IS_MAC = /Mac/.test(navigator.platform);

/** A handler that returns false leaves the key to the browser. */
type KeyMap = Record<string, (event: KeyboardEvent) => unknown>;

export function isTextBox(target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement {
  if (target instanceof HTMLTextAreaElement) return true;
  return target instanceof HTMLInputElement && !["checkbox", "radio", "file"].includes(target.type);
}

function matches(binding: string, event: KeyboardEvent): boolean {
  // Which modifiers make "?" or "/" differs between keyboards, so a lone sign is known by itself.
  if (/^\W$/.test(binding)) return event.key === binding && !event.ctrlKey && !event.metaKey;
  return parseKeybinding(binding).some((press) => matchKeyBindingPress(event, press));
}

/** Runs the handler of the key pressed, unless the key belongs to a Korean or Chinese input method. */
export function handleKeys(keys: KeyMap, event: KeyboardEvent): void {
  if (event.isComposing || event.defaultPrevented) return;
  const handler = Object.entries(keys).find(([binding]) => matches(binding, event))?.[1];
  if (handler && handler(event) !== false) event.preventDefault();
}

/** Shortcuts for a whole screen. They rest while a dialog or menu has the keyboard, and leave typing alone. */
export function useKeys(keys: KeyMap, { isInDialog = false } = {}): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { target } = event;
    if (!isInDialog && target instanceof Element && target.closest(".dialog, .menu")) return;
    const isText = (event.key?.length === 1 || /Delete|Backspace/.test(event.key)) && !event.ctrlKey && !event.metaKey;
    const isTyping = isText && !event.altKey && (isTextBox(target) || target instanceof HTMLSelectElement);
    if (!isTyping) handleKeys(keys, event);
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

function keyName(key: string): string {
  const names: Record<string, string> = {
    $mod: IS_MAC ? "⌘" : t("common.keys.control"),
    Alt: IS_MAC ? "⌥" : "Alt",
    Shift: "⇧",
    Enter: "↵",
    Escape: "Esc",
    ArrowUp: "↑",
    ArrowDown: "↓",
    Equal: "+",
    Minus: "−",
    PageUp: "PgUp",
    PageDown: "PgDn",
    Delete: t("common.keys.delete"),
    Space: t("common.keys.space"),
  };
  return names[key] ?? (key.length === 1 ? key.toUpperCase() : key.replace(/^(Key|Digit)/, ""));
}

export function Keys({ keys }: { keys: string }) {
  const names = keys.split(/\b\+/).map(keyName);
  return <kbd>{names.join(" ")}</kbd>;
}

/** A reminder of a shortcut inside a control, which stays out of the control's name. */
export function KeyHint({ keys }: { keys?: string }) {
  if (!keys) return null;
  return (
    <span aria-hidden>
      <Keys keys={keys} />
    </span>
  );
}
