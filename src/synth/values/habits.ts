// How one issuer writes things: drawn once and held for the whole document.
import { dateParts, type IsoDate } from "../../domain/dates.ts";
import { fromMinor } from "../../domain/money.ts";
import type { Role, Wordings } from "../../domain/wordings.ts";
import { loadWordings } from "../../wordings.ts";
import type { Random } from "../random.ts";
import { ROLE_REFERENCE, type Schema } from "../schema.ts";
import { expand } from "../vocabulary.ts";
import type { Country } from "./countries.ts";
import type { Fact } from "./types.ts";

const wordingsByLanguage = new Map<string, Wordings>();

function wordingsOf(language: string): Wordings {
  const wordings = wordingsByLanguage.get(language) ?? loadWordings(language);
  wordingsByLanguage.set(language, wordings);
  return wordings;
}

export const twoDigits = (number: number) => String(number).padStart(2, "0");

/** Where a currency sign goes: on no amount, on the total, on all sums, or on items too. */
export const SIGN_REACH = { total: 1, sums: 2, items: 3 } as const;

export class Habits {
  readonly random: Random;
  readonly country: Country;
  readonly places: number;
  readonly colon: string;
  readonly dateForm: string;
  readonly #constants: Map<string, string>;
  readonly #marks: string;
  readonly #sign: { text: string; reach: number; isAfter: boolean; isApart: boolean };
  readonly #minus: string;
  readonly #labelsInCapitals: boolean;
  readonly #namesInCapitals: boolean;

  constructor(schema: Schema, country: Country, random: Random) {
    const { language, currency } = country;
    this.random = random;
    this.country = country;
    this.places = ["KRW", "IDR"].includes(currency) ? 0 : 2;
    this.colon = random.pick(language === "zh" ? ["：", "：", ":"] : [":", ":", ":", " :"]);
    this.dateForm = random.pick(country.dates);
    this.#marks = random.pick(country.marks);
    const text = random.pick(country.signs);
    const isEuropean = !["en", "id", "ko", "zh"].includes(language);
    const isAfter = /[원元]/.test(text) || (isEuropean && random.chance(0.7));
    const isApart = random.chance(/[a-z]/i.test(text) || isEuropean ? 0.8 : 0.15);
    this.#sign = { text, reach: random.pick([0, 0, 0, 1, 1, 2, 3]), isAfter, isApart };
    this.#minus = random.pick(["-n", "-n", "-n", "-n", "n-", language === "en" ? "(n)" : "-n"]);
    this.#labelsInCapitals = random.chance(schema.fonts.capitals);
    this.#namesInCapitals = random.chance(schema.fonts.capitals);
    const constants = Object.entries(schema.constants);
    this.#constants = new Map(constants.map(([name, pattern]) => [name, expand(pattern, this.locale, random)]));
  }

  get locale(): string {
    return `${this.country.language}-${this.country.code}`;
  }

  isIn(places: readonly string[]): boolean {
    return places.some((place) => [this.country.language, this.country.code, this.locale].includes(place));
  }

  /** Fills a pattern. `@role` alone is one of that role's wordings. */
  fill(pattern: string): string {
    if (ROLE_REFERENCE.test(pattern)) return this.wording(pattern.slice(1) as Role);
    const held = pattern.replace(
      /\{([\w-]+)\}/g,
      (slot, name) => this.#constants.get(name)?.replace(/./g, "\\$&") ?? slot,
    );
    return expand(held, this.locale, this.random);
  }

  /** The commoner wordings, which stand first, are drawn more often. */
  wording(role: Role): string {
    const choices = wordingsOf(this.country.language).roles[role] ?? wordingsOf("en").roles[role] ?? [];
    const text = choices[Math.floor(choices.length * this.random.next() ** 2)] ?? "";
    return this.#labelsInCapitals ? text.toUpperCase() : text;
  }

  label(pattern: string): string {
    const text = this.fill(pattern);
    return this.#labelsInCapitals ? text.toUpperCase() : text;
  }

  name(pattern: string): string {
    const text = this.fill(pattern);
    return this.#namesInCapitals ? text.toUpperCase() : text;
  }

  figure(decimal: string): string {
    const [whole = "", fraction] = decimal.split(".");
    const grouped = this.#marks.length > 1 ? whole.replace(/\B(?=(\d{3})+$)/g, this.#marks.charAt(0)) : whole;
    return fraction ? `${grouped}${this.#marks.at(-1)}${fraction}` : grouped;
  }

  amount(minor: number, name: string, reach: number = SIGN_REACH.sums, places = this.places): Fact {
    const { text: sign, isAfter, isApart } = this.#sign;
    const hasSign = this.#sign.reach >= reach;
    const figure = this.figure(fromMinor(Math.abs(minor), places));
    const signed = !hasSign || isApart ? figure : isAfter ? figure + sign : sign + figure;
    const text = minor < 0 ? this.#minus.replace("n", () => signed) : signed;
    const fact: Fact = { text, class: name, value: fromMinor(minor, places), isFigure: true };
    if (hasSign && isApart) fact[isAfter ? "after" : "before"] = { text: sign, class: "currency" };
    return fact;
  }

  date(date: IsoDate, name: string, form = this.dateForm): Fact {
    const { year, month, day = 1 } = dateParts(date);
    const [full = "", short = full] = wordingsOf(this.country.language).months[month - 1] ?? [];
    const parts: Record<string, string | number> = {
      YYYY: year,
      YY: twoDigits(year % 100),
      MMMM: full,
      MMM: short,
      MM: twoDigits(month),
      M: month,
      DD: twoDigits(day),
      D: day,
    };
    const text = form.replace(/Y+|M+|D+/g, (code) => String(parts[code]));
    return { text, class: name, value: form.includes("D") ? date : date.slice(0, 7), isFigure: true };
  }
}
