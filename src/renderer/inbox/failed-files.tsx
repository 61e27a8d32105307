import { t } from "i18next";
import { FileWarning, X } from "lucide-react";
import { useState } from "react";
import type { StoredFile } from "../../domain/stored.ts";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { failureText } from "../i18n/failures.ts";
import { enterByHand } from "../intake/intake.tsx";
import { useUploads } from "../intake/upload.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Notice } from "../ui/feedback.tsx";
import { TextInput } from "../ui/inputs.tsx";
import { useInboxFiles } from "./files.ts";

function FailedFile({ file: { id, name, failures, documentIds } }: { file: StoredFile }) {
  const [password, setPassword] = useState("");
  const needsPassword = failures.some(({ code }) => /password/i.test(code));
  const retry = () =>
    act(() => api.files[":id"].retry.$post({ ...byId(id), json: { password: password || undefined } }));
  const actions = (
    <>
      {needsPassword && (
        <TextInput
          type="password"
          aria-label={t("inbox.password")}
          placeholder={t("inbox.password")}
          value={password}
          onChange={setPassword}
          onKeyDown={({ key }) => key === "Enter" && retry()}
        />
      )}
      <Button isSmall onClick={retry}>
        {t("common.retry")}
      </Button>
      {documentIds.length === 0 && (
        <Button isSmall onClick={() => enterByHand(id)}>
          {t("intake.ways.enterByHand")}
        </Button>
      )}
      <IconButton
        isSmall
        icon={X}
        label={t("inbox.dismiss", { name })}
        onClick={() => act(() => api.files[":id"].dismiss.$post(byId(id)), t("inbox.dismissed"))}
      />
    </>
  );
  const causes = failures.map((failure) => {
    const place = failure.member ?? (failure.page && t("inbox.page", { page: failure.page }));
    return place ? `${place}: ${failureText(failure)}` : failureText(failure);
  });
  return (
    <Notice tone="doubt" icon={FileWarning} actions={actions}>
      <b>{name}</b> {causes.join(" ")}
    </Notice>
  );
}

/** Files that could not be read stay here, each with its cause, until someone deals with them. */
export function FailedFiles() {
  const { failed } = useInboxFiles();
  const refused = useUploads((uploads) => uploads.refused);
  if (failed.length + refused.length === 0) return null;
  const forget = (
    <IconButton isSmall icon={X} label={t("common.close")} onClick={() => useUploads.setState({ refused: [] })} />
  );
  return (
    <section className="failed-files" aria-label={t("inbox.failed")}>
      {refused.length > 0 && (
        <Notice tone="bad" actions={forget}>
          {[...new Set(refused.map(({ name, cause }) => t("inbox.notAdded", { name, cause })))].map((line) => (
            <p key={line}>{line}</p>
          ))}
        </Notice>
      )}
      {failed.map((file) => (
        <FailedFile key={file.id} file={file} />
      ))}
    </section>
  );
}
