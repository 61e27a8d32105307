import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { LockOpen } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { NewPassphrase } from "../settings/new-passphrase.tsx";
import { Button } from "../ui/button.tsx";
import { FailureNotice } from "../ui/feedback.tsx";
import { Labelled, TextInput } from "../ui/inputs.tsx";
import { Gate } from "./gate.tsx";
import { useLibraryName } from "./libraries.tsx";

export function LockScreen() {
  const name = useLibraryName();
  const [isRecovering, setRecovering] = useState(false);
  const [secret, setSecret] = useState("");
  const [newPassphrase, setNewPassphrase] = useState("");
  const unlock = useMutation({
    mutationFn: () =>
      api.unlock.$post({ json: isRecovering ? { recoveryKey: secret, newPassphrase } : { passphrase: secret } }),
  });

  function toggleRecovery() {
    setRecovering(!isRecovering);
    setSecret("");
    unlock.reset();
  }

  return (
    <Gate
      title={t("app.lock.title", { name })}
      text={t(isRecovering ? "app.lock.recoverText" : "app.lock.text")}
      onSubmit={() => unlock.mutate()}
    >
      <Labelled label={t(isRecovering ? "settings.passphrase.recoveryKey" : "settings.passphrase.title")}>
        <TextInput
          key={String(isRecovering)}
          type={isRecovering ? "text" : "password"}
          value={secret}
          onChange={setSecret}
          autoFocus
          required
        />
      </Labelled>
      {isRecovering && <NewPassphrase value={newPassphrase} onChange={setNewPassphrase} />}
      <FailureNotice error={unlock.error} />
      <div className="row">
        <Button look="primary" type="submit" icon={LockOpen} isBusy={unlock.isPending}>
          {t("app.lock.unlock")}
        </Button>
        <Button look="quiet" onClick={toggleRecovery}>
          {t(isRecovering ? "app.lock.usePassphrase" : "app.lock.forgot")}
        </Button>
      </div>
    </Gate>
  );
}
