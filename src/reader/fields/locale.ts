// A document's country and currency, from its own evidence. The user's region only breaks a tie, which is flagged.

import type { DateOrder } from "../../domain/dates.ts";
import type { Business, Field } from "../../domain/document.ts";
import { maxBy } from "../../domain/statistics.ts";
import {
  boxesOf,
  confidenceOf,
  hasRole,
  matchesIn,
  type Print,
  type Row,
  type Span,
  textOf,
  wholeRow,
} from "../text/print.ts";
import { isTillRoll } from "../text/shape.ts";
import { COUNTRIES, CURRENCY_CODES, CURRENCY_SIGNS } from "./countries.ts";
import { CLEAR_PRINT, doubted } from "./paper.ts";

export interface Locale {
  /** Only where the paper shows it. */
  country?: string;
  order?: DateOrder;
  currency?: Field;
}

/** One postcode or tax id is enough to settle a country; one word is not. */
const WEIGHTS = { form: 2, word: 1.5, dial: 2, domain: 2, language: 2.5, sign: 1 };
const SETTLED = 2;
const BEYOND_DOUBT = 4.5;
const CLEAR_LEAD = 1;
/** Croatia changed its currency, and its tills seldom name either. */
const EURO_SINCE: Record<string, [date: string, before: string]> = { HR: ["2023-01-01", "HRK"] };

const escaped = (sign: string) => sign.replace("$", "\\$");
const SIGNS = Object.keys(CURRENCY_SIGNS).sort((a, b) => b.length - a.length);
const isWord = (sign: string) => /^[A-Za-z]/.test(sign);
export const CURRENCY_MARK = `(?<![A-Za-z])(?:${[...CURRENCY_CODES, ...SIGNS.filter(isWord).map(escaped)].join("|")})(?![A-Za-z])|${SIGNS.filter(
  (sign) => !isWord(sign),
)
  .map(escaped)
  .join("|")}`;
const MARK = new RegExp(CURRENCY_MARK, "g");
const ALL_WORDS = new RegExp(
  `(?<![a-z])(?:${Object.values(COUNTRIES)
    .map(({ words }) => words.toLowerCase())
    .join("|")})(?![a-z])`,
  "g",
);
const WORDS = Object.entries(COUNTRIES).map(([code, { words }]) => ({
  code,
  pattern: new RegExp(`^(?:${words.toLowerCase()})$`),
}));

/** Whether it names a country, or one of its regions or large towns. */
export const namesPlace = (text: string): boolean => text.toLowerCase().search(ALL_WORDS) >= 0;

interface Mark extends Span {
  currencies: string[];
  weight: number;
}

function marksOf(print: Print): Mark[] {
  return print.rows.flatMap((row) =>
    matchesIn(wholeRow(row), MARK).flatMap((span): Mark[] => {
      const sign = textOf(span);
      const isByFigure = /\d\s?$/.test(row.text.slice(0, span.start)) || /^\.?:?\s*-?\d/.test(row.text.slice(span.end));
      const isByTotal = row.phrases.some((phrase) => hasRole(phrase, "total", "totalDue"));
      const isCode = sign === "€" || Object.values(COUNTRIES).some(({ currency }) => currency === sign);
      if ((!isByFigure && !isCode && !isByTotal) || row.text.charAt(span.start - 1) === "/") return [];
      // Two letters beside a figure are as often a unit or a room as a currency.
      const weight = (isWord(sign) && sign.length < 3 && !/\d[.,]\d\d/.test(row.text) ? 0.4 : 1) + (isByTotal ? 2 : 0);
      return [
        {
          ...span,
          currencies: CURRENCY_SIGNS[sign] ?? [sign],
          weight: confidenceOf([span]) < CLEAR_PRINT ? weight / 4 : weight,
        },
      ];
    }),
  );
}

function countryScores(print: Print, marks: Mark[]): [string, number][] {
  const text = print.rows.map((row) => row.text.replaceAll("\t", "\n")).join("\n");
  const lower = text.toLowerCase();
  const scores = new Map<string, number>();
  const add = (code: string, weight: number) => scores.set(code, (scores.get(code) ?? 0) + weight);
  // A place in an item's name is where the beer comes from, not the bill.
  const isItem = ({ text, phrases }: Row) =>
    /\d[.,]\d\d?\W*$/.test(text) && !phrases.some((phrase) => hasRole(phrase, "tax", "tip", "card", "change", "total"));
  const words = print.rows.flatMap((row) => (isItem(row) ? [] : (row.text.toLowerCase().match(ALL_WORDS) ?? [])));
  for (const word of new Set(words)) {
    const endsAddress = lower.includes(`, ${word}`) || new RegExp(String.raw`^\d[\d ]{3,5} ${word}$`, "m").test(lower);
    for (const { code, pattern } of WORDS) if (pattern.test(word)) add(code, endsAddress ? WEIGHTS.form : WEIGHTS.word);
  }
  const dials = text.match(/(?<=\+ ?\(?)\d{2,3}(?=[\d ()-]{7})/g) ?? [];
  const domains: string[] = lower.match(/(?<=(?:www\.|@)[a-z\d.-]+\.)[a-z]{2}(?![a-z.])/g) ?? [];
  const spoken = new Set<string>();
  const main = print.languages.find((language) => language !== "en");
  for (const [code, country] of Object.entries(COUNTRIES)) {
    for (const form of country.forms ?? []) if (form.test(text)) add(code, WEIGHTS.form);
    if (country.dial !== "1" && dials.some((dial) => dial.startsWith(country.dial))) add(code, WEIGHTS.dial);
    if (domains.includes(country.domain)) add(code, WEIGHTS.domain);
    if (main && country.language === main) {
      const share = (main === print.languages[0] ? 1 : 0.5) * (spoken.has(main) ? 0.6 : 1);
      add(code, share * WEIGHTS.language);
      spoken.add(main);
    }
    const place = Math.min(
      ...marks.map(({ currencies }) => currencies.indexOf(country.currency)).filter((at) => at >= 0),
    );
    if (place < Infinity) add(code, place === 0 ? WEIGHTS.sign : WEIGHTS.sign / 2);
  }
  // Elsewhere the tax has a name of its own, and the bill is not a check.
  const namesItsTax = /(?<!tb\S+.*\n?.*\n?)\b(?:vat|gst|hst|sst|iva|mwst)\b/.test(lower);
  if (!namesItsTax && print.languages[0] === "en") {
    add("US", (/\btax\b/.test(lower) ? 1.2 : 0) + (/\b(?:server|check|chk|guests)\b/.test(lower) ? 0.7 : 0));
  }
  return [...scores].sort((a, b) => b[1] - a[1]);
}

/** `hinted` is the country that the paper points to, if too faintly to settle it. */
function currencyOf(marks: Mark[], likely: string[], business: Business, hinted = ""): Field | undefined {
  const local = new Set(likely.map((code) => COUNTRIES[code]?.currency ?? ""));
  const [home = ""] = local;
  const own = business.currency ?? COUNTRIES[business.country ?? ""]?.currency ?? COUNTRIES[hinted]?.currency ?? "";
  const votes = new Map<string, number>(home ? [[home, 1.5]] : []);
  const meaning = ({ currencies }: Mark) =>
    [...local, own].find((code) => currencies.includes(code)) ?? currencies[0] ?? "";
  for (const mark of marks) votes.set(meaning(mark), (votes.get(meaning(mark)) ?? 0) + mark.weight);
  const [value = own, most = 0] = maxBy(votes, ([, weight]) => weight) ?? [];
  if (!value) return undefined;
  const mark = maxBy(
    marks.filter((one) => meaning(one) === value),
    ({ weight, currencies }) => weight / currencies.length,
  );
  const hasRival = [...votes].some(([code, weight]) => code !== value && weight >= Math.max(1.5, 0.6 * most));
  const isNamed = mark?.currencies.length === 1 && most >= 1;
  const isSettled = (isNamed || (local.size === 1 && value === home)) && !hasRival;
  return {
    value,
    text: mark ? textOf(mark) : "",
    confidence: isSettled ? 0.98 : 0.5,
    state: isSettled ? "likely" : "doubtful",
    reason: isSettled ? (isNamed ? "clearPrint" : "inferred") : "currencyUnknown",
    boxes: mark ? boxesOf([mark]) : [],
  };
}

export function localeOf(print: Print, business: Business): Locale {
  const marks = marksOf(print);
  const scores = countryScores(print, marks);
  const most = scores[0]?.[1] ?? 0;
  const likely =
    most < SETTLED ? [] : scores.filter(([, score]) => score > most - CLEAR_LEAD / 2).map(([code]) => code);
  // Tills print a dollar sign as they come from the factory, wherever they stand.
  const hasOwnMoney =
    most >= BEYOND_DOUBT &&
    !CURRENCY_SIGNS.$?.includes(COUNTRIES[likely[0] ?? ""]?.currency ?? "") &&
    isTillRoll(print);
  const currency = currencyOf(
    marks.filter((mark) => !hasOwnMoney || textOf(mark) !== "$"),
    likely,
    business,
    most > WEIGHTS.sign ? scores[0]?.[0] : undefined,
  );
  const byCurrency = Object.keys(COUNTRIES).filter((code) => COUNTRIES[code]?.currency === currency?.value);
  const known = likely.length === 0 && currency?.state === "likely" ? byCurrency : likely;
  const orders = new Set(known.map((code) => COUNTRIES[code]?.order));
  return { country: likely[0], order: orders.size === 1 ? [...orders][0] : undefined, currency };
}

/** An inferred currency depends on the date where the country has changed it. */
export function currencyOn(date: string | undefined, { country = "", currency }: Locale): Field | undefined {
  const [since = "", before = ""] = EURO_SINCE[country] ?? [];
  if (currency?.value !== "EUR" || !date || date >= since) return currency;
  return currency.reason === "inferred" ? { ...currency, value: before } : doubted(currency, "currencyUnknown");
}
