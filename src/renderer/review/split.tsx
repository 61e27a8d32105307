import { t } from "i18next";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { absolute, compare, subtract, sum } from "../../domain/money.ts";
import { computeShares } from "../../domain/shares.ts";
import {
  SPLIT_METHODS,
  type Split,
  type SplitMethod,
  type SplitPart,
  type StoredDocument,
} from "../../domain/stored.ts";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { useCategoryName } from "../api/lists.ts";
import { CategorySelect } from "../documents/selects.tsx";
import { formatDecimal } from "../i18n/format.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/feedback.tsx";
import { Checkbox, Segmented, Select } from "../ui/inputs.tsx";
import { ParsedInput } from "../ui/parsed-input.tsx";
import type { DocumentDialogProps } from "./dialogs.tsx";
import { Shares } from "./shares.tsx";

type Part = SplitPart & { key: number };

const newPart = (key: number): Part => ({ key, categoryId: null, isPrivate: false, value: null, items: [] });

function PartRow({
  part,
  number,
  method,
  onChange,
  onRemove,
}: {
  part: Part;
  number: number;
  method: SplitMethod;
  onChange: (changes: Partial<Part>) => void;
  onRemove: () => void;
}) {
  const name = t("review.split.part", { number });
  return (
    <fieldset className="split-part row" aria-label={name}>
      <span className="muted nowrap">{name}</span>
      <CategorySelect
        aria-label={t("common.category")}
        disabled={part.isPrivate}
        value={part.categoryId}
        onChange={(categoryId) => onChange({ categoryId })}
      />
      <Checkbox
        label={t("common.private")}
        checked={part.isPrivate}
        onChange={(isPrivate) => onChange({ isPrivate, categoryId: null })}
      />
      {method !== "item" && (
        <ParsedInput
          key={method}
          kind="amount"
          required
          aria-label={t(`review.split.methods.${method}`)}
          placeholder={method === "percent" ? "%" : formatDecimal("0.00")}
          value={part.value ?? undefined}
          onChange={(value) => onChange({ value: value ? absolute(value) : null })}
        />
      )}
      <IconButton icon={X} label={t("common.remove")} onClick={onRemove} />
    </fieldset>
  );
}

function ItemOwners({
  document,
  parts,
  onChange,
}: {
  document: StoredDocument;
  parts: Part[];
  onChange: (parts: Part[]) => void;
}) {
  const categoryName = useCategoryName();
  const options = [
    { value: "", label: t("review.split.rest") },
    ...parts.map(({ key, isPrivate, categoryId }, index) => ({
      value: String(key),
      label: `${index + 1} · ${isPrivate ? t("common.private") : categoryName(categoryId)}`,
    })),
  ];
  const give = (row: number, key: string) =>
    onChange(
      parts.map((part) => ({
        ...part,
        items: [...part.items.filter((id) => id !== row), ...(String(part.key) === key ? [row] : [])],
      })),
    );
  return (
    <div className="choices split-items">
      {document.items.map(({ id, cells }) => (
        <div key={id} className="row">
          <span className="grow clip">{cells.name?.value}</span>
          <span className="amount">{formatDecimal(cells.total?.value ?? "")}</span>
          <Select
            aria-label={cells.name?.value || t("common.itemFields.name")}
            value={String(parts.find(({ items }) => items.includes(id))?.key ?? "")}
            options={options}
            onChange={(key) => give(id, key)}
          />
        </div>
      ))}
    </div>
  );
}

export function SplitDialog({ document, onClose }: DocumentDialogProps) {
  const categoryName = useCategoryName();
  const [method, setMethod] = useState(document.split?.method ?? "amount");
  const [parts, setParts] = useState(document.split?.parts.map((part, key) => ({ ...part, key })) ?? [newPart(0)]);
  const methods = SPLIT_METHODS.filter((name) => name !== "item" || document.items.length > 0);
  const total = document.fields.total?.value;
  const whole = method === "percent" ? "100" : absolute(total || "0");
  const asked = method === "item" ? "0" : sum(parts.map(({ value }) => value ?? "0"));
  const isTooMuch = Boolean(total) && compare(asked, whole) > 0;
  const split = parts.length > 0 ? { method, parts: parts.map(({ key, ...part }) => part) } : null;

  const save = async (split: Split | null) =>
    (await act(() => api.documents[":id"].split.$put({ ...byId(document.id), json: { split } }))) && onClose();
  const footer = document.split && (
    <Button look="quiet" onClick={() => save(null)}>
      {t("review.split.remove")}
    </Button>
  );
  return (
    <Dialog
      title={t("review.split.title")}
      description={t("review.split.text", { category: categoryName(document.categoryId) })}
      size="wide"
      footer={footer}
      submit={{ label: t("common.save"), disabled: isTooMuch }}
      onSubmit={() => save(split)}
      onClose={onClose}
    >
      <div className="row">
        <Segmented
          label={t("review.split.method")}
          value={method}
          options={methods.map((value) => ({ value, label: t(`review.split.methods.${value}`) }))}
          onChange={(chosen) => {
            setMethod(chosen);
            setParts(parts.map((part) => ({ ...part, value: null, items: [] })));
          }}
        />
        <span className="grow" />
        <Button icon={Plus} onClick={() => setParts([...parts, newPart((parts.at(-1)?.key ?? 0) + 1)])}>
          {t("review.split.addPart")}
        </Button>
      </div>
      {parts.map((part, index) => (
        <PartRow
          key={part.key}
          part={part}
          number={index + 1}
          method={method}
          onChange={(changes) => setParts(parts.with(index, { ...part, ...changes }))}
          onRemove={() => setParts(parts.toSpliced(index, 1))}
        />
      ))}
      {method === "item" && <ItemOwners document={document} parts={parts} onChange={setParts} />}
      {!total && <Notice tone="doubt">{t("review.split.noTotal")}</Notice>}
      {isTooMuch && (
        <Notice tone="bad">{t("review.split.tooMuch", { amount: formatDecimal(subtract(asked, whole)) })}</Notice>
      )}
      {total && !isTooMuch && <Shares shares={computeShares({ ...document, split })} />}
    </Dialog>
  );
}
