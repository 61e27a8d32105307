import { t } from "i18next";
import {
  ArchiveRestore,
  CheckCheck,
  Combine,
  Ellipsis,
  Flame,
  PenLine,
  RefreshCw,
  Trash2,
  Undo2,
  X,
} from "lucide-react";
import { useState } from "react";
import { actOnDocuments, mergeDocuments, readAgain } from "../api/documents.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { BulkEditDialog } from "./bulk-edit.tsx";
import { ConfirmReadyDialog } from "./confirm-ready.tsx";

const DIALOGS = { edit: BulkEditDialog, confirm: ConfirmReadyDialog };

interface BulkBarProps {
  ids: number[];
  /** Given in the trash, where it replaces the usual actions. */
  onErase?: (ids: number[]) => void;
  onDone: () => void;
}

export function BulkBar({ ids, onErase, onDone }: BulkBarProps) {
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const Dialog = dialog && DIALOGS[dialog];
  const run = (action: () => Promise<unknown>) => async () => (await action()) && onDone();
  return (
    <div className="list-foot bulk-bar row">
      <IconButton isSmall icon={X} label={t("documents.clearSelection")} keys="Escape" onClick={onDone} />
      <b className="grow">{t("documents.selected", { count: ids.length })}</b>
      {onErase ? (
        <>
          <Button isSmall icon={ArchiveRestore} onClick={run(() => actOnDocuments("restore", ids))}>
            {t("documents.trash.restore")}
          </Button>
          <Button isSmall icon={Flame} onClick={() => onErase(ids)}>
            {t("documents.erase.button")}
          </Button>
        </>
      ) : (
        <>
          <Button isSmall icon={CheckCheck} onClick={() => setDialog("confirm")}>
            {t("documents.confirmReady.button")}
          </Button>
          <Button isSmall icon={PenLine} onClick={() => setDialog("edit")}>
            {t("documents.edit.button")}
          </Button>
          <Button isSmall icon={Trash2} onClick={run(() => actOnDocuments("trash", ids))}>
            {t("documents.trash.move")}
          </Button>
          <Menu trigger={<IconButton isSmall icon={Ellipsis} label={t("common.more")} />}>
            <MenuItem icon={Combine} disabled={ids.length < 2} onClick={run(() => mergeDocuments(ids))}>
              {t("documents.merge")}
            </MenuItem>
            <MenuItem icon={RefreshCw} onClick={run(() => readAgain(ids))}>
              {t("documents.readAgain")}
            </MenuItem>
            <MenuItem icon={Undo2} onClick={run(() => actOnDocuments("reopen", ids))}>
              {t("documents.reopen")}
            </MenuItem>
          </Menu>
        </>
      )}
      {Dialog && <Dialog ids={ids} onDone={onDone} onClose={() => setDialog(undefined)} />}
    </div>
  );
}
