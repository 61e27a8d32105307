import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, call, queries } from "../api/client.ts";
import { formatDate } from "../i18n/format.ts";
import { Button } from "../ui/button.tsx";
import { CancelButton, Dialog } from "../ui/dialog.tsx";
import { FailureNotice, Notice } from "../ui/feedback.tsx";
import { Checkbox } from "../ui/inputs.tsx";
import { toast } from "../ui/toast.tsx";

/** Without `ids` it empties the trash. */
export function EraseDialog({ ids, onDone, onClose }: { ids?: number[]; onDone: () => void; onClose: () => void }) {
  const [kept, setKept] = useState<{ id: number; keepUntil: string }[]>([]);
  const [overrideKeepUntil, setOverride] = useState(false);
  const erase = useMutation({
    mutationFn: () =>
      call(
        api.documents.erase.$post({
          json: { ids: kept.length > 0 ? kept.map(({ id }) => id) : ids, overrideKeepUntil },
        }),
      ),
    onSuccess: (result) => {
      for (const name of ["page", "document", "words"]) queries.removeQueries({ queryKey: [name], type: "inactive" });
      if (result.erased.length > 0) toast(t("documents.done.erase", { count: result.erased.length }));
      if (result.kept.length === 0) onDone();
      else setKept(result.kept);
    },
  });
  const until = kept.reduce((latest, { keepUntil }) => (keepUntil > latest ? keepUntil : latest), "");
  const footer = (
    <>
      <CancelButton />
      <Button look="danger" type="submit" disabled={kept.length > 0 && !overrideKeepUntil} isBusy={erase.isPending}>
        {t("documents.erase.submit")}
      </Button>
    </>
  );
  return (
    <Dialog
      title={ids ? t("documents.erase.title", { count: ids.length }) : t("documents.erase.all")}
      footer={footer}
      onSubmit={() => erase.mutate()}
      onClose={kept.length > 0 ? onDone : onClose}
    >
      <p>{t("documents.erase.text")}</p>
      {kept.length > 0 && (
        <>
          <Notice tone="doubt">{t("documents.erase.kept", { count: kept.length, date: formatDate(until) })}</Notice>
          <Checkbox label={t("documents.erase.override")} checked={overrideKeepUntil} onChange={setOverride} />
        </>
      )}
      <FailureNotice error={erase.error} />
    </Dialog>
  );
}
