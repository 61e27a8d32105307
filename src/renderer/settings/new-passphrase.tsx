import { t } from "i18next";
import { useState } from "react";
import { Labelled, TextInput } from "../ui/inputs.tsx";

const SHORTEST = 8;

/** Asks twice, and keeps its form from being sent until both agree. */
export function NewPassphrase({ value, onChange }: { value: string; onChange: (passphrase: string) => void }) {
  const [repeated, setRepeated] = useState("");
  return (
    <>
      <Labelled label={t("settings.passphrase.new")} hint={t("settings.passphrase.hint", { length: SHORTEST })}>
        <TextInput
          type="password"
          autoComplete="new-password"
          value={value}
          onChange={onChange}
          required
          minLength={SHORTEST}
        />
      </Labelled>
      <Labelled label={t("settings.passphrase.repeat")}>
        <TextInput
          ref={(input) => input?.setCustomValidity(repeated === value ? "" : t("settings.passphrase.differ"))}
          type="password"
          autoComplete="new-password"
          value={repeated}
          onChange={setRepeated}
        />
      </Labelled>
    </>
  );
}
