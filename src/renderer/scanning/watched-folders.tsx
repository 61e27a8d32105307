import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { FolderPlus, FolderSync, X } from "lucide-react";
import { useState } from "react";
import { api, call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { failureText } from "../i18n/failures.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Badge, FailureNotice, Loaded } from "../ui/feedback.tsx";
import { FolderPicker } from "../ui/folder-picker.tsx";
import { Card } from "../ui/layout.tsx";

/** Files that are waiting are not in the library yet, so it announces no change for them. */
const LOOK_EVERY_MS = 2000;

const route = api["watched-folders"];

export function WatchedFolders() {
  const folders = useQuery({
    queryKey: ["watched"],
    queryFn: () => call(route.$get()),
    refetchInterval: LOOK_EVERY_MS,
  });
  const change = useMutation({ mutationFn: (request: () => Promise<unknown>) => request() });
  const [isPicking, setPicking] = useState(false);

  function onPick(folderId: string) {
    change.mutate(() => route.$post({ json: { folderId } }));
    setPicking(false);
  }

  const add = (
    <Button icon={FolderPlus} onClick={() => setPicking(true)}>
      {t("scanning.watch.add")}
    </Button>
  );
  return (
    <Card title={t("scanning.watch.title")} description={t("scanning.watch.text")} actions={add}>
      <FailureNotice error={change.error} />
      <Loaded query={folders}>
        {(list) => (
          <div className="choices">
            {list.map(({ id, path, problem, waiting, troubled }) => (
              <div key={id} className="row">
                <FolderSync />
                <div className="grow">
                  <p className="clip" title={path}>
                    {path}
                  </p>
                  {troubled.map((file) => (
                    <small key={file.name} className="muted">
                      {file.name}: {failureText(file.problem)}
                    </small>
                  ))}
                </div>
                {problem || waiting > 0 ? (
                  <Badge tone="doubt">
                    {problem ? t("scanning.watch.offline") : t("scanning.watch.waiting", { count: waiting })}
                  </Badge>
                ) : (
                  <Badge tone="good">{t("scanning.watch.watching")}</Badge>
                )}
                <IconButton
                  icon={X}
                  label={t("scanning.watch.remove", { path })}
                  onClick={() => change.mutate(() => route[":id"].$delete(byId(id)))}
                />
              </div>
            ))}
            {list.length === 0 && <p className="muted">{t("scanning.watch.none")}</p>}
          </div>
        )}
      </Loaded>
      {isPicking && <FolderPicker onPick={onPick} onClose={() => setPicking(false)} />}
    </Card>
  );
}
