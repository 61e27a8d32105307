import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { Lock, LockOpen } from "lucide-react";
import { useState } from "react";
import { api, call } from "../api/client.ts";
import { useStatus } from "../api/status.ts";
import { useRecoveryKey } from "../app/recovery-key.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { FailureNotice, Notice } from "../ui/feedback.tsx";
import { Labelled, TextInput } from "../ui/inputs.tsx";
import { Card } from "../ui/layout.tsx";
import { toast } from "../ui/toast.tsx";
import { NewPassphrase } from "./new-passphrase.tsx";

type Step = "set" | "change" | "remove";

function PassphraseDialog({ step, onClose }: { step: Step; onClose: () => void }) {
  const [current, setCurrent] = useState("");
  const [passphrase, setPassphrase] = useState("");
  const save = useMutation({
    mutationFn: async () => {
      if (step === "remove") await api.passphrase.$delete({ json: { current } });
      else
        useRecoveryKey.setState(
          await call(api.passphrase.$put({ json: { current: current || undefined, passphrase } })),
        );
      toast(t(`settings.passphrase.done.${step}`));
      onClose();
    },
  });
  return (
    <Dialog
      title={t(`settings.passphrase.${step}`)}
      submit={{ label: t(`settings.passphrase.${step}`), isBusy: save.isPending }}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      {step !== "set" && (
        <Labelled label={t("settings.passphrase.current")}>
          <TextInput type="password" value={current} onChange={setCurrent} required />
        </Labelled>
      )}
      {step !== "remove" && <NewPassphrase value={passphrase} onChange={setPassphrase} />}
      <FailureNotice error={save.error} />
    </Dialog>
  );
}

export function Passphrase() {
  const isEncrypted = useStatus(({ status }) => status?.isEncrypted);
  const [step, setStep] = useState<Step>();
  const steps: Step[] = isEncrypted ? ["change", "remove"] : ["set"];
  return (
    <Card title={t("settings.passphrase.title")} description={t("settings.passphrase.text")}>
      <Notice tone={isEncrypted ? "good" : "neutral"} icon={isEncrypted ? Lock : LockOpen}>
        {t(isEncrypted ? "settings.passphrase.on" : "settings.passphrase.off")}
      </Notice>
      <div className="row">
        {steps.map((name) => (
          <Button key={name} look={name === "set" ? "primary" : "plain"} onClick={() => setStep(name)}>
            {t(`settings.passphrase.${name}`)}
          </Button>
        ))}
      </div>
      {step && <PassphraseDialog step={step} onClose={() => setStep(undefined)} />}
    </Card>
  );
}
