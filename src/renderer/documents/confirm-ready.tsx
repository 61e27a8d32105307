import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { CheckCheck, Copy, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import type { BulkConfirmation } from "../../domain/stored.ts";
import { act } from "../api/act.ts";
import { api, call } from "../api/client.ts";
import { documentQuery } from "../api/documents.ts";
import { formatNumber } from "../i18n/format.ts";
import { Dialog } from "../ui/dialog.tsx";
import { FailureNotice, Notice } from "../ui/feedback.tsx";
import { TextInput } from "../ui/inputs.tsx";
import { handleKeys } from "../ui/keys.tsx";
import { useInSight } from "../ui/use-in-sight.ts";
import { Snippet } from "../viewer/snippet.tsx";
import { CategorySelect } from "./selects.tsx";

const PRINT_WIDTH = 1000;

interface Answer {
  name?: string;
  categoryId?: number | null;
}

interface NewSupplierProps {
  supplier: BulkConfirmation["newSuppliers"][number];
  onChange: (answer: Answer) => void;
}

/** Enter after typing is a habit, and must not pass the doubtful names below unseen. */
function onEnter({ currentTarget: box, nativeEvent }: KeyboardEvent<HTMLInputElement>) {
  const next = box.closest(".new-supplier")?.nextElementSibling?.querySelector<HTMLInputElement>("input[data-doubt]");
  const goOn = () => {
    next?.focus();
    next?.select();
    return Boolean(next);
  };
  handleKeys({ Enter: ({ repeat }) => repeat || goOn(), "$mod+Enter": () => box.form?.requestSubmit() }, nativeEvent);
}

/** The name beside its print and its category, which are loaded only while the row is in sight. */
function NewSupplier({ supplier, onChange }: NewSupplierProps) {
  const { name, isDoubtful, documentIds } = supplier;
  const { isInSight, ref } = useInSight();
  const [categoryId, setCategoryId] = useState(supplier.categoryId);
  const document = useQuery({ ...documentQuery(documentIds[0] ?? 0), enabled: isInSight }).data;
  const merchant = document?.fields.merchant;

  function chooseCategory(categoryId: number | null) {
    setCategoryId(categoryId);
    onChange({ categoryId });
  }

  return (
    <div ref={ref} className="new-supplier">
      <TextInput
        aria-label={name}
        aria-description={isDoubtful ? t("review.states.doubtful") : undefined}
        data-doubt={isDoubtful || undefined}
        defaultValue={name}
        onChange={(text) => onChange({ name: text.trim() || undefined })}
        onKeyDown={onEnter}
      />
      <span className="row">
        {isDoubtful && <TriangleAlert className="flag" />}
        {isInSight && document && merchant && (
          <Snippet sheets={document.sheets} boxes={merchant.boxes} smallWidth={PRINT_WIDTH} />
        )}
      </span>
      <span className="muted small digits">{documentIds.length > 1 && `${formatNumber(documentIds.length)} ×`}</span>
      {isInSight && (
        <CategorySelect aria-label={`${t("common.category")}, ${name}`} value={categoryId} onChange={chooseCategory} />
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
  const answers = useRef(new Map<string, Answer>()).current;
  const doubtful = plan.newSuppliers.filter(({ isDoubtful }) => isDoubtful).length;
  const count = plan.ids.length;
  const skipped = plan.skippedDuplicates.length;
  const notReady = ids ? ids.length - count - skipped : 0;
  const confirm = async () =>
    (await act(
      () => api.documents["confirm-ready"].$post({ json: { ids: plan.ids, suppliers: Object.fromEntries(answers) } }),
      t("documents.done.confirm", { count }),
    )) && onDone();
  return (
    <Dialog
      title={t("documents.confirmReady.title")}
      description={t("documents.confirmReady.text")}
      size="wide"
      submit={{
        label: t("documents.confirmReady.submit", { count }),
        icon: CheckCheck,
        keys: doubtful > 1 ? "$mod+Enter" : "Enter",
        disabled: count === 0,
        autoFocus: plan.newSuppliers.length === 0,
      }}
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
        <h3>
          {t("documents.confirmReady.newSuppliers", { count: plan.newSuppliers.length })}{" "}
          {doubtful > 0 && <span className="muted">{t("documents.confirmReady.doubtful", { count: doubtful })}</span>}
        </h3>
      )}
      <div>
        {plan.newSuppliers.map((supplier) => (
          <NewSupplier
            key={supplier.name}
            supplier={supplier}
            onChange={(answer) => answers.set(supplier.name, { ...answers.get(supplier.name), ...answer })}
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
