// A font with no true map to Unicode prints `Total` and copies out as `7RWDO`.

const UNMAPPED = /[\p{Cc}\p{Co}\p{Cn}\uFFFD]/gu;
/** Real text has none. A stray one is a bullet or a logo. */
const MAX_UNMAPPED_SHARE = 0.1;

/** Two different signs that print does not put side by side. Fonts numbered in order of use are full of them. */
const SIGN_CLUSTER = /([!"#$&<>?@^`{|}~\\])(?!\1)[!"#$&<>?@^`{|}~\\]/;
const MAX_CLUSTERED_WORD_SHARE = 0.2;

/** The upper half of Latin-1, where other encodings land. No language is half made of it. */
const ACCENTS_AND_SIGNS = /[\u00A6-\u00B6\u00B8-\u00FF]/g;
const MAX_ACCENTED_SHARE = 0.5;

/** Even clipped till wording has a vowel in every four letters. A shifted alphabet has one in seven. */
const MIN_VOWEL_SHARE = 0.19;
/** In less text, a few abbreviations could tip either share. */
const MIN_SAMPLE = 40;

/** Judges all the text that one font prints on a page, with spaces between its words. */
export function isGibberish(text: string): boolean {
  const words = text.split(" ").filter(Boolean);
  const printed = words.join("");
  if (shareOf(printed, UNMAPPED) > MAX_UNMAPPED_SHARE) return true;
  if (words.filter((word) => SIGN_CLUSTER.test(word)).length > words.length * MAX_CLUSTERED_WORD_SHARE) return true;
  if (printed.length >= MIN_SAMPLE && shareOf(printed, ACCENTS_AND_SIGNS) > MAX_ACCENTED_SHARE) return true;
  // Words with a digit inside are codes, which owe nobody a vowel, and `XXXX` hides a card number.
  const letters = words.filter((word) => /^.?[A-Za-z]{4,}.?$/.test(word) && !/(.)\1\1/.test(word)).join("");
  return letters.length >= MIN_SAMPLE && shareOf(letters, /[aeiouy]/gi) < MIN_VOWEL_SHARE;
}

function shareOf(text: string, pattern: RegExp): number {
  return (text.match(pattern)?.length ?? 0) / text.length;
}
