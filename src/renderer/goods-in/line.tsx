import { t } from "i18next";
import { Ellipsis, Pencil, Split, Trash2 } from "lucide-react";
import { type ComponentProps, useState } from "react";
import type { Item } from "../../domain/document.ts";
import {
  acceptedOf,
  CHECKED_FIELDS,
  type CheckedField,
  type LineField,
  PRODUCT_FIELDS,
  RESULTS,
} from "../../domain/goods-in.ts";
import { FigureInput } from "../exports/figure-input.tsx";
import { formatDecimal } from "../i18n/format.ts";
import { IconButton } from "../ui/button.tsx";
import { Badge } from "../ui/feedback.tsx";
import { Labelled, Select } from "../ui/inputs.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { SavedInput } from "../ui/saved-input.tsx";
import { Snippet } from "../viewer/snippet.tsx";
import { resultText } from "./badges.tsx";
import { CheckBox, typedMonth } from "./check.tsx";
import { changeDelivery } from "./desk.ts";
import { ScanNotes } from "./scans.tsx";

const REASONS = ["temperature", "noNote", "notOrdered", "differs", "damaged", "shortDated"] as const;
const QUANTITIES = ["ordered", "delivered", "accepted"] as const;

type Props = Omit<ComponentProps<typeof CheckBox>, "name" | "onFocus"> & {
  position: number;
  /** The line as it was read from the note. */
  read: Item;
  isExpired: boolean;
  onFocus: (name?: CheckedField) => void;
};

export function LineCard({ position, read, isExpired, onFocus, ...shared }: Props) {
  const { delivery, line } = shared;
  const isLocked = delivery.state === "signed";
  const [isEditing, setEditing] = useState(line.name === null);
  const set = (name: LineField) => (value: string | null) =>
    changeDelivery(delivery.id, { op: "cell", line: line.line, name, value });
  const setMade = async (text: string | null) => {
    const made = typedMonth(text);
    return made !== undefined && set("made")(made);
  };
  const textBox = (name: LineField, suggestions?: string[]) => (
    <Labelled key={name} label={t(`goods-in.fields.${name}`)}>
      <SavedInput
        value={line[name]}
        maxLength={500}
        readOnly={isLocked}
        suggestions={suggestions}
        onSave={name === "made" ? setMade : set(name)}
      />
    </Labelled>
  );
  const accepted = acceptedOf(line);
  const isPlain = (line.result ?? "accepted") === "accepted" && Number(accepted) === Number(line.delivered);
  const isInDoubt = (name: keyof Item, value: string | null) =>
    !isLocked && read[name]?.state === "doubtful" && read[name].value === value;
  const title = line.name ?? t("goods-in.newProduct");
  return (
    <section
      className="card goods-line stack"
      data-line={line.line}
      aria-label={`${position}. ${title}`}
      onFocusCapture={() => onFocus()}
    >
      <div className="row">
        <span className="line-number">{position}</span>
        <div className="grow clip">
          <b>{title}</b>{" "}
          <span className="muted">{[line.strength, line.form, line.manufacturer].filter(Boolean).join(" · ")}</span>
        </div>
        {(isInDoubt("name", line.name) || isInDoubt("strength", line.strength)) && (
          <Badge tone="doubt">{t("goods-in.doubtful")}</Badge>
        )}
        <IconButton
          isSmall
          icon={Pencil}
          label={t("goods-in.product")}
          aria-pressed={isEditing}
          onClick={() => setEditing(!isEditing)}
        />
        <Menu trigger={<IconButton isSmall icon={Ellipsis} label={t("common.more")} />}>
          <MenuItem
            icon={Split}
            disabled={isLocked}
            onClick={() => changeDelivery(delivery.id, { op: "split", line: line.line })}
          >
            {t("goods-in.split")}
          </MenuItem>
          <MenuItem
            icon={Trash2}
            disabled={isLocked}
            onClick={() => changeDelivery(delivery.id, { op: "remove", line: line.line })}
          >
            {t("goods-in.removeLine")}
          </MenuItem>
        </Menu>
      </div>
      <div className="row product-print">
        <Snippet sheets={shared.sheets} boxes={read.name?.boxes ?? []} />
        <Snippet sheets={shared.sheets} boxes={read.strength?.boxes ?? []} />
      </div>
      {isEditing && (
        <div className="goods-fields">{[...PRODUCT_FIELDS, "made" as const].map((name) => textBox(name))}</div>
      )}
      <div className="checks">
        {CHECKED_FIELDS.map((name) => (
          <CheckBox key={name} {...shared} name={name} onFocus={() => onFocus(name)} />
        ))}
      </div>
      <ScanNotes delivery={delivery} line={line} />
      <div className="goods-fields">
        {QUANTITIES.map((name) => (
          <Labelled
            key={name}
            label={t(`goods-in.fields.${name}`) + (name === "delivered" && line.unit ? ` (${line.unit})` : "")}
          >
            <FigureInput
              data-doubt={(name === "delivered" && isInDoubt("quantity", line.delivered)) || undefined}
              value={line[name]}
              readOnly={isLocked}
              placeholder={name === "accepted" && accepted ? formatDecimal(accepted) : undefined}
              onSave={set(name)}
            />
          </Labelled>
        ))}
        <Labelled label={t("goods-in.fields.result")}>
          <Select
            disabled={isLocked}
            value={line.result ?? "accepted"}
            options={RESULTS.map((value) => ({ value, label: resultText(value) }))}
            onChange={set("result")}
          />
        </Labelled>
      </div>
      {(!isPlain || isExpired || line.reason || line.action) && (
        <div className="checks">
          {textBox(
            "reason",
            REASONS.map((reason) => t(`goods-in.reasons.${reason}`)),
          )}
          {textBox("action")}
        </div>
      )}
    </section>
  );
}
