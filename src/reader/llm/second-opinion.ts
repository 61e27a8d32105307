// The model's answers to what the reader doubts. Only the sums can make one a fact; any other stays a suggestion.
import type { Field, FieldName, Fields, Reading } from "../../domain/document.ts";
import { equal, isAmount } from "../../domain/money.ts";
import type { Favoured } from "../types.ts";
import { ASKED_FIELDS, type AskedField } from "./questions.ts";

/** Reads the same sheets again with these places as further candidates. */
export type Prove = (favoured: Favoured[]) => Promise<Reading>;

/** Every receipt has these, so one that is missing was missed. Asked for any other, a small model finds one anyway. */
const ALWAYS_PRINTED: AskedField[] = ["merchant", "date", "total"];
const SUMMED: AskedField[] = ["subtotal", "tax", "total"];

export function fieldsInDoubt({ kind, status, fields }: Pick<Reading, "kind" | "status" | "fields">): AskedField[] {
  if (status === "confirmed" || kind === "form" || kind === "other") return [];
  // A suggestion on a `ready` document would be exported with nobody having seen it.
  const isMissed = (name: AskedField) =>
    status === "review" && kind !== "shippingNote" && ALWAYS_PRINTED.includes(name);
  return ASKED_FIELDS.filter((name) => (fields[name] ? fields[name].state === "doubtful" : isMissed(name)));
}

function isSame(a: string | undefined, b: string): boolean {
  return a === b || (a !== undefined && isAmount(a) && isAmount(b) && equal(a, b));
}

export async function weighAnswers(reading: Reading, answers: Fields, prove: Prove): Promise<Reading> {
  const open = (Object.entries(answers) as [AskedField, Field][]).filter(
    ([name, answer]) => fieldsInDoubt(reading).includes(name) && !isSame(reading.fields[name]?.value, answer.value),
  );
  const sums = open.filter(([name]) => SUMMED.includes(name));
  const result = (sums.length > 0 && (await provenWith(reading, sums, prove))) || reading;
  const fields = { ...result.fields };
  for (const [name, answer] of open) {
    const field = fields[name];
    if (!field) {
      if (result.status === "review") fields[name] = answer;
    } else if (field.state === "doubtful" && !isSame(field.value, answer.value)) {
      const known = field.runnersUp ?? [];
      const shared = known.find(({ value }) => isSame(value, answer.value));
      // One that the reader also thought of goes first. The model's word alone must not push a better one back.
      const runnersUp = shared
        ? [...new Set([shared, ...known])]
        : [...known, { value: answer.value, boxes: answer.boxes }];
      fields[name] = { ...field, runnersUp };
    }
  }
  return { ...result, fields };
}

/** The second reading, if it proves an answer and gives up nothing that the first was sure of. */
async function provenWith(first: Reading, answers: [AskedField, Field][], prove: Prove): Promise<Reading | undefined> {
  const second = await prove(answers.map(([field, { boxes }]) => ({ field, boxes })));
  const holds = (name: FieldName, value: string) =>
    second.fields[name]?.state === "proven" && isSame(second.fields[name].value, value);
  const proven = answers.filter(([name, { value }]) => holds(name, value));
  const sure = (Object.entries(first.fields) as [FieldName, Field][]).filter(([, { state }]) => state === "proven");
  if (proven.length === 0 || !sure.every(([name, { value }]) => holds(name, value))) return undefined;
  const fields = { ...second.fields };
  for (const [name] of proven) fields[name] = { ...(fields[name] as Field), source: "llm" };
  // Findings that the sheets cannot show, such as a page that was lost, still stand.
  const carried = first.checks.filter(({ name, passed }) => name === "allPagesRead" && !passed);
  return {
    ...second,
    fields,
    checks: [...second.checks, ...carried],
    status: carried.length > 0 ? "review" : second.status,
  };
}
