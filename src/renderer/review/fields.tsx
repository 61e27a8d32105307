import { t } from "i18next";
import { Plus } from "lucide-react";
import { useState } from "react";
import { flushSync } from "react-dom";
import type { FieldName, Kind } from "../../domain/document.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { focusSlot } from "./focus.ts";
import { RunnersUp } from "./readings.tsx";
import { useReview } from "./session.ts";
import { fieldSlot, type Slot } from "./slots.ts";
import { whyText } from "./state.tsx";
import { useRefusal, ValueInput } from "./value-input.tsx";

const ALWAYS_SHOWN: Record<Kind, FieldName[]> = {
  receipt: ["merchant", "date", "currency", "tax", "total"],
  invoice: ["merchant", "date", "number", "dueDate", "currency", "tax", "total"],
  shippingNote: ["merchant", "date", "number", "total"],
  form: ["merchant", "date"],
  other: ["merchant", "date"],
};
const PROSE: string[] = ["merchant", "address", "buyer", "buyerAddress"];
/** A box of the usual width shows this many characters. */
const SHORT = 12;

function FieldBox({ slot }: { slot: Slot }) {
  const refusal = useRefusal(slot);
  const isLong = (slot.field?.value.length ?? 0) > SHORT;
  return (
    <div
      className="field"
      data-name={slot.key}
      data-width={PROSE.includes(slot.key) ? "full" : isLong ? "double" : undefined}
    >
      <label htmlFor={`slot-${slot.key}`}>{slot.label}</label>
      <ValueInput slot={slot} />
      {refusal && (
        <small className="refusal" role="alert">
          {refusal}
        </small>
      )}
      {!refusal && slot.isInDoubt && slot.field && <small className="doubt-note">{whyText(slot)}</small>}
      <div className="readings">
        <RunnersUp slot={slot} isQuiet={!slot.isInDoubt} />
      </div>
    </div>
  );
}

/** Those of `names` that the document has or should have, and a menu to add the others. */
export function useFields(names: readonly FieldName[]) {
  const { document } = useReview();
  const [added, setAdded] = useState<FieldName[]>([]);
  const isShown = (name: FieldName) =>
    document.fields[name] || added.includes(name) || ALWAYS_SHOWN[document.kind].includes(name);
  const hidden = names.filter((name) => !isShown(name));

  function add(name: FieldName) {
    flushSync(() => setAdded([...added, name]));
    focusSlot(name);
  }

  const boxes = names.filter(isShown).map((name) => <FieldBox key={name} slot={fieldSlot(document, name)} />);
  const menu = (label: string) =>
    hidden.length > 0 && (
      <Menu
        trigger={
          <Button look="quiet" isSmall icon={Plus}>
            {label}
          </Button>
        }
      >
        {hidden.map((name) => (
          <MenuItem key={name} onClick={() => add(name)}>
            {t(`common.fields.${name}`)}
          </MenuItem>
        ))}
      </Menu>
    );
  return { boxes, menu };
}
