import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { Check, Download, FolderOpen, Pause, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, call } from "../api/client.ts";
import { formatBytes } from "../i18n/format.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Badge, FailureNotice, Loaded, Progress } from "../ui/feedback.tsx";
import { FolderPicker } from "../ui/folder-picker.tsx";
import { Card } from "../ui/layout.tsx";
import { type ModelEntry, useModels } from "./use-models.ts";

function ModelRow({ name, title, adds, licence, bytes, memoryBytes, isInstalled, download }: ModelEntry) {
  const ask = useMutation({
    mutationFn: (action: "install" | "pause" | "remove") => api.models[action].$post({ json: { name } }),
  });
  const facts = [formatBytes(bytes), memoryBytes && t("advisor.memory", { size: formatBytes(memoryBytes) }), licence];
  return (
    <div className="row">
      <div className="grow">
        <b>{title}</b> <span className="muted small">{facts.filter(Boolean).join(" · ")}</span>
        <small className="muted">
          {t(`advisor.adds.${licence ? name.replace(/\W/g, "") : "own"}`, { defaultValue: adds })}
        </small>
        {download && download.bytes > 0 && <Progress label={title} value={download.bytes} max={bytes} />}
        <FailureNotice error={ask.error ?? download?.problem} />
      </div>
      {isInstalled && (
        <Badge tone="good" icon={Check}>
          {t("advisor.installed")}
        </Badge>
      )}
      {download?.isRunning && (
        <Button isSmall icon={Pause} onClick={() => ask.mutate("pause")}>
          {t("advisor.pause")}
        </Button>
      )}
      {!isInstalled && !download?.isRunning && (
        <Button isSmall icon={Download} onClick={() => ask.mutate("install")}>
          {t(download?.bytes ? "advisor.resume" : "advisor.download")}
        </Button>
      )}
      {(isInstalled || Boolean(download?.bytes)) && (
        <IconButton icon={Trash2} label={t("advisor.remove", { name: title })} onClick={() => ask.mutate("remove")} />
      )}
    </div>
  );
}

export function Models() {
  const models = useModels();
  const [isPicking, setPicking] = useState(false);
  const add = useMutation({
    mutationFn: (json: { folderId: string; file?: string }) => call(api.models.add.$post({ json })),
  });

  function onPick(folderId: string) {
    add.mutate({ folderId });
    setPicking(false);
  }

  const fromDisk = (
    <Button icon={FolderOpen} isBusy={add.isPending} onClick={() => setPicking(true)}>
      {t("advisor.add")}
    </Button>
  );
  return (
    <Card title={t("advisor.title")} description={t("advisor.text")} actions={fromDisk}>
      <FailureNotice error={add.error} />
      <Loaded query={models}>
        {({ models }) => (
          <div className="choices">
            {models.map((model) => (
              <ModelRow key={model.name} {...model} />
            ))}
          </div>
        )}
      </Loaded>
      {isPicking && <FolderPicker onPick={onPick} onClose={() => setPicking(false)} />}
      {add.isSuccess && add.data.choices.length > 0 && (
        <Dialog title={t("advisor.which")} onClose={add.reset}>
          <div className="choices">
            {add.data.choices.map((file) => (
              <button key={file} type="button" className="row" onClick={() => add.mutate({ ...add.variables, file })}>
                {file}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </Card>
  );
}
