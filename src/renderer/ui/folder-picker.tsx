import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { CornerLeftUp, Folder } from "lucide-react";
import { useState } from "react";
import { api, call } from "../api/client.ts";
import { IconButton } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Loaded } from "./feedback.tsx";

/** Browses the computer's folders by id, since the page may never name a path. */
export function FolderPicker({ onPick, onClose }: { onPick: (id: string) => void; onClose: () => void }) {
  const [id, setId] = useState<string>();
  const query = useQuery({
    queryKey: ["folders", id],
    queryFn: () => call(api.folders.$get({ query: { id } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const folder = query.data?.folder;
  return (
    <Dialog
      title={t("common.folders.title")}
      submit={{ label: t("common.folders.use"), disabled: !folder || query.isPlaceholderData }}
      onSubmit={() => folder && onPick(folder.id)}
      onClose={onClose}
    >
      <div className="row">
        <IconButton
          icon={CornerLeftUp}
          label={t("common.folders.up")}
          disabled={id === undefined}
          onClick={() => setId(query.data?.parentId ?? undefined)}
        />
        <b className="grow clip">{folder?.path ?? t("common.folders.computer")}</b>
      </div>
      <div className="choices tall">
        <Loaded query={query}>
          {({ children }) =>
            children.map((child) => (
              <button key={child.id} type="button" className="row" onClick={() => setId(child.id)}>
                <Folder />
                <span className="clip">{child.name}</span>
              </button>
            ))
          }
        </Loaded>
      </div>
    </Dialog>
  );
}
