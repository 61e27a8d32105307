import { t } from "i18next";
import { FileDown } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { useCommands } from "../app/commands.ts";
import { openDocument } from "../review/trail.ts";
import { ScanDialog } from "../scanning/scan-dialog.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { isTextBox } from "../ui/keys.tsx";
import { toastFailure } from "../ui/toast.tsx";
import { CameraDialog } from "./camera.tsx";
import { droppedFiles, pickedFolder } from "./dropped.ts";
import { addFiles } from "./upload.ts";

export async function enterByHand(fileId?: number): Promise<void> {
  const created = await act(() => api.documents.$post({ json: { fileId } }));
  if (created) openDocument(created.data.id);
}

/** Takes files dropped or pasted anywhere, unless something nearer has taken them. True while files hover. */
function useDropAndPaste(): boolean {
  const [isHovering, setHovering] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const on = <Name extends keyof WindowEventMap>(name: Name, listener: (event: WindowEventMap[Name]) => void) =>
      addEventListener(name, listener, { signal: stop.signal });
    on("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      setHovering(!event.defaultPrevented);
      event.preventDefault();
    });
    on("dragleave", (event) => event.relatedTarget || setHovering(false));
    on("drop", (event) => {
      setHovering(false);
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      droppedFiles(event.dataTransfer).then((files) => addFiles(files, "drop"), toastFailure);
    });
    on("paste", (event) => {
      const { files = [], types = [] as readonly string[] } = event.clipboardData ?? {};
      // A spreadsheet copies a picture of its cells along with their text.
      if (files.length === 0 || (isTextBox(event.target) && types.includes("text/plain"))) return;
      event.preventDefault();
      addFiles([...files], "paste");
    });
    return () => stop.abort();
  }, []);
  return isHovering;
}

/** Every way in for paper. It is always mounted, and shows nothing until one is used. */
export function Intake() {
  const isHovering = useDropAndPaste();
  const filePicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);
  const [dialog, setDialog] = useState<"camera" | "scan">();
  const close = () => setDialog(undefined);
  useCommands({
    addFiles: () => filePicker.current?.click(),
    addFolder: () => folderPicker.current?.click(),
    scan: () => setDialog("scan"),
    camera: () => setDialog("camera"),
    enterByHand: () => enterByHand(),
  });

  function onPick({ target }: { target: HTMLInputElement }) {
    const files = [...(target.files ?? [])];
    addFiles(target.webkitdirectory ? pickedFolder(files) : files, "pick");
    target.value = "";
  }

  return (
    <>
      <input ref={filePicker} type="file" multiple hidden onChange={onPick} />
      <input ref={folderPicker} type="file" {...{ webkitdirectory: "" }} hidden onChange={onPick} />
      {isHovering && (
        <div className="drop-veil">
          <EmptyState icon={FileDown} title={t("intake.dropHere")} text={t("intake.formats")} />
        </div>
      )}
      {dialog === "scan" && <ScanDialog onClose={close} />}
      {dialog === "camera" && <CameraDialog onClose={close} />}
    </>
  );
}
