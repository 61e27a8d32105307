import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { api, call, queries } from "../api/client.ts";
import { formatDate } from "../i18n/format.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { FailureNotice, Notice } from "../ui/feedback.tsx";
import { Checkbox } from "../ui/inputs.tsx";
import { toast } from "../ui/toast.tsx";

/** Without `ids` it empties the trash. */
export function EraseDialog({ ids, onClose }: { ids?: number[]; onClose: () => void }) {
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
      for (const name of ["page", "words"]) queries.removeQueries({ queryKey: [name], type: "inactive" });
      if (result.erased.length > 0) toast(t("documents.done.erase", { count: result.erased.length }));
      if (result.kept.length + result.sharedFiles.length === 0) onClose();
      setKept(result.kept);
    },
  });
  const until =
    kept
      .map(({ keepUntil }) => keepUntil)
      .sort()
      .at(-1) ?? "";
  const shared = erase.data?.sharedFiles ?? [];
  const isFinished = shared.length > 0 && kept.length === 0;
  const submit = {
    label: t("documents.erase.submit"),
    look: "danger",
    disabled: kept.length > 0 && !overrideKeepUntil,
    isBusy: erase.isPending,
  } as const;
  return (
    <Dialog
      title={ids ? t("documents.erase.title", { count: ids.length }) : t("documents.erase.all")}
      footer={isFinished && <Button onClick={onClose}>{t("common.done")}</Button>}
      submit={isFinished ? undefined : submit}
      onSubmit={() => erase.mutate()}
      onClose={onClose}
    >
      <p>{t("documents.erase.text")}</p>
      {shared.length > 0 && <Notice tone="info">{t("documents.erase.shared", { names: shared.join(", ") })}</Notice>}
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
