import { useEffect, useEffectEvent, useState } from "react";
import { TextInput, type TextInputProps } from "./inputs.tsx";
import { useCloseWarning } from "./use-close-warning.ts";

interface SavedInputProps extends Omit<TextInputProps, "value" | "onChange"> {
  value: string | null;
  /** Gets null for empty text, and resolves to something falsy if it could not be saved. */
  onSave: (text: string | null) => Promise<unknown>;
}

/** A text box that saves when it is left, or on Enter. What was typed stays until the saved value takes its place. */
export function SavedInput({ value, onSave, ...rest }: SavedInputProps) {
  const [draft, setDraft] = useState<{ text: string; over: string | null; isSent?: boolean }>();
  if (draft?.isSent && draft.over !== value) setDraft(undefined);

  async function save() {
    if (!draft || draft.isSent) return;
    const text = draft.text.trim();
    if (text === (value ?? "")) return setDraft(undefined);
    setDraft({ text, over: value, isSent: true });
    if (!(await onSave(text || null))) setDraft(draft);
  }

  useCloseWarning(() => draft !== undefined && !draft.isSent);
  const saveOnLeaving = useEffectEvent(save);
  useEffect(() => () => void saveOnLeaving(), []);

  return (
    <TextInput
      {...rest}
      value={draft?.text ?? value ?? ""}
      onChange={(text) => setDraft({ text, over: value })}
      onBlur={save}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.nativeEvent.isComposing) save();
      }}
    />
  );
}
