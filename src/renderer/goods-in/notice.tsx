import { t } from "i18next";
import { PackageCheck } from "lucide-react";
import { navigate } from "wouter/use-hash-location";
import type { StoredDocument } from "../../domain/stored.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/feedback.tsx";

/** Leads from a document with lots to where they are checked. */
export function GoodsInNotice({ document: { id, kind, items, isTrashed } }: { document: StoredDocument }) {
  if (isTrashed || (kind !== "shippingNote" && !items.some(({ cells }) => cells.lot?.value))) return null;
  const open = (
    <Button isSmall onClick={() => navigate(`/goods-in/${id}`)}>
      {t("goods-in.open")}
    </Button>
  );
  return (
    <Notice tone="info" icon={PackageCheck} actions={open}>
      {t("goods-in.notice")}
    </Notice>
  );
}
