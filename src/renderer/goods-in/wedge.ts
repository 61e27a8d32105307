// A keyboard-wedge scanner types its code and then Enter. None of those keys may act as a shortcut, press a button,
// or stay behind in a text box.
import { useEffect, useEffectEvent } from "react";
import { GROUP_SEPARATOR, readCode } from "../../domain/gs1.ts";
import { isTextBox } from "../ui/keys.tsx";

/** A slow Bluetooth scanner leaves less than this between two keys. */
const PAUSE_MS = 500;
/** Nobody types a dozen keys at this pace. */
const SCANNER_MS_A_KEY = 30;
/** A scanner set to end with CR and LF sends Enter twice. */
const ECHO_MS = 120;
const SHORTEST_CODE = 8;
const SHORTEST_IN_BOX = 12;
const PACK_START = /^(?:\]\w\d|\[\)>|\(?01\)?\d{14})/;

interface Burst {
  text: string;
  startedAt: number;
  lastAt: number;
  /** The text box that the keys are landing in, and what it held before. */
  box?: { element: HTMLInputElement | HTMLTextAreaElement; value: string };
}

/** Scanners send the group separator as Ctrl+] (Ctrl++ on a German keyboard), as F8, or as itself. */
function characterOf({ key, code, ctrlKey, altKey, metaKey }: KeyboardEvent): string | undefined {
  if (key === "F8" || (ctrlKey && !altKey && (key === "]" || code === "BracketRight"))) return GROUP_SEPARATOR;
  return key?.length === 1 && !metaKey && ctrlKey === altKey ? key : undefined;
}

const isQuick = ({ text, startedAt, lastAt }: Burst) =>
  text.length >= SHORTEST_IN_BOX && lastAt - startedAt < text.length * SCANNER_MS_A_KEY;

/** In a text box only a pack's code is taken out again, so an order's barcode may still be scanned into one. */
function isScan(burst: Burst): boolean {
  if (!burst.box) return burst.text.length >= SHORTEST_CODE;
  const code = readCode(burst.text);
  if (code.kind === "pack" && code.pack?.lot && code.pack.expiry) return true;
  return isQuick(burst) && (code.kind !== "unknown" || PACK_START.test(burst.text));
}

/** React hears only of a value that is set past its own wrapper. */
function restore({ element, value }: NonNullable<Burst["box"]>): void {
  Reflect.set(Object.getPrototypeOf(element), "value", value, element);
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

export function useWedge(onScan: (text: string) => void): void {
  const scanned = useEffectEvent(onScan);
  useEffect(() => {
    let burst: Burst | undefined;
    let timer: number | undefined;
    let endedAt = Number.NEGATIVE_INFINITY;

    /** Whether the keys were a scanner's or were kept from the page, so that the Enter after them must be kept too. */
    function finish(): boolean {
      const ended = burst;
      burst = undefined;
      clearTimeout(timer);
      if (!ended || !isScan(ended)) return Boolean(ended && (!ended.box || isQuick(ended)));
      if (ended.box) restore(ended.box);
      scanned(ended.text);
      return true;
    }

    function isTaken(event: KeyboardEvent): boolean {
      const { key, target, timeStamp } = event;
      if (key === "Enter" || key === "Tab") {
        if (finish()) endedAt = timeStamp;
        return timeStamp - endedAt < ECHO_MS;
      }
      const character = characterOf(event);
      // Whatever else comes in the midst of a code, such as the control keys of a PPN, is the scanner's too.
      if (character === undefined)
        return burst !== undefined && timeStamp - burst.lastAt < ECHO_MS && (!burst.box || isQuick(burst));
      if (event.repeat || (!burst && character === " ")) return false;
      if (burst && isTextBox(target) && target !== burst.box?.element) finish();
      const box = isTextBox(target) ? { element: target, value: target.value } : undefined;
      burst ??= { text: "", startedAt: timeStamp, lastAt: timeStamp, box };
      burst.text += character;
      burst.lastAt = timeStamp;
      clearTimeout(timer);
      timer = window.setTimeout(finish, PAUSE_MS);
      return !burst.box || character === GROUP_SEPARATOR;
    }

    function onKey(event: KeyboardEvent): void {
      if (event.isComposing || !isTaken(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    }

    addEventListener("keydown", onKey, { capture: true });
    return () => {
      removeEventListener("keydown", onKey, { capture: true });
      clearTimeout(timer);
    };
  }, []);
}
