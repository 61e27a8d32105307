// Holds the print against what a QR code or embedded XML states.
import type { Box, Field, FieldName, Fields, Reason } from "../../domain/document.ts";
import { equal, isAmount } from "../../domain/money.ts";
import { doubted, present, proven, withRunnersUp } from "../fields/paper.ts";
import { boxesOf, type Print } from "../text/print.ts";
import type { Statement } from "./codes.ts";

export interface Source extends Statement {
  reason: Extract<Reason, "barcodeAgrees" | "xmlAgrees">;
  boxes: Box[];
}

const AMOUNTS: FieldName[] = ["total", "tax", "subtotal", "discount", "service"];
const bare = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function isSame(name: FieldName, a: string, b: string): boolean {
  return AMOUNTS.includes(name) && isAmount(a) && isAmount(b) ? equal(a, b) : bare(a) === bare(b);
}

/** Where the value stands in the print, with either decimal mark. */
function placeOf(value: string, print: Print): Box[] {
  const forms = isAmount(value) ? [value, value.replace(".", ",")] : [value];
  for (const row of print.rows) {
    const form = forms.find((one) => row.text.includes(one));
    if (form) return boxesOf([{ row, start: row.text.indexOf(form), end: row.text.indexOf(form) + form.length }]);
  }
  return [];
}

function statedField(value: string, print: Print, { reason, boxes }: Pick<Source, "reason" | "boxes">): Field {
  const place = placeOf(value, print);
  return {
    value,
    text: value,
    confidence: 1,
    state: place.length > 0 ? "proven" : "likely",
    reason,
    boxes: place.length > 0 ? place : boxes,
  };
}

export function statedRow<Name extends string>(
  values: Partial<Record<Name, string>>,
  print: Print,
): Partial<Record<Name, Field>> {
  const entries = Object.entries<string | undefined>(values);
  const source = { reason: "xmlAgrees" as const, boxes: [] };
  return present(
    Object.fromEntries(entries.map(([name, value]) => [name, value && statedField(value, print, source)])),
  ) as Partial<Record<Name, Field>>;
}

/** Print that disagrees with a statement is in doubt, unless the statement's value is printed too and was only passed over. */
export function reconcile(fields: Fields, source: Source, print: Print): Fields {
  const result = { ...fields };
  for (const [name, value] of Object.entries({ ...source.hints, ...source.values }) as [
    FieldName,
    string | undefined,
  ][]) {
    if (!value) continue;
    const [read, stated] = [fields[name], statedField(value, print, source)];
    const isBinding = name in source.values;
    const isOffered = stated.state === "proven" || read?.runnersUp?.some((other) => isSame(name, other.value, value));
    if (!read) result[name] = isBinding || source.reason === "xmlAgrees" ? stated : { ...stated, state: "likely" };
    else if (isSame(name, read.value, value)) {
      result[name] = read.reason === "tipMayBeWritten" ? read : proven(read, source.reason);
    } else if (!isBinding) result[name] = source.reason === "xmlAgrees" ? stated : withRunnersUp(read, [stated]);
    else if (name === "currency" && read.reason !== "clearPrint") result[name] = stated;
    else if (isOffered && name !== "total" && name !== "tax")
      result[name] = withRunnersUp(proven(stated, source.reason), [read]);
    else
      result[name] = doubted(
        withRunnersUp({ ...stated, text: read.text, boxes: read.boxes }, [read]),
        "evidenceDisagrees",
      );
  }
  return result;
}
