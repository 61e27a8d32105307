// Drawing lessons about a supplier from a document that a person has corrected or confirmed.
import { DATE_ORDERS, type DateOrder, dateParts, dateReadings } from "../../domain/dates.ts";
import type { Field, FieldName } from "../../domain/document.ts";
import type { SupplierDetails } from "../../domain/stored.ts";
import type { Library } from "../library.ts";
import { nameKey } from "../search.ts";
import { readBusiness } from "../settings.ts";
import { overlap } from "../similarity.ts";
import { linesOf, type Values, valuesOf } from "../values.ts";
import { addKey, lessonsOf, supplierNamed, writeDetails, writePlace } from "./lessons.ts";
import { aliasOf, marksOf } from "./marks.ts";
import { isSameValue, PLACED_FIELDS, placeOf } from "./places.ts";
import { RELATED_TEXT } from "./recognise.ts";

type Choices = Partial<Pick<SupplierDetails, "categoryId" | "account" | "taxCode">>;

/** Enough for a chain's spellings and branches, and few enough to compare at once. */
const MAX_KEYS = 40;

/** Call it inside a change. `chosen` is what a person has just set, and so what the supplier's next document gets. */
export function teach(library: Library, id: number, chosen?: Choices): void {
  const values = valuesOf(library, id);
  const { fields, readFields, confirmedAt } = values;
  const business = readBusiness(library);
  const name = fields.merchant?.value ?? "";
  const isOwn = nameKey(name) === nameKey(business.name ?? "");
  if (!nameKey(name) || isOwn || (fields.merchant?.state === "doubtful" && !confirmedAt)) return;
  const supplierId = supplierFor(library, values, name);
  const known = lessonsOf(library, supplierId);
  const passed = (field?: Field) => (field && (confirmedAt || field.state === "typed") && field.value) || undefined;
  const taught = (field: Field | undefined, before: string | null) =>
    field?.state === "typed" || !before ? passed(field) : undefined;
  const dateOrder = (passed(fields.date) && orderOf(fields.date as Field, known.dateOrder)) || known.dateOrder;
  const own = library
    .sql<Choices>("SELECT category_id AS categoryId, account, tax_code AS taxCode FROM documents WHERE id = ?")
    .get(id);
  const unset = Object.entries(own ?? {}).filter(
    ([key, value]) => value !== null && known[key as keyof Choices] === null,
  );
  // An account belongs to its category, and does not follow the supplier into another.
  const isNewCategory = chosen?.categoryId !== undefined && chosen.categoryId !== known.categoryId;
  writeDetails(library, supplierId, {
    ...Object.fromEntries(unset),
    ...(isNewCategory
      ? own
      : Object.fromEntries(Object.entries(chosen ?? {}).filter(([, value]) => value !== undefined))),
    address: taught(fields.address, known.address),
    currency: taught(fields.currency, known.currency),
    dateOrder,
  });

  const lines = linesOf(library, id);
  const [read, meant] = [marksOf(readFields, lines, business), marksOf(fields, lines, business)];
  if ((library.ids("SELECT count(*) FROM supplier_keys WHERE supplier_id = ?", supplierId)[0] ?? 0) < MAX_KEYS) {
    addKey(library, supplierId, { kind: "taxId", key: meant.taxId }, id);
    addKey(library, supplierId, { kind: "phone", key: meant.phone }, id);
    const isMisreading = overlap(read.name, meant.name) >= RELATED_TEXT && read.name.length * 2 >= meant.name.length;
    if (read.name !== meant.name)
      addKey(library, supplierId, { kind: "header", key: isMisreading ? read.name : aliasOf(read) }, id);
  }
  for (const field of PLACED_FIELDS) {
    const [typed, was] = [fields[field], readFields[field]];
    if (typed?.state !== "typed" || !typed.value || (was && isSameValue(field, was.value, typed.value))) continue;
    const place = placeOf(lines, field, typed.value, typed.boxes[0], dateOrder);
    if (place) writePlace(library, supplierId, place);
  }
}

function isOnlyTeacher(library: Library, supplierId: number, id: number): boolean {
  const otherTeacher = library.sql(
    `SELECT 1 FROM learnt_bookings l JOIN documents d ON d.id = l.document_id WHERE supplier_id = ? AND d.id <> ?
     AND (confirmed_at IS NOT NULL OR coalesce(d.category_id, d.account, d.tax_code) IS NOT NULL OR EXISTS (SELECT 1 FROM typed_values WHERE document_id = d.id))`,
  );
  return !otherTeacher.get(supplierId, id);
}

/** Call it before a typed value is taken back, or its lesson would put the same value in its place. */
export function unteach(library: Library, id: number, name: FieldName): void {
  const { fields, readFields, supplierId } = valuesOf(library, id);
  const typed = fields[name];
  if (supplierId === null || typed?.state !== "typed" || typed.value === readFields[name]?.value) return;
  const known = lessonsOf(library, supplierId);
  // A confirmed document's lessons are not worked out again.
  library.sql("DELETE FROM learnt_values WHERE document_id = ? AND name = ? AND value = ?").run(id, name, typed.value);
  library.sql("DELETE FROM supplier_places WHERE supplier_id = ? AND field = ?").run(supplierId, name);
  if (name === "date" && known.dateOrder && dateReadings(typed.text)[known.dateOrder] === typed.value)
    writeDetails(library, supplierId, { dateOrder: null });
  if ((name === "address" || name === "currency") && known[name] === typed.value)
    writeDetails(library, supplierId, { [name]: null });
  if (name !== "merchant") return;
  library.sql("DELETE FROM supplier_keys WHERE taught_by = ?").run(id);
  if (isOnlyTeacher(library, supplierId, id)) library.sql("DELETE FROM suppliers WHERE id = ?").run(supplierId);
}

/** A supplier that only this document has taught was a slip of the pen or of the reader, and does not outlive it. */
function supplierFor(library: Library, { id, supplierId: former, fields }: Values, name: string): number {
  const named = supplierNamed(library, name);
  if (former !== named) library.sql("DELETE FROM supplier_keys WHERE taught_by = ?").run(id);
  const isSlip = former !== null && former !== named && isOnlyTeacher(library, former, id);
  if (isSlip && named === undefined) {
    library.sql("DELETE FROM supplier_keys WHERE supplier_id = ?").run(former);
    writeDetails(library, former, { name });
    return former;
  }
  if (isSlip) library.sql("DELETE FROM suppliers WHERE id = ?").run(former);
  if (named !== undefined) {
    const isRespelt = fields.merchant?.state === "typed" && nameKey(lessonsOf(library, named).name) === nameKey(name);
    if (isRespelt) writeDetails(library, named, { name });
    return named;
  }
  const created = Number(
    library.sql("INSERT INTO suppliers (name, name_key) VALUES (?, ?)").run(name, nameKey(name)).lastInsertRowid,
  );
  writeDetails(library, created, { name });
  return created;
}

/** The order in which the printed date gives the passed one, if it shows any. */
function orderOf({ text, value }: Field, known: DateOrder | null): DateOrder | undefined {
  const readings = dateReadings(text);
  const fitting = DATE_ORDERS.filter((order) => readings[order] === value);
  if (fitting.length === 1) return fitting[0];
  const [first, second] = (/^(\d\d?)\D+(\d\d?)\D+\d{2,4}\b/.exec(text.trim()) ?? []).slice(1).map(Number);
  const { month, day } = dateParts(value);
  if (fitting.length === 0 || month === day) return known ?? undefined;
  if (first === day && second === month) return "dmy";
  return first === month && second === day ? "mdy" : undefined;
}
