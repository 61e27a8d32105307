// What differs from country to country. Patterns are those of ../vocabulary.ts; `?` in a tax id is its check digit.
import { Failure } from "../../domain/failure.ts";

export interface Country {
  language: string;
  code: string;
  currency: string;
  signs: string[];
  /** Group separator, then decimal mark. */
  marks: string[];
  /** Minor units that buy what a dollar does, the step of prices, and the smallest coin. */
  money: [dollar: number, step: number, coin: number];
  dates: string[];
  rates: number[];
  /** How often a till's prices include tax. */
  taxIncluded: number;
  taxId: string;
  phone: string;
}

const DMY = [
  "DD/MM/YYYY",
  "DD/MM/YYYY",
  "DD/MM/YY",
  "DD-MM-YYYY",
  "DD-MM-YY",
  "D MMM YYYY",
  "DD.MM.YYYY",
  "D MMMM YYYY",
  "YYYY-MM-DD",
];
const ENGLISH = [...DMY, "DD-MMM-YYYY", "DD MMM YY", "DD/MMM/YYYY", "MMM D, YYYY"];
const MDY = [
  "MM/DD/YYYY",
  "MM/DD/YY",
  "M/D/YYYY",
  "M/D/YY",
  "MMM D, YYYY",
  "MMMM D, YYYY",
  "MM-DD-YYYY",
  "MMMDD'YY",
  "DD-MMM-YYYY",
];
const DOTTED = ["DD.MM.YYYY", "DD.MM.YYYY", "DD.MM.YY", "D.M.YYYY", "D. MMMM YYYY", "YYYY-MM-DD"];
const YMD = ["YYYY-MM-DD", "YYYY-MM-DD", "YYYY/MM/DD", "YYYY.MM.DD"];
const EURO = {
  currency: "EUR",
  signs: ["€", "EUR"],
  marks: [".,", ",", ",", " ,", "."],
  money: [100, 1, 5] as Country["money"],
  dates: DMY,
  taxIncluded: 0.97,
};
const DOLLAR = { language: "en", signs: ["$"], marks: [",.", "."], money: [100, 1, 5] as Country["money"] };

/** The first of a language is its default. */
// biome-ignore format: a table
const COUNTRIES: Country[] = [
  { ...DOLLAR, code: "US", currency: "USD", dates: MDY, rates: [6, 6.25, 7, 7.75, 8, 8.25, 8.875, 9.5, 10.1], taxIncluded: 0, taxId: "%#-#######", phone: "[(%##) %##-|%##-%##-|%##.%##.]####" },
  { ...DOLLAR, code: "GB", currency: "GBP", signs: ["£", "£", "GBP"], dates: ENGLISH, rates: [20, 5, 0], taxIncluded: 0.95, taxId: "GB%#######?", phone: "[01%# ###|020 7###|+44 1%# ###] ####" },
  { ...DOLLAR, code: "CA", currency: "CAD", dates: [...MDY, ...YMD], rates: [5, 7], taxIncluded: 0, taxId: "%######## RT0001", phone: "[(%##) |%##-]%##-####" },
  { ...DOLLAR, code: "AU", currency: "AUD", dates: ENGLISH, rates: [10, 0], taxIncluded: 0.95, taxId: "%# ### ### ##?", phone: "(0%) %### ####" },
  { ...DOLLAR, code: "MY", currency: "MYR", signs: ["RM", "RM", "MYR"], money: [300, 10, 5], dates: ENGLISH, rates: [6, 0], taxIncluded: 0.65, taxId: "00##########", phone: "0[3|7|12]-%###[| ]####" },
  { ...EURO, language: "de", code: "DE", dates: DOTTED, rates: [19, 7], taxId: "DE%#######?", phone: "[0%###|+49 %##|(0%#)][ |/|-]%#####" },
  { ...EURO, language: "de", code: "AT", dates: DOTTED, rates: [20, 10, 13], taxId: "ATU%######?", phone: "[0|+43 ]%## %#####" },
  { ...EURO, language: "de", code: "CH", currency: "CHF", signs: ["CHF", "Fr."], marks: ["'.", "."], money: [100, 5, 5], dates: DOTTED, rates: [8.1, 2.6], taxId: "CHE-%##.###.##?", phone: "0%# ### ## ##" },
  { ...EURO, language: "fr", code: "FR", rates: [20, 10, 5.5], taxId: "FR#?%########", phone: "0%[ ## ## ## ##|.##.##.##.##]" },
  { ...EURO, language: "es", code: "ES", rates: [21, 10, 4], taxId: "B%######?", phone: "9## [### ###|## ## ##]" },
  { ...EURO, language: "it", code: "IT", rates: [22, 10, 4], taxId: "0#########?", phone: "0%#[ |/|.]%######" },
  { ...EURO, language: "nl", code: "NL", rates: [21, 9], taxId: "NL%#######?B01", phone: "0%#[-| ]%######" },
  { ...EURO, language: "pt", code: "PT", rates: [23, 13, 6], taxId: "50######?", phone: "2## ### ###" },
  { ...EURO, language: "sv", code: "SE", currency: "SEK", signs: ["kr", "SEK"], marks: [" ,", ",", "."], money: [1000, 10, 100], dates: ["YYYY-MM-DD", "YY-MM-DD", "D MMM YYYY"], rates: [25, 12, 6], taxId: "556###-###?", phone: "0%#-%## ## ##" },
  { ...EURO, language: "pl", code: "PL", currency: "PLN", signs: ["zł", "PLN"], marks: [" ,", ","], money: [400, 1, 1], dates: ["YYYY-MM-DD", "DD-MM-YYYY", "DD.MM.YYYY"], rates: [23, 8, 5], taxId: "%##-###-##-#?", phone: "%# ### ## ##" },
  { ...EURO, language: "cs", code: "CZ", currency: "CZK", signs: ["Kč", "CZK"], marks: [" ,", ",", "."], money: [2000, 10, 100], dates: DOTTED, rates: [21, 12, 15], taxId: "CZ%######?", phone: "[|+420 ]%## ### ###" },
  { language: "id", code: "ID", currency: "IDR", signs: ["Rp", "Rp."], marks: [".,", ",."], money: [4000, 500, 100], dates: DMY, rates: [10, 11], taxIncluded: 0.25, taxId: "0#.###.###.#-###.000", phone: "[021-|(022) |0812]%######" },
  { language: "ko", code: "KR", currency: "KRW", signs: ["원", "원", "₩"], marks: [",."], money: [1000, 100, 10], dates: [...YMD, "YY-MM-DD", "YYYY년 MM월 DD일"], rates: [10, 0], taxIncluded: 0.97, taxId: "%##-##-####?", phone: "0[2|31|51|70][-|)]%##-####" },
  { language: "zh", code: "CN", currency: "CNY", signs: ["¥", "￥", "元"], marks: [".", ".", ",."], money: [300, 10, 10], dates: [...YMD, "YYYY年MM月DD日", "YYYY年M月D日", "YYYY/M/D"], rates: [13, 6, 9, 3], taxIncluded: 0.9, taxId: "91%#0###MA#####K#?", phone: "[0%##-%#######|1%#########]" },
];

export const LOCALES = COUNTRIES.map(({ language, code }) => `${language}-${code}`);

/** `de`, `de-AT` or `de_at`. */
export function countryOf(locale: string): Country {
  const [language, code] = locale.toLowerCase().split(/[-_]/);
  const country = COUNTRIES.find((one) => one.language === language && (!code || one.code === code.toUpperCase()));
  if (country) return country;
  throw new Failure(
    "noLocale",
    `There is no locale "${locale}". Use one of these, or its language alone: ${LOCALES.join(", ")}.`,
  );
}
