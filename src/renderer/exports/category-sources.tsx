import { t } from "i18next";
import { FileUp } from "lucide-react";
import { useRef, useState } from "react";
import { ENCODINGS } from "../../domain/bank.ts";
import { STARTER_SETS, type StarterSet } from "../../domain/exports.ts";
import { reach } from "../api/client.ts";
import { addStarterSet } from "../documents/selects.tsx";
import { Button } from "../ui/button.tsx";
import { FailureNotice, Notice } from "../ui/feedback.tsx";
import { Labelled, Select } from "../ui/inputs.tsx";
import { queryText } from "./download.tsx";

export function EncodingSelect({
  value,
  onChange,
}: {
  value?: string;
  onChange: (encoding: string | undefined) => void;
}) {
  const options = [
    { value: "", label: "" },
    ...ENCODINGS.map((name) => ({ value: name, label: t(`exports.encodings.${name}`) })),
  ];
  return (
    <Labelled label={t("exports.encoding")}>
      <Select value={value ?? ""} options={options} onChange={(encoding) => onChange(encoding || undefined)} />
    </Labelled>
  );
}

/** Adds categories with their accounts, from a starter set or the user's own chart. */
export function CategorySources({ onAdded }: { onAdded: (set?: StarterSet) => void }) {
  const picker = useRef<HTMLInputElement>(null);
  const [set, choose] = useState<StarterSet>("plain");
  const [outcome, setOutcome] = useState<{ count?: number; error?: unknown; file?: File }>({});

  async function addSet() {
    const added = await addStarterSet(set);
    setOutcome({ count: added?.data.count });
    if (added) onAdded(set);
  }

  async function upload(file: File, encoding?: string) {
    try {
      setOutcome(
        await (
          await reach(`/api/exports/categories?${queryText({ encoding })}`, { method: "POST", body: file })
        ).json(),
      );
    } catch (error) {
      setOutcome({ error, file: Object(error).code === "askEncoding" ? file : undefined });
    }
  }

  const { count, error, file } = outcome;
  return (
    <>
      <div className="row ends">
        <Labelled label={t("exports.settings.starterSet")}>
          <Select
            value={set}
            options={STARTER_SETS.map((value) => ({ value, label: t(`exports.settings.sets.${value}`) }))}
            onChange={choose}
          />
        </Labelled>
        <Button onClick={addSet}>{t("exports.settings.addSet")}</Button>
        <Button icon={FileUp} onClick={() => picker.current?.click()}>
          {t("exports.settings.ownChart")}
        </Button>
        <input
          ref={picker}
          type="file"
          accept=".csv,.tsv,.txt,.xlsx"
          hidden
          onChange={({ target }) => {
            if (target.files?.[0]) upload(target.files[0]);
            target.value = "";
          }}
        />
      </div>
      <FailureNotice error={error} />
      {file && <EncodingSelect onChange={(encoding) => upload(file, encoding)} />}
      {count !== undefined && <Notice tone="good">{t("exports.settings.added", { count })}</Notice>}
    </>
  );
}
