import { t } from "i18next";
import { Flame, Trash2 } from "lucide-react";
import { useState } from "react";
import type { DocumentQuery } from "../../domain/stored.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { Screen } from "../ui/layout.tsx";
import { EraseDialog } from "./erase.tsx";
import { DocumentList } from "./list.tsx";

export function TrashScreen() {
  const [order, setOrder] = useState<DocumentQuery>({});
  const [isErasing, setErasing] = useState(false);
  const close = () => setErasing(false);
  return (
    <Screen
      title={t("documents.trash.title")}
      description={t("documents.trash.text")}
      actions={
        <Button icon={Flame} onClick={() => setErasing(true)}>
          {t("documents.trash.empty")}
        </Button>
      }
    >
      <DocumentList
        query={{ ...order, isTrashed: true }}
        onSort={setOrder}
        empty={<EmptyState icon={Trash2} title={t("documents.trash.none")} />}
      />
      {isErasing && <EraseDialog onDone={close} onClose={close} />}
    </Screen>
  );
}
