import { t } from "i18next";
import { Copy } from "lucide-react";
import { useState } from "react";
import { create } from "zustand";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Checkbox } from "../ui/inputs.tsx";
import { toast, toastFailure } from "../ui/toast.tsx";

/** The key is given once, so it is held above every screen: encrypting reopens the library, which starts them afresh. */
export const useRecoveryKey = create<{ recoveryKey: string | null }>(() => ({ recoveryKey: null }));

function KeyDialog({ recoveryKey }: { recoveryKey: string }) {
  const [isKept, setKept] = useState(false);
  const close = () => isKept && useRecoveryKey.setState({ recoveryKey: null });
  const copy = () =>
    navigator.clipboard.writeText(recoveryKey).then(() => toast(t("settings.passphrase.copied")), toastFailure);
  const footer = (
    <>
      <Button icon={Copy} onClick={copy}>
        {t("settings.passphrase.copy")}
      </Button>
      <Button look="primary" type="submit" disabled={!isKept}>
        {t("common.done")}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t("settings.passphrase.recoveryKey")}
      description={t("settings.passphrase.recoveryText")}
      footer={footer}
      onSubmit={close}
      onClose={close}
    >
      <p className="recovery-key">{recoveryKey}</p>
      <Checkbox label={t("settings.passphrase.kept")} checked={isKept} onChange={setKept} />
    </Dialog>
  );
}

export function RecoveryKey() {
  const { recoveryKey } = useRecoveryKey();
  return recoveryKey && <KeyDialog recoveryKey={recoveryKey} />;
}
