// One trigram index over all of a document's text. Text and query are folded alike, so matching is exact.
import { compactIdentifier } from "../domain/identifiers.ts";
import type { Library } from "./library.ts";

const DENSE_CHARACTER = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}]/gu;
const TRIGRAM = 3;
const MAX_TERMS = 12;

/** Lower case without accents or width, so that `MULLER` finds `Müller`. */
export function foldText(text: string): string {
  const lower = text.toLowerCase();
  if (/^[ -~\n]*$/.test(lower)) return lower;
  return lower
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ß", "ss");
}

/** Letters and digits only: the same for two printings of one name. */
export function nameKey(text: string): string {
  return foldText(text).replace(/[^\p{L}\p{N}]/gu, "");
}

const LOOK_ALIKES: Record<string, string> = { O: "0", Q: "0", D: "0", I: "1", L: "1", Z: "2", S: "5", G: "6", B: "8" };

/** The same for characters that print alike, since a recall must find a lot however it was read. */
export function lotKey(lot: string): string {
  const plain = compactIdentifier(lot).replace(/[A-Z]/g, (letter) => LOOK_ALIKES[letter] ?? letter);
  return plain || nameKey(lot);
}

/** A space either side of each Chinese or Korean character makes even one of them a trigram. */
function searchable(text: string): string {
  return foldText(text)
    .replace(/['’]/g, "")
    .replace(/(?<=\d),(?=\d)/g, ".")
    .replace(DENSE_CHARACTER, " $& ")
    .replace(/(?:[^\p{L}\p{N}\p{M}.]|(?<!\d)\.|\.(?!\d))+/gu, " ");
}

/** No texts takes the document out of the index. */
export function indexDocument(library: Library, id: number, texts: string[]): void {
  library.sql("DELETE FROM search WHERE rowid = ?").run(id);
  if (texts.length === 0) return;
  library.sql("INSERT INTO search (rowid, text) VALUES (?, ?)").run(id, searchable(` ${texts.join(" ")} `));
}

/** Every word must occur. Words in quotes must occur together. Undefined when there is nothing to look for. */
export function searchExpression(query: string): string | undefined {
  const terms = (query.match(/"[^"]+"|\S+/g) ?? []).flatMap((word) => {
    const term = searchable(word);
    const bare = term.trim();
    const length = [...bare].length;
    if (length === 0) return [];
    // Too short for a trigram: two letters are taken as the start of a word, and one as a whole word.
    return length >= TRIGRAM ? bare : length === 2 ? ` ${bare}` : ` ${bare} `;
  });
  return (
    terms
      .slice(0, MAX_TERMS)
      .map((term) => `"${term}"`)
      .join(" AND ") || undefined
  );
}
