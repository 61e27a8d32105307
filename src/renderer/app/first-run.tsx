import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import type { Business } from "../../domain/document.ts";
import { api } from "../api/client.ts";
import { useStatus } from "../api/status.ts";
import { BusinessFields } from "../settings/business.tsx";
import { Button } from "../ui/button.tsx";
import { FailureNotice } from "../ui/feedback.tsx";
import { Gate } from "./gate.tsx";

export function FirstRun() {
  const known = useStatus(({ status }) => status?.open?.business);
  const [business, setBusiness] = useState<Business>(known ?? {});
  const save = useMutation({ mutationFn: (json: Business) => api.business.$put({ json }) });
  return (
    <Gate title={t("app.firstRun.title")} text={t("app.firstRun.text")} onSubmit={() => save.mutate(business)}>
      <BusinessFields business={business} onChange={setBusiness} isFirst />
      <FailureNotice error={save.error} />
      <div className="row">
        <p className="muted small grow">{t("app.firstRun.private")}</p>
        <Button look="quiet" onClick={() => save.mutate({})}>
          {t("app.firstRun.skip")}
        </Button>
        <Button look="primary" type="submit" isBusy={save.isPending}>
          {t("app.firstRun.start")}
        </Button>
      </div>
    </Gate>
  );
}
