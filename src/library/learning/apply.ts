// What a known supplier adds to one of its documents. It follows the supplier until the document is confirmed.
import { checkSums } from "../../domain/checks.ts";
import { dateReadings } from "../../domain/dates.ts";
import type { Box, DocumentLine, FieldName, Fields } from "../../domain/document.ts";
import type { Supplier } from "../../domain/stored.ts";
import type { Library } from "../library.ts";
import { compactJson } from "../readings.ts";
import { nameKey } from "../search.ts";
import { readBusiness } from "../settings.ts";
import { isSubsequence, overlap, presence } from "../similarity.ts";
import { readFieldsOf } from "../values.ts";
import { lessonsOf, supplierNamed } from "./lessons.ts";
import { aliasOf, type Marks, marksOf } from "./marks.ts";
import { isSameValue, valueAt } from "./places.ts";
import { type Recognition, recognise } from "./recognise.ts";

type Lessons = Omit<Supplier, "documentCount" | "keys">;
type Learnt = Partial<Record<FieldName, { value: string; isSure: boolean; boxes?: Box[] }>>;

/** Two branches of a chain share a town and little else. */
const SAME_ADDRESS = 0.8;

export function applyLessons(library: Library, id: number, lines: DocumentLine[]): void {
  const typedName = library
    .sql<{ value: string }>("SELECT value FROM typed_values WHERE document_id = ? AND row_id = 0 AND name = 'merchant'")
    .get(id)?.value;
  const read = readFieldsOf(library, id);
  library.sql("DELETE FROM learnt_marks WHERE document_id = ?").run(id);
  if (library.sql("SELECT 1 FROM documents WHERE id = ? AND confirmed_at IS NOT NULL").get(id)) {
    linkConfirmed(library, id, typedName, read);
    return;
  }
  const marks = marksOf(read, lines, readBusiness(library));
  library
    .sql("INSERT INTO learnt_marks VALUES (?, ?, ?, ?)")
    .run(id, marks.taxId, marks.phone, `${marks.heading} ${aliasOf(marks)} ${nameKey(typedName ?? "")}`);
  library.sql("DELETE FROM learnt_bookings WHERE document_id = ?").run(id);
  library.sql("DELETE FROM learnt_values WHERE document_id = ?").run(id);
  const found = typedName === undefined ? recognise(library, marks) : byName(library, typedName);
  if (!found) return;
  const supplier = lessonsOf(library, found.supplierId);
  library
    .sql("INSERT INTO learnt_bookings VALUES (?, ?, ?, ?, ?)")
    .run(id, supplier.id, supplier.categoryId, supplier.account, supplier.taxCode);
  const learnt: Learnt = {
    merchant: { value: supplier.name, isSure: true },
    ...learntAddress(supplier, marks),
    ...learntCurrency(supplier, read),
    ...learntDates(supplier, read),
    ...learntPlaces(supplier, read, lines),
  };
  for (const [name, { value, isSure, boxes = [] }] of Object.entries(learnt)) {
    const was = read[name as FieldName];
    const state = isSure && found.isSure ? "likely" : "doubtful";
    if (was?.value === value && (was.state !== "doubtful" || state === "doubtful")) continue;
    library.sql("INSERT INTO learnt_values VALUES (?, ?, ?, ?, ?)").run(id, name, value, state, compactJson(boxes));
  }
}

function byName(library: Library, name: string): Recognition | undefined {
  const supplierId = supplierNamed(library, name);
  return supplierId === undefined ? undefined : { supplierId, isSure: true };
}

/** Its values stay as they were passed. Only its link to a supplier is kept up. */
function linkConfirmed(library: Library, id: number, typedName: string | undefined, read: Fields): void {
  const learntName = library
    .sql<{ value: string }>("SELECT value FROM learnt_values WHERE document_id = ? AND name = 'merchant'")
    .get(id)?.value;
  const supplierId = supplierNamed(library, typedName ?? learntName ?? read.merchant?.value ?? "");
  library
    .sql(
      "INSERT INTO learnt_bookings (document_id, supplier_id) VALUES (?, ?) ON CONFLICT DO UPDATE SET supplier_id = excluded.supplier_id",
    )
    .run(id, supplierId);
}

function learntAddress({ address }: Lessons, marks: Marks): Learnt {
  if (!address) return {};
  const key = nameKey(address);
  const isPrinted =
    presence(key, marks.heading) >= SAME_ADDRESS ||
    (marks.address.length * 2 >= key.length && overlap(key, marks.address) >= SAME_ADDRESS);
  if (!isPrinted) return {};
  // Another house in the same street is nearly the same text, so the figures must be there exactly.
  const figures = (text: string) => text.replace(/\D/g, "");
  const isSure = [marks.heading, marks.address].some((text) => figures(text).includes(figures(key)));
  // A letter misread as a figure adds one, where another branch has other figures.
  const isMisread = marks.address === "" || isSubsequence(figures(key), figures(marks.address));
  return isSure || isMisread ? { address: { value: address, isSure } } : {};
}

/** A currency that is printed beats the one that the supplier used last time. */
function learntCurrency({ currency }: Lessons, { currency: read }: Fields): Learnt {
  const isOpen = !read || read.state === "doubtful" || read.reason === "inferred";
  return currency && isOpen ? { currency: { value: currency, isSure: true } } : {};
}

function learntDates({ dateOrder }: Lessons, read: Fields): Learnt {
  const learnt: Learnt = {};
  for (const name of ["date", "dueDate"] as const) {
    const field = read[name];
    if (!dateOrder || !field || field.state === "proven") continue;
    const readings = dateReadings(field.text);
    const value = readings[dateOrder];
    const isSure = field.state !== "doubtful" || field.reason === "dateOrderUnknown";
    if (value && new Set(Object.values(readings)).size > 1) learnt[name] = { value, isSure };
  }
  return learnt;
}

function learntPlaces({ places, dateOrder }: Lessons, read: Fields, lines: DocumentLine[]): Learnt {
  const learnt: Learnt = {};
  const failures = (fields: Fields) =>
    checkSums({ fields, items: [], taxes: [] }).filter(({ passed }) => !passed).length;
  for (const place of places) {
    const found = valueAt(lines, place, dateOrder);
    const was = read[place.field];
    if (!found || (was && isSameValue(place.field, was.value, found.value))) continue;
    const field = { value: found.value, text: "", confidence: 0, state: "likely" as const, boxes: [] };
    const isWorse = failures({ ...read, [place.field]: field }) > failures(read);
    // The reader may have mended a digit in that very place, which the bare print would undo.
    if (was && (was.reason === "repaired" || (was.state === "proven" && isWorse))) continue;
    learnt[place.field] = { value: found.value, boxes: [found.box], isSure: !isWorse && was?.state !== "proven" };
  }
  return learnt;
}
