import { t } from "i18next";
import { Ellipsis, Pencil, Split, Trash2 } from "lucide-react";
import { type ComponentProps, useState } from "react";
import {
  acceptedOf,
  CHECKED_FIELDS,
  type CheckedField,
  type LineField,
  PRODUCT_FIELDS,
  problemsOf,
  RESULTS,
} from "../../domain/goods-in.ts";
import { FigureInput } from "../exports/figure-input.tsx";
import { formatDecimal } from "../i18n/format.ts";
import { Button } from "../ui/button.tsx";
import { Labelled, Select } from "../ui/inputs.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { SavedInput } from "../ui/saved-input.tsx";
import { resultText } from "./badges.tsx";
import { CheckBox, typedMonth } from "./check.tsx";
import { changeDelivery } from "./desk.ts";
import { ScanNotes } from "./scans.tsx";

const REASONS = ["temperature", "noNote", "notOrdered", "differs", "damaged", "shortDated"] as const;
const QUANTITIES = ["ordered", "delivered", "accepted"] as const;

type Props = Omit<ComponentProps<typeof CheckBox>, "name" | "onFocus"> & {
  position: number;
  onFocus: (name?: CheckedField) => void;
};

export function LineCard({ position, onFocus, ...shared }: Props) {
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
  const isExpired = problemsOf(delivery).some(
    (found) => found.position === position && found.problem === "expiredAccepted",
  );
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
        <Menu
          trigger={
            <Button
              look="quiet"
              isSmall
              className="icon-button"
              icon={Ellipsis}
              aria-label={t("banking.moreActions")}
            />
          }
        >
          <MenuItem icon={Pencil} onClick={() => setEditing(!isEditing)}>
            {t("goods-in.product")}
          </MenuItem>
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
