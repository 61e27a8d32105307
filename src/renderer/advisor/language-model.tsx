import { useMutation } from "@tanstack/react-query";
import { t } from "i18next";
import { api, refresh } from "../api/client.ts";
import { FailureNotice, Loading, Notice } from "../ui/feedback.tsx";
import { Checkbox, Labelled, Select } from "../ui/inputs.tsx";
import { Card } from "../ui/layout.tsx";
import { useModels } from "./use-models.ts";

const JOBS = ["doubtfulFields", "ownFields", "categories", "pairs"] as const;
const EXAMPLE_COUNTS = [0, 1, 2, 3] as const;

export function LanguageModelSettings() {
  const { data } = useModels();
  type Settings = NonNullable<typeof data>["advisor"]["settings"];
  const save = useMutation({ mutationFn: (json: Settings) => api.models.settings.$put({ json }).then(refresh) });
  if (!data) return <Loading />;
  const { waiting, problem } = data.advisor;
  const settings = save.isPending ? save.variables : data.advisor.settings;
  const change = (changes: Partial<Settings>) => save.mutate({ ...settings, ...changes });
  const installed = data.models.filter(({ kind, isInstalled }) => kind === "language" && isInstalled);
  const isAtWork = waiting > 0 && !problem && JOBS.some((job) => settings[job]);
  return (
    <Card title={t("advisor.language.title")} description={t("advisor.language.text")}>
      {settings.model === null ? (
        <Notice>{t("advisor.language.none")}</Notice>
      ) : (
        <>
          <div className="columns">
            <Labelled label={t("advisor.language.model")}>
              <Select
                value={settings.model}
                options={installed.map(({ name, title }) => ({ value: name, label: title }))}
                onChange={(model) => change({ model })}
              />
            </Labelled>
            <Labelled label={t("advisor.language.examples")} hint={t("advisor.language.examplesHint")}>
              <Select
                value={String(settings.examples)}
                options={EXAMPLE_COUNTS.map((count) => ({ value: String(count), label: String(count) }))}
                onChange={(count) => change({ examples: EXAMPLE_COUNTS[Number(count)] })}
              />
            </Labelled>
          </div>
          {[...JOBS, "coordinates" as const].map((name) => (
            <Checkbox
              key={name}
              label={t(`advisor.language.${name}`)}
              checked={settings[name]}
              onChange={(isOn) => change({ [name]: isOn })}
            />
          ))}
          {isAtWork && <Notice tone="info">{t("advisor.language.waiting", { count: waiting })}</Notice>}
        </>
      )}
      <FailureNotice error={save.error ?? problem} />
    </Card>
  );
}
