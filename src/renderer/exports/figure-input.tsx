import { t } from "i18next";
import { formatDecimal } from "../i18n/format.ts";
import { readValue } from "../i18n/values.ts";
import type { TextInputProps } from "../ui/inputs.tsx";
import { SavedInput } from "../ui/saved-input.tsx";
import { toastFailure } from "../ui/toast.tsx";

interface Props extends Omit<TextInputProps, "value" | "onChange"> {
  value: string | null;
  onSave: (amount: string | null) => Promise<unknown>;
}

/** A number as the user writes numbers, saved when the box is left. */
export function FigureInput({ value, onSave, ...rest }: Props) {
  async function save(text: string | null) {
    const amount = readValue("amount", text ?? "");
    if (amount === undefined) return toastFailure(new Error(t("exports.notANumber", { text })));
    return onSave(amount || null);
  }
  return (
    <SavedInput
      className="amount"
      inputMode="decimal"
      {...rest}
      value={value && formatDecimal(value, { useGrouping: false })}
      onSave={save}
    />
  );
}
