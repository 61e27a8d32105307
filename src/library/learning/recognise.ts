// Which known supplier a document is from, and how sure that is.
import type { SupplierKey } from "../../domain/stored.ts";
import { type Library, perLibrary } from "../library.ts";
import { nameKey } from "../search.ts";
import { likeness, overlap, presence } from "../similarity.ts";
import { aliasOf, type Marks, pairsOf, weightOf } from "./marks.ts";

export interface Recognition {
  supplierId: number;
  isSure: boolean;
}

type Key = SupplierKey & { supplierId: number };

/** OCR gets about one letter in eight of a faded heading wrong. */
const SAME_TEXT = 0.82;
/** Enough in common to be a part or a misreading of the name, and not another. */
export const RELATED_TEXT = 0.6;
/** A shorter name, such as "Shell", turns up inside other words and lines. */
const TELLING_WEIGHT = 9;
/** Keys that share this part of their letter pairs with a document are compared in full. */
export const SHARED_PAIRS = 0.6;
const MAX_CANDIDATES = 24;

const indexOf = perLibrary(() => ({
  version: Number.NaN,
  headers: [] as (Key & { pairs: number })[],
  byPair: new Map<string, number[]>(),
}));

function headerIndex(library: Library) {
  const index = indexOf(library);
  const [version = 0] = library.ids("SELECT version FROM learnt_version");
  if (version === index.version) return index;
  const keys = library
    .sql<Key>("SELECT kind, key, supplier_id AS supplierId FROM supplier_keys WHERE kind = 'header'")
    .all();
  const byPair = new Map<string, number[]>();
  const headers = keys.map((key, position) => {
    const pairs = pairsOf(key.key);
    for (const pair of pairs) byPair.get(pair)?.push(position) ?? byPair.set(pair, [position]);
    return { ...key, pairs: pairs.size };
  });
  return Object.assign(index, { version, headers, byPair });
}

function candidates(library: Library, marks: Marks): Set<number> {
  const { headers, byPair } = headerIndex(library);
  const shared = new Uint16Array(headers.length);
  for (const pair of pairsOf(`${marks.heading} ${aliasOf(marks)}`)) {
    for (const position of byPair.get(pair) ?? []) (shared[position] as number)++;
  }
  const alike: { supplierId: number; share: number }[] = [];
  for (const [position, { supplierId, pairs }] of headers.entries()) {
    const share = (shared[position] as number) / pairs;
    // Among equal shares the longer key says more.
    if (share >= SHARED_PAIRS) alike.push({ supplierId, share: share - 1 / (pairs + TELLING_WEIGHT) });
  }
  const exact = library.ids(
    `SELECT supplier_id FROM supplier_keys
     WHERE (kind = 'taxId' AND key = @taxId) OR (kind = 'phone' AND key = @phone) OR (kind = 'header' AND key = @name)`,
    { taxId: marks.taxId, phone: marks.phone, name: marks.name },
  );
  const best = alike.sort((a, b) => b.share - a.share).slice(0, MAX_CANDIDATES);
  return new Set([...exact, ...best.map(({ supplierId }) => supplierId)]);
}

export function recognise(library: Library, marks: Marks): Recognition | undefined {
  const scored = [...candidates(library, marks)].flatMap((supplierId) => {
    const evidence = weigh(library, supplierId, marks);
    return evidence ? { supplierId, ...evidence } : [];
  });
  const [best, second] = scored.sort((a, b) => b.score - a.score);
  return best && { supplierId: best.supplierId, isSure: best.isSure && best.score !== second?.score };
}

function weigh(library: Library, supplierId: number, marks: Marks): { score: number; isSure: boolean } | undefined {
  const keys = library.sql<SupplierKey>("SELECT kind, key FROM supplier_keys WHERE supplier_id = ?").all(supplierId);
  const supplier = library
    .sql<{ name: string; address: string | null }>("SELECT name_key AS name, address FROM suppliers WHERE id = ?")
    .get(supplierId);
  const of = (kind: SupplierKey["kind"]) => keys.filter((key) => key.kind === kind).map(({ key }) => key);
  const most = (texts: string[], measure: (text: string) => number) => Math.max(0, ...texts.map(measure));
  const headers = of("header");
  const isTaxId = of("taxId").includes(marks.taxId);
  const isPhone = of("phone").includes(marks.phone);
  const isOtherTaxId =
    marks.taxId !== "" &&
    of("taxId").length > 0 &&
    most(of("taxId"), (key) => likeness(key, marks.taxId)) < RELATED_TEXT;
  const isAddress = marks.address !== "" && likeness(nameKey(supplier?.address ?? ""), marks.address) >= SAME_TEXT;
  const asName = most(headers, (key) => likeness(key, marks.name));
  const asAlias = most(headers, (key) => likeness(key, aliasOf(marks)));
  const inHeading = most(
    headers.filter((key) => weightOf(key) >= TELLING_WEIGHT),
    (key) => presence(key, marks.heading),
  );
  const isRelated = overlap(supplier?.name ?? "", marks.name) >= RELATED_TEXT;
  const isAlias = asAlias >= SAME_TEXT;
  const isNamed = asName >= SAME_TEXT || inHeading >= SAME_TEXT;
  const isContradicted = marks.isNameClear && !isRelated && !isAlias && !isNamed;
  const score =
    2 * Number(isTaxId) +
    Number(isPhone) +
    Number(isAddress) / 2 +
    2 * asName +
    inHeading +
    Number(isAlias) -
    2 * Number(isOtherTaxId);

  // A number that the reader took from the buyer's block is on other suppliers' paper too, so a clear name outranks it.
  if (isTaxId || isPhone)
    return isContradicted && !isTaxId && !isAddress ? undefined : { score, isSure: !isContradicted || isAddress };
  if (marks.name !== "" && marks.name === supplier?.name) return { score, isSure: true };
  if (isOtherTaxId) return undefined;
  if (isAlias && !isRelated) return { score, isSure: marks.address !== "" && asAlias === 1 };
  // The name of a mall or a parent company is in the heading of other shops.
  if (!isNamed || (marks.isNameClear && !isRelated && !isAddress)) return undefined;
  return { score, isSure: asName === 1 || isAddress };
}
