/** The fewest insertions, deletions and substitutions that turn one sequence into the other. */
export function editDistance<T>(a: readonly T[], b: readonly T[]): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (const [i, item] of a.entries()) {
    const next = [i + 1];
    for (const [j, other] of b.entries()) {
      const substituted = (row[j] as number) + Number(item !== other);
      next.push(Math.min(substituted, (row[j + 1] as number) + 1, (next[j] as number) + 1));
    }
    row = next;
  }
  return row[b.length] as number;
}

/** Chinese puts no spaces, so each of its characters is a word. */
const WORD = /\p{Script=Han}|[^\s\p{Script=Han}]+/gu;
const wordsOf = (text: string): string[] => text.normalize("NFKC").toLowerCase().match(WORD) ?? [];

/** Case is ignored, as some sets are labelled in capitals; so are spaces in the characters, as some have none. */
export function textErrors(read: string, truth: string) {
  const [said, wanted] = [wordsOf(read), wordsOf(truth)];
  const characters = [...wanted.join("")];
  return {
    characters: characters.length,
    characterErrors: editDistance([...said.join("")], characters),
    words: wanted.length,
    wordErrors: editDistance(said, wanted),
  };
}
