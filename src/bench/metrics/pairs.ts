// The measures of "From Pixels to Pairs": a model names keys and values, and is judged on the labelled keys only.
export type Pairs = Record<string, string>;

export const FAILURE_KINDS = [
  "missingKey",
  "extraKey",
  "misaligned",
  "corruptedNumber",
  "brokenAddress",
  "invented",
  "otherValue",
] as const;
type FailureKind = (typeof FAILURE_KINDS)[number];

export const normal = (text: string) => text.toLowerCase().replace(/\s+/g, " ").trim();
const tokensOf = (text: string) => normal(text).split(" ").filter(Boolean);

export function tokenF1(said: string, truth: string): number {
  const [mine, wanted] = [tokensOf(said), tokensOf(truth)];
  const left = [...wanted];
  const shared = mine.filter((token) => left.includes(token) && left.splice(left.indexOf(token), 1)).length;
  return (2 * shared) / (mine.length + wanted.length || 1);
}

function flatten(node: unknown, key = ""): [string, string][] {
  if (node === null) return [];
  if (typeof node !== "object") return key ? [[key, String(node)]] : [];
  return Object.entries(node).flatMap(([name, child]) => flatten(child, Array.isArray(node) ? key : name));
}

/** The values of a key that repeats are joined, in the truth and in an answer alike. */
export function gather(entries: [string, string][]): Pairs {
  const pairs = new Map<string, string>();
  for (const [key, value] of entries) pairs.set(normal(key), `${pairs.get(normal(key)) ?? ""} ${value}`.trim());
  return Object.fromEntries([...pairs].filter(([key, value]) => key && value));
}

/** From the model's own text alone. Of JSON that is broken or cut off, the whole pairs in it are taken. */
export function recoverPairs(text: string): { pairs: Pairs; isValid: boolean } {
  const object = text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);
  // Quoted first, so that 9.00 does not become 9.
  const quoted = object.replace(/"(?:\\.|[^"\\])*"|(-?\d[\d.]*)/g, (whole, figure) => (figure ? `"${figure}"` : whole));
  try {
    return { pairs: gather(flatten(JSON.parse(quoted))), isValid: true };
  } catch {
    const found = [...text.matchAll(/"([^"\n]+)"\s*:\s*(?:"([^"\n]*)"|(-?\d[\d.]*)(?=\s*[,}]))/g)];
    return { pairs: gather(found.map(([, key = "", value, figure]) => [key, value ?? figure ?? ""])), isValid: false };
  }
}

function kindOfFailure(key: string, said: string, truth: Pairs, page: string): FailureKind {
  if (Object.values(truth).some((value) => normal(value) === normal(said))) return "misaligned";
  if (key.includes("address") && tokenF1(said, truth[key] ?? "") > 0) return "brokenAddress";
  if (tokensOf(said).every((token) => normal(page).includes(token))) return "otherValue";
  return /^[^\p{L}]*\d[^\p{L}]*$/u.test(said) ? "corruptedNumber" : "invented";
}

export function scorePairs(said: Pairs, truth: Pairs, page: string) {
  const keys = Object.keys(truth);
  const answer = (key: string) => (Object.hasOwn(said, key) ? said[key] : undefined);
  const mean = (score: (said: string, wanted: string) => number) =>
    keys.reduce((sum, key) => sum + (answer(key) ? score(answer(key) as string, truth[key] as string) : 0), 0) /
    keys.length;
  const failures: FailureKind[] = [
    ...keys.flatMap((key) => {
      const value = answer(key);
      if (!value) return "missingKey";
      return normal(value) === normal(truth[key] as string) ? [] : kindOfFailure(key, value, truth, page);
    }),
    ...Object.keys(said).flatMap((key) => (keys.includes(key) ? [] : ("extraKey" as const))),
  ];
  return {
    keyRecall: mean(() => 1),
    exactMatch: mean((a, b) => Number(normal(a) === normal(b))),
    valueF1: mean(tokenF1),
    failures,
  };
}
