import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { changeBookings, listQuery, mergeDocuments } from "../api/documents.ts";
import { DocumentLine } from "../documents/status.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/feedback.tsx";
import { SearchInput } from "../ui/inputs.tsx";
import type { DocumentDialogProps } from "./dialogs.tsx";
import { openDocument } from "./trail.ts";

const MOST_OFFERED = 20;

interface ChooseProps extends DocumentDialogProps {
  purpose: "attach" | "merge";
  onChoose: (id: number) => Promise<unknown>;
}

/** Offers first what is likeliest to belong with the document: those of the same total, then the latest. */
function ChooseDocument({ document, purpose, onChoose, onClose }: ChooseProps) {
  const [search, setSearch] = useState("");
  const total = document.fields.total?.value || undefined;
  const found = useQuery({
    ...listQuery({ search, limit: MOST_OFFERED }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const alike = useQuery({
    ...listQuery({ search, minTotal: total, maxTotal: total, limit: MOST_OFFERED }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const offered = [...(alike.data?.documents ?? []), ...(found.data?.documents ?? [])].filter(
    ({ id, supportsId }, index, all) =>
      id !== document.id && supportsId === null && all.findIndex((other) => other.id === id) === index,
  );
  return (
    <Dialog title={t(`review.${purpose}.title`)} description={t(`review.${purpose}.text`)} onClose={onClose}>
      <div className="row">
        <SearchInput label={t("documents.search")} value={search} onChange={setSearch} />
      </div>
      <Loaded query={found}>
        {() => (
          <div className="choices tall">
            {offered.map((other) => (
              <button
                key={other.id}
                type="button"
                className="row"
                onClick={async () => (await onChoose(other.id)) && onClose()}
              >
                <DocumentLine document={other} />
              </button>
            ))}
            {offered.length === 0 && <p className="muted">{t("documents.noMatch")}</p>}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

export function AttachDialog(props: DocumentDialogProps) {
  const attach = (supportsId: number) => changeBookings([props.document.id], { supportsId }, t("review.attach.done"));
  return <ChooseDocument {...props} purpose="attach" onChoose={attach} />;
}

export function MergeDialog(props: DocumentDialogProps) {
  async function merge(otherId: number) {
    const id = await mergeDocuments([props.document.id, otherId]);
    if (id) openDocument(id);
    return id;
  }
  return <ChooseDocument {...props} purpose="merge" onChoose={merge} />;
}
