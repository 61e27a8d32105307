// What a file's name can say. A name never decides a file's type: it only excuses one that is no document.

const SYSTEM_NAMES = /^(\..*|__MACOSX|thumbs\.db|desktop\.ini|~\$.*)$/i;

/** Names that are plainly not paper: the notes, data and signatures that travel beside documents. */
const COMPANION_NAMES = /\.(txt|md|log|csv|tsv|jsonl?|ya?ml|ini|xmp|aae|ics|vcf|p7s|asc|sig|db|sqlite|lnk|url)$/i;

/** Hidden files and what operating systems leave in folders and archives. */
export function isSystemName(name: string): boolean {
  return SYSTEM_NAMES.test(name);
}

export function isCompanionName(name: string): boolean {
  return COMPANION_NAMES.test(name);
}

/** The order of a file manager: `scan 2` comes before `scan 10`. */
export function compareNames(a: string, b: string): number {
  const key = (name: string) => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  const [first, second] = [`${key(a)}\0${a}`, `${key(b)}\0${b}`];
  return first < second ? -1 : Number(first > second);
}
