// A slot is a place for one value on the review screen, whether or not the document has that value yet.

import { t } from "i18next";
import {
  AMOUNT_NAMES,
  type Box,
  FIELD_NAMES,
  type Field,
  type FieldName,
  ITEM_FIELD_NAMES,
  type ItemFieldName,
  isBookedKind,
  NEEDED_FIELDS,
  TAX_FIELD_NAMES,
} from "../../domain/document.ts";
import type { CellName, Edit, Row, StoredDocument, TableName } from "../../domain/stored.ts";
import type { ValueKind } from "../i18n/values.ts";

export interface Slot {
  key: string;
  label: string;
  kind: ValueKind;
  field: Field | undefined;
  isInDoubt: boolean;
  /** A lot or expiry that was read clearly. No sum can vouch for one, so Tab stops at it all the same. */
  needsComparing?: boolean;
  edit: (value: string | null, boxes?: Box[]) => Edit;
}

const DATES = ["date", "dueDate", "made", "expiry"];
const GOODS_IN_FIRST: ItemFieldName[] = ["name", "strength", "lot", "expiry", "quantity", "unit"];

export function kindOfValue(name: string): ValueKind {
  if (AMOUNT_NAMES.includes(name)) return "amount";
  if (DATES.includes(name)) return "date";
  return name === "time" || name === "currency" ? name : "text";
}

export function fieldSlot(document: StoredDocument, name: FieldName): Slot {
  const field = document.fields[name];
  const isDoubtful = field ? field.state === "doubtful" : isBookedKind(document.kind) && NEEDED_FIELDS.includes(name);
  return {
    key: name,
    label: t(`common.fields.${name}`),
    kind: kindOfValue(name),
    field,
    isInDoubt: isDoubtful && document.status !== "confirmed",
    edit: (value, boxes) => ({ op: "field", name, value, boxes }),
  };
}

/** Whether Tab stops at it. */
export const isStop = (slot: Slot) => slot.isInDoubt || Boolean(slot.needsComparing);

export type AnyRow = Row<Partial<Record<CellName, Field>>>;

export function cellLabel(name: CellName): string {
  const isTaxCell = name === "rate" || name === "net" || name === "amount";
  return isTaxCell ? t(`common.taxFields.${name}`) : t(`common.itemFields.${name}`);
}

export function cellSlot(document: StoredDocument, table: TableName, index: number, name: CellName): Slot {
  const row = document[table][index] as AnyRow;
  const field = row.cells[name];

  return {
    key: `${row.id}.${name}`,
    // Worded only when shown, since a long note has thousands of cells.
    get label() {
      return t(`review.cellOf.${table}`, { name: cellLabel(name), number: index + 1 });
    },
    kind: kindOfValue(name),
    field,
    isInDoubt: field?.state === "doubtful" && document.status !== "confirmed",
    needsComparing:
      (name === "lot" || name === "expiry") && field?.state === "likely" && document.status !== "confirmed",
    edit: (value, boxes) => ({ op: "cell", row: row.id, name, value, boxes }),
  };
}

export function slotsOf(document: StoredDocument): Map<string, Slot> {
  const cells = (table: TableName, names: readonly CellName[]) =>
    document[table].flatMap((_, index) => names.map((name) => cellSlot(document, table, index, name)));
  const slots = [
    ...FIELD_NAMES.map((name) => fieldSlot(document, name)),
    ...cells("taxes", TAX_FIELD_NAMES),
    ...cells("items", ITEM_FIELD_NAMES),
  ];
  return new Map(slots.map((slot) => [slot.key, slot]));
}

/** The item columns that this document uses, and those that its kind always has. */
export function itemColumns(document: StoredDocument, added: readonly ItemFieldName[]): ItemFieldName[] {
  const always: ItemFieldName[] = ["name", "quantity", "unitPrice", "total", ...added];
  const isNote = document.kind === "shippingNote";
  if (isNote) always.push("lot", "expiry");
  return [...new Set([...(isNote ? GOODS_IN_FIRST : []), ...ITEM_FIELD_NAMES])].filter(
    (name) => always.includes(name) || document.items.some(({ cells }) => cells[name]),
  );
}
