// Whether a bank's text names a supplier. Banks shorten names, drop accents and run words together.

/** Legal forms, and words that banks put on every line: none of them tells one payee from another. */
const EMPTY_WORDS = new Set(
  `the and und der die das les del von gmbh mbh ohg ltd limited inc llc llp plc corp company sarl sas srl spa sdn bhd pty
  pte www com net store stores shop card visa mastercard maestro girocard debit credit pos purchase payment contactless
  direct transfer online ref sepa lastschrift kartenzahlung zahlung uberweisung folgelastschrift basislastschrift sagt
  danke ihr einkauf bei paiement carte achat 주식회사 유한회사 체크카드 有限公司 消费`.split(/\s+/),
);
const DENSE_SCRIPT = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}]/u;
const LEGAL_SUFFIX = /(?:股份)?有限(?:责任)?公司|주식회사/g;
/** A word that merely starts like another must share this many letters, or "Star" would name "Starbucks". */
const SHARED_LETTERS = 5;
const SHARED_SYLLABLES = 2;

export interface Name {
  words: string[];
  /** Every letter and digit, with nothing between. */
  joined: string;
}

function fold(text: string): string {
  const bare = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .normalize("NFC")
    .toLowerCase();
  // Müller, MUELLER and MULLER are one name.
  return bare
    .replaceAll("ß", "ss")
    .replace(/([aou])e/g, "$1")
    .replace(LEGAL_SUFFIX, " ");
}

export function nameOf(text: string): Name {
  const folded = fold(text);
  const words = (folded.match(/\p{L}{2,}/gu) ?? []).filter((word) => !EMPTY_WORDS.has(word));
  const telling = words.filter((word, index) => word.length > 2 || index === 0 || DENSE_SCRIPT.test(word));
  return { words: telling, joined: folded.replace(/[^\p{L}\p{N}]/gu, "") };
}

/** The same for each month's line to one payee, whatever dates and references it holds. */
export function payeeKey(text: string): string {
  return nameOf(text).words.join(" ");
}

/** Words that may agree share this, so it serves as an index. */
export function stemOf(word: string): string {
  return word.slice(0, DENSE_SCRIPT.test(word) ? SHARED_SYLLABLES : 4);
}

function isPresent(word: string, bank: Name): boolean {
  if (bank.words.includes(word)) return true;
  const least = DENSE_SCRIPT.test(word) ? SHARED_SYLLABLES : SHARED_LETTERS;
  if (word.length < least) return false;
  return bank.joined.includes(word) || bank.words.some((cut) => cut.length >= least && word.startsWith(cut));
}

/** The supplier's first word, or two others, must be there: "Corner Cafe" is not "Station Cafe". */
export function namesAgree(supplier: Name, bank: Name): boolean {
  if (supplier.joined.length >= SHARED_LETTERS && bank.joined.includes(supplier.joined)) return true;
  const [first, ...rest] = supplier.words;
  if (first === undefined) return supplier.joined !== "" && bank.joined.startsWith(supplier.joined);
  return isPresent(first, bank) || rest.filter((word) => isPresent(word, bank)).length >= 2;
}

/** Shorter numbers turn up in a bank's references by chance. */
const TELLING_NUMBER_LENGTH = 5;

export function quotesNumber(number: Name, bank: Name): boolean {
  return number.joined.length >= TELLING_NUMBER_LENGTH && bank.joined.includes(number.joined);
}
