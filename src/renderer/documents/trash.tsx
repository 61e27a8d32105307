import { t } from "i18next";
import { Flame, Trash2 } from "lucide-react";
import { useState } from "react";
import type { DocumentQuery } from "../../domain/stored.ts";
import { useOpenLibrary } from "../api/status.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { Screen } from "../ui/layout.tsx";
import { EraseDialog } from "./erase.tsx";
import { DocumentList } from "./list.tsx";

export function TrashScreen() {
  const [order, setOrder] = useState<DocumentQuery>({});
  const [erasing, setErasing] = useState<{ ids?: number[] }>();
  const count = useOpenLibrary(({ counts }) => counts.trash);
  const empty = (
    <Button icon={Flame} disabled={count === 0} onClick={() => setErasing({})}>
      {t("documents.trash.empty")}
    </Button>
  );
  return (
    <Screen title={t("documents.trash.title")} description={t("documents.trash.text")} actions={empty}>
      <DocumentList
        key={count}
        query={{ ...order, isTrashed: true }}
        onSort={setOrder}
        onErase={(ids) => setErasing({ ids })}
        empty={<EmptyState icon={Trash2} title={t("documents.trash.none")} />}
      />
      {erasing && <EraseDialog ids={erasing.ids} onClose={() => setErasing(undefined)} />}
    </Screen>
  );
}
