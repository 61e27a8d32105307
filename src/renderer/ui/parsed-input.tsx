import { useState } from "react";
import { readValue, showValue, type ValueKind } from "../i18n/values.ts";
import { TextInput, type TextInputProps } from "./inputs.tsx";

interface ParsedInputProps extends Omit<TextInputProps, "value" | "onChange"> {
  kind: ValueKind;
  value: string | undefined;
  /** Gets the normal form, or undefined while the text is empty or is no such value. */
  onChange: (value: string | undefined) => void;
}

/** An amount or a date, typed in the user's own way and tidied when the box is left. */
export function ParsedInput({ kind, value, onChange, ...rest }: ParsedInputProps) {
  const [text, setText] = useState<string>();
  const isInvalid = text !== undefined && readValue(kind, text) === undefined;
  return (
    <TextInput
      {...rest}
      className={kind === "amount" ? "amount" : undefined}
      value={text ?? showValue(kind, value ?? "")}
      aria-invalid={isInvalid}
      onChange={(typed) => {
        setText(typed);
        onChange(readValue(kind, typed) || undefined);
      }}
      onBlur={() => isInvalid || setText(undefined)}
    />
  );
}
