import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { CheckCheck, Copy, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { BulkConfirmation } from "../../domain/stored.ts";
import { act } from "../api/act.ts";
import { api, call } from "../api/client.ts";
import { documentQuery } from "../api/documents.ts";
import { Button } from "../ui/button.tsx";
import { CancelButton, Dialog } from "../ui/dialog.tsx";
import { Badge, FailureNotice, Notice } from "../ui/feedback.tsx";
import { TextInput } from "../ui/inputs.tsx";
import { useInSight } from "../ui/use-in-sight.ts";
import { Snippet } from "../viewer/snippet.tsx";

const PRINT_WIDTH = 1000;

interface NewSupplierProps {
  supplier: BulkConfirmation["newSuppliers"][number];
  onChange: (name: string) => void;
}

/** The name beside its print, which is loaded only while the row is in sight. */
function NewSupplier({ supplier: { name, documentIds }, onChange }: NewSupplierProps) {
  const { isInSight, ref } = useInSight();
  const document = useQuery({ ...documentQuery(documentIds[0] ?? 0), enabled: isInSight }).data;
  const merchant = document?.fields.merchant;
  return (
    <div ref={ref} className="row">
      <TextInput aria-label={name} defaultValue={name} onChange={onChange} />
      <span className="grow row">
        {isInSight && document && merchant && (
          <Snippet sheets={document.sheets} boxes={merchant.boxes} smallWidth={PRINT_WIDTH} />
        )}
      </span>
      {merchant?.state === "doubtful" && (
        <Badge tone="doubt" icon={TriangleAlert}>
          {t("review.states.doubtful")}
        </Badge>
      )}
      {documentIds.length > 1 && (
        <span className="muted small nowrap">{t("documents.count", { count: documentIds.length })}</span>
      )}
    </div>
  );
}

interface ConfirmReadyProps {
  /** Unset, all that are ready. */
  ids?: number[];
  onDone: () => void;
  onClose: () => void;
}

function Plan({ plan, ids, onDone, onClose }: ConfirmReadyProps & { plan: BulkConfirmation }) {
  const [names, setNames] = useState<Record<string, string>>({});
  const count = plan.ids.length;
  const skipped = plan.skippedDuplicates.length;
  const notReady = ids ? ids.length - count - skipped : 0;
  const confirm = async () =>
    (await act(
      () => api.documents["confirm-ready"].$post({ json: { ids: plan.ids, names } }),
      t("documents.done.confirm", { count }),
    )) && onDone();
  const footer = (
    <>
      <CancelButton />
      <Button
        look="primary"
        type="submit"
        icon={CheckCheck}
        keys="Enter"
        disabled={count === 0}
        autoFocus={plan.newSuppliers.length === 0}
      >
        {t("documents.confirmReady.submit", { count })}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t("documents.confirmReady.title")}
      description={t("documents.confirmReady.text")}
      size="wide"
      footer={footer}
      onSubmit={confirm}
      onClose={onClose}
    >
      {skipped > 0 && (
        <Notice tone="doubt" icon={Copy}>
          {t("documents.confirmReady.skipped", { count: skipped })}
        </Notice>
      )}
      {notReady > 0 && <Notice>{t("documents.confirmReady.notReady", { count: notReady })}</Notice>}
      {plan.newSuppliers.length > 0 && (
        <h3>{t("documents.confirmReady.newSuppliers", { count: plan.newSuppliers.length })}</h3>
      )}
      <div className="new-suppliers">
        {plan.newSuppliers.map((supplier) => (
          <NewSupplier
            key={supplier.name}
            supplier={supplier}
            onChange={(text) => setNames({ ...names, [supplier.name]: text })}
          />
        ))}
      </div>
    </Dialog>
  );
}

export function ConfirmReadyDialog(props: ConfirmReadyProps) {
  const { ids } = props;
  // What was shown is what gets confirmed, however many more become ready meanwhile.
  const { data, error } = useQuery({
    queryKey: ["confirmReady", ids],
    queryFn: () => call(api.documents["confirm-ready"].preview.$post({ json: { ids } })),
    staleTime: "static",
    gcTime: 0,
  });
  if (!error) return data && <Plan {...props} plan={data} />;
  return (
    <Dialog title={t("documents.confirmReady.title")} onClose={props.onClose}>
      <FailureNotice error={error} />
    </Dialog>
  );
}
