import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { FileDown, FilePlus, ScanLine, ShieldCheck, Sparkles } from "lucide-react";
import { api } from "../api/client.ts";
import { runCommand } from "../app/commands.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { toastFailure } from "../ui/toast.tsx";

export function Welcome() {
  const samples = useMutation({ mutationFn: () => api.samples.$post(), onError: toastFailure });
  return (
    <div className="welcome">
      <EmptyState icon={FileDown} title={t("inbox.welcome")} text={t("intake.formats")}>
        <Button look="primary" icon={FilePlus} onClick={() => runCommand("addFiles")}>
          {t("intake.ways.addFiles")}
        </Button>
        <Button icon={ScanLine} onClick={() => runCommand("scan")}>
          {t("intake.ways.scan")}
        </Button>
        <Button icon={Sparkles} isBusy={samples.isPending} onClick={() => samples.mutate()}>
          {t("inbox.sample")}
        </Button>
      </EmptyState>
      <p className="row muted small">
        <ShieldCheck />
        {t("inbox.private")}
      </p>
    </div>
  );
}
