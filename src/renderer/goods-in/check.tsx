import { t } from "i18next";
import { Check, CircleCheck, ScanLine } from "lucide-react";
import type { CheckedField, Delivery, DeliveryLine } from "../../domain/goods-in.ts";
import type { StoredSheet } from "../../domain/stored.ts";
import { readValue } from "../i18n/values.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/feedback.tsx";
import { SavedInput } from "../ui/saved-input.tsx";
import { toastFailure } from "../ui/toast.tsx";
import { Snippet } from "../viewer/snippet.tsx";
import { ShelfBadge } from "./badges.tsx";
import { changeDelivery } from "./desk.ts";

export const slotKey = (line: number, name: CheckedField) => `${line} ${name}`;

/** Moves the keyboard to the next value that awaits the clerk, after `from` if any is, and else to signing. */
export function focusNext(from?: string): void {
  const all = [...document.querySelectorAll<HTMLElement>("[data-slot-button]")];
  const start = all.findIndex(({ dataset }) => dataset.slotButton === from);
  const waiting = [...all.slice(start + 1), ...all.slice(0, Math.max(0, start))].find(
    ({ ariaPressed }) => ariaPressed === "false",
  );
  // A value that was not read is to be typed: on its button, a run of Enters would record that there is none.
  const gap = waiting?.parentElement?.querySelector<HTMLElement>('input[value=""]');
  (gap ?? waiting ?? document.querySelector<HTMLElement>("[data-sign]"))?.focus();
  waiting?.closest(".goods-line")?.scrollIntoView({ block: "nearest" });
}

/** A date or a month, typed with its year: an expiry is too far off for the year to be understood. */
export function typedMonth(text: string | null): string | null | undefined {
  const date = text && (text.match(/\d+/g)?.length === 3 || /\d{4}/.test(text) ? readValue("date", text) : undefined);
  if (date === undefined) toastFailure(new Error(t("goods-in.notADate", { text })));
  return date;
}

interface Props {
  delivery: Delivery;
  line: DeliveryLine;
  name: CheckedField;
  sheets: StoredSheet[];
  /** Nothing is confirmed by eye before its picture is there to see. */
  isPictureReady: boolean;
  onFocus: () => void;
}

/** One lot or expiry: the print, enlarged, above the value that was read from it. */
export function CheckBox({ delivery, line, name, sheets, isPictureReady, onFocus }: Props) {
  const [value, method, printed] = [line[name], line[`${name}Check`], line.printed[name]];
  const [key, at] = [slotKey(line.line, name), { line: line.line, name }];
  const isLocked = delivery.state === "signed";
  const label = t(`goods-in.fields.${name}`);

  function toggle() {
    if (!method && !isPictureReady) return;
    changeDelivery(delivery.id, method ? { op: "unconfirm", ...at } : { op: "confirm", ...at, value }).then((saved) => {
      if (saved && !method) focusNext(key);
    });
  }

  async function save(text: string | null) {
    const typed = name === "expiry" ? typedMonth(text) : text;
    const saved = typed !== undefined && (await changeDelivery(delivery.id, { op: "cell", ...at, value: typed }));
    if (saved && document.activeElement?.getAttribute("data-value") === key) focusNext(key);
    return saved;
  }

  const others = method
    ? []
    : (printed?.runnersUp ?? []).filter((other) => other.value && other.value !== value).slice(0, 2);
  return (
    <fieldset
      className="check"
      data-state={method ? "checked" : printed?.state === "doubtful" || !value ? "doubtful" : "read"}
      aria-label={label}
      onFocus={onFocus}
    >
      <div className="row check-title">
        <span className="grow">{label}</span>
        {name === "expiry" && <ShelfBadge expiry={value} on={delivery.arrivedAt?.slice(0, 10)} />}
        {!method && printed?.state === "doubtful" && <Badge tone="doubt">{t("goods-in.doubtful")}</Badge>}
      </div>
      <div className="check-print">
        {printed?.boxes.length ? (
          <Snippet sheets={sheets} boxes={printed.boxes} />
        ) : (
          <span className="muted small">{t("goods-in.noPrint")}</span>
        )}
      </div>
      <div className="row">
        <SavedInput
          aria-label={label}
          className="lot"
          data-value={key}
          readOnly={isLocked}
          value={value}
          onSave={save}
        />
        <Button
          data-slot-button={key}
          aria-pressed={method !== null}
          icon={method === "scan" || method === "pack" ? ScanLine : method ? CircleCheck : Check}
          disabled={isLocked}
          onClick={toggle}
          onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
        >
          {method ? t(`goods-in.methods.${method}`) : t(value ? "goods-in.confirm" : "goods-in.confirmNone")}
        </Button>
      </div>
      {printed?.value && printed.value !== value && (
        <small className="muted">{t("goods-in.noteSays", { value: printed.value })}</small>
      )}
      {others.length > 0 && !isLocked && (
        <div className="row wrap">
          {others.map((other) => (
            <Button key={other.value} look="quiet" isSmall className="lot" onClick={() => save(other.value)}>
              {t("goods-in.orValue", { value: other.value })}
            </Button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
