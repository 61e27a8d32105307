import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { BookOpen, Plus } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-hash-location";
import { api, call } from "../api/client.ts";
import { useStatus } from "../api/status.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Badge, FailureNotice, Loaded } from "../ui/feedback.tsx";
import { Labelled, TextInput } from "../ui/inputs.tsx";

/** The folder of the library that the app starts with, and so its name until the business has one. */
const FIRST_LIBRARY = "main";

const nameOf = (name = FIRST_LIBRARY) => (name === FIRST_LIBRARY ? t("app.libraries.unnamed") : name);

export const useLibraryName = () => nameOf(useStatus(({ status }) => status?.library.name));

export function LibrariesDialog({ onClose }: { onClose: () => void }) {
  const openId = useStatus(({ status }) => status?.library?.id);
  const libraries = useQuery({ queryKey: ["libraries"], queryFn: () => call(api.libraries.$get()), gcTime: 0 });
  const [name, setName] = useState("");
  const change = useMutation({
    mutationFn: async (id?: string) => {
      navigate("/inbox");
      await (id ? api.libraries[":id"].open.$post({ param: { id } }) : api.libraries.$post({ json: { name } }));
    },
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={t("app.libraries.title")}
      description={t("app.libraries.text")}
      onSubmit={() => name.trim() && change.mutate(undefined)}
      onClose={onClose}
    >
      <Loaded query={libraries}>
        {(list) => (
          <div className="choices">
            {list.map(({ id, name, folder }) => (
              <button
                key={id}
                type="button"
                className="row"
                onClick={() => (id === openId ? onClose() : change.mutate(id))}
              >
                <BookOpen />
                <span className="grow">
                  <b>{nameOf(name)}</b>
                  <small className="muted clip">{folder}</small>
                </span>
                {id === openId && <Badge tone="good">{t("app.libraries.open")}</Badge>}
              </button>
            ))}
          </div>
        )}
      </Loaded>
      <div className="row ends">
        <Labelled label={t("app.libraries.newName")}>
          <TextInput value={name} onChange={setName} maxLength={100} />
        </Labelled>
        <Button type="submit" icon={Plus} disabled={!name.trim()} isBusy={change.isPending}>
          {t("app.libraries.create")}
        </Button>
      </div>
      <FailureNotice error={change.error} />
    </Dialog>
  );
}
