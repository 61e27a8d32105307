// What the clerk does to a delivery.
import { isDate, isDateOrMonth } from "../domain/dates.ts";
import { Failure } from "../domain/failure.ts";
import {
  acceptedOf,
  type DeliveryChange,
  type DeliveryField,
  type LineField,
  problemsOf,
  RESULTS,
  SEALS,
  type StockEnd,
} from "../domain/goods-in.ts";
import { isAmount, isNegative } from "../domain/money.ts";
import { confirmDocuments, reopenDocuments } from "../library/confirm.ts";
import { typeValue } from "../library/edits.ts";
import type { Library } from "../library/library.ts";
import { refreshDocument } from "../library/refresh.ts";
import { NO_ROW } from "../library/values.ts";
import { changeRecord, lineOf, newLine, type StoredDelivery, saveLine } from "./record.ts";
import { decide, settleScans } from "./scans.ts";

const isQuantity = (value: string) => isAmount(value) && !isNegative(value) && value.length <= 15;
const isAmong = (names: readonly string[]) => (value: string) => names.includes(value);

type Form = [isValid: (value: string) => boolean, wanted: string];
const QUANTITY: Form = [isQuantity, "a quantity"];
const MONTH: Form = [isDateOrMonth, "a date, or a month such as 2028-05"];
const FORMS: Partial<Record<DeliveryField | LineField, Form>> = {
  date: [isDate, "a date"],
  arrivedAt: [
    (value) => isDate(value.slice(0, 10)) && /^.{10}T([01]\d|2[0-3]):[0-5]\d$/.test(value),
    "a date with a time",
  ],
  temperature: [(value) => isAmount(value) && Math.abs(Number(value)) < 200, "a temperature"],
  seal: [isAmong(SEALS), SEALS.join(" or ")],
  result: [isAmong(RESULTS), RESULTS.join(" or ")],
  made: MONTH,
  expiry: MONTH,
  ordered: QUANTITY,
  delivered: QUANTITY,
  accepted: QUANTITY,
};
const COLUMNS: Partial<Record<DeliveryField, string>> = { arrivedAt: "arrived_at", orderNumber: "order_number" };
const ON_NOTE: Partial<Record<DeliveryField, string>> = { supplier: "merchant", number: "number", date: "date" };

function checked(name: DeliveryField | LineField, typed: string | null): string | null {
  const value = typed?.trim() || null;
  const [isValid, wanted] = FORMS[name] ?? [];
  if (value && isValid && !isValid(value)) throw new Failure("invalid", `"${value}" is not ${wanted}.`);
  return value;
}

/** A misreading that the clerk corrects is corrected in the document too, where search and `list` find it. */
function correctNote(library: Library, id: number, row: number, name: string, value: string | null): void {
  typeValue(library, id, row, name, value ?? "");
  refreshDocument(library, id);
}

function setField(library: Library, id: number, name: DeliveryField, value: string | null): void {
  const noteName = ON_NOTE[name];
  if (noteName) correctNote(library, id, NO_ROW, noteName, value);
  library
    .sql(`UPDATE deliveries SET ${COLUMNS[name] ?? name} = ? WHERE document_id = ?`)
    .run(noteName ? null : value, id);
}

function setCell(
  library: Library,
  record: StoredDelivery,
  { line: number, name, value: typed }: DeliveryChange & { op: "cell" },
): void {
  const [line, value] = [lineOf(record, number), checked(name, typed)];
  const changed = { ...line, [name]: value };
  if (name === "lot" || name === "expiry") {
    const isFromNote = library
      .sql("SELECT 1 FROM table_rows WHERE id = ? AND document_id = ?")
      .get(line.line, record.id);
    if (isFromNote && line[`${name}Check`] !== "pack") correctNote(library, record.id, line.line, name, value);
    changed[`${name}Check`] = value === null ? null : "typed";
  }
  // The quantity accepted follows the result until it is typed again.
  if (name === "result") changed.accepted = null;
  saveLine(library, record.id, changed);
  settleScans(library, record, changed);
}

function sign(library: Library, record: StoredDelivery, by: string): void {
  const [first] = problemsOf(record);
  if (first) {
    throw new Failure(
      "cannotSign",
      `The record is not complete${first.position ? ` in line ${first.position}` : ""} (${first.problem}).`,
    );
  }
  for (const line of record.lines)
    saveLine(library, record.id, { ...line, result: line.result ?? "accepted", accepted: acceptedOf(line) });
  library
    .sql(
      "UPDATE deliveries SET state = 'signed', supplier = ?, number = ?, date = ?, checker = ?, signed_at = ? WHERE document_id = ?",
    )
    .run(record.supplier, record.number, record.date, by, new Date().toISOString(), record.id);
}

function apply(library: Library, record: StoredDelivery, change: DeliveryChange, by: string): void {
  const { id } = record;
  if (change.op === "field") setField(library, id, change.name, checked(change.name, change.value));
  else if (change.op === "cell") setCell(library, record, change);
  else if (change.op === "confirm") {
    const line = lineOf(record, change.line);
    if (line[change.name] !== change.value)
      throw new Failure("changedMeanwhile", "The value has changed since it was shown. Check it again.");
    saveLine(library, id, { ...line, [`${change.name}Check`]: line[`${change.name}Check`] ?? "eye" });
  } else if (change.op === "unconfirm")
    saveLine(library, id, { ...lineOf(record, change.line), [`${change.name}Check`]: null });
  else if (change.op === "add") saveLine(library, id, newLine(library, record));
  else if (change.op === "split") saveLine(library, id, newLine(library, record, lineOf(record, change.line)));
  else if (change.op === "remove") {
    saveLine(library, id, lineOf(record, change.line), true);
    library.sql("UPDATE delivery_scans SET line = NULL WHERE document_id = ? AND line = ?").run(id, change.line);
  } else if (change.op === "decide") decide(library, record, change);
  else if (change.op === "sign") sign(library, record, by);
  else if (record.state === "signed")
    library.sql("UPDATE deliveries SET state = 'amending', signed_at = NULL WHERE document_id = ?").run(id);
}

export function changeDelivery(library: Library, id: number, by: string, change: DeliveryChange): void {
  const reason = change.op === "unlock" ? change.reason.trim() : undefined;
  if (reason === "") throw new Failure("invalid", "A signed delivery is unlocked only with a reason.");
  const action = change.op === "sign" ? "signOff" : undefined;
  library.write(() => {
    changeRecord(library, id, { by, action, reason, ignoresLock: change.op === "unlock" }, (record) =>
      apply(library, record, change, by),
    );
    // The note leaves the inbox with its signature, and its time of keeping starts.
    if (change.op === "sign") confirmDocuments(library, [id]);
    if (change.op === "unlock") reopenDocuments(library, [id]);
  });
}

/** Null puts the lot back on the expiry list. */
export function endStock(library: Library, id: number, line: number, by: string, stock: StockEnd | null): void {
  changeRecord(library, id, { by, ignoresLock: true }, (record) =>
    saveLine(library, id, { ...lineOf(record, line), stock }),
  );
}
