import type { StoredDocument } from "../../domain/stored.ts";
import { AttachDialog, MergeDialog } from "./choose-document.tsx";
import { DuplicatesDialog } from "./duplicates.tsx";
import { HistoryDialog } from "./history.tsx";
import { PagesDialog } from "./pages.tsx";
import { SplitDialog } from "./split.tsx";
import "./dialogs.css";

export interface DocumentDialogProps {
  document: StoredDocument;
  onClose: () => void;
}

const DIALOGS = {
  attach: AttachDialog,
  merge: MergeDialog,
  duplicates: DuplicatesDialog,
  history: HistoryDialog,
  pages: PagesDialog,
  split: SplitDialog,
};
export type DialogName = keyof typeof DIALOGS;

export function ReviewDialog({ name, ...rest }: DocumentDialogProps & { name: DialogName }) {
  const Dialog = DIALOGS[name];
  return <Dialog {...rest} />;
}
