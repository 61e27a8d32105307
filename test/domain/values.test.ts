import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { commonDecimalMark, parseAmount } from "../../src/domain/amounts.ts";
import { parseCapitalNumerals, toCapitalNumerals } from "../../src/domain/capital-numerals.ts";
import { checkSums } from "../../src/domain/checks.ts";
import {
  addDays,
  dateReadings,
  daysBetween,
  isDateOrMonth,
  lastDayOf,
  parseDate,
  parseTime,
} from "../../src/domain/dates.ts";
import { countryOfTaxId, isValidGtin, isValidIban } from "../../src/domain/identifiers.ts";
import { allocate, fromMinor, isAmount, round, sum, taxInGross } from "../../src/domain/money.ts";
import { ROLES } from "../../src/domain/wordings.ts";
import { loadWordings, wordingLanguages } from "../../src/wordings.ts";

const SEEDED = { seed: 11, numRuns: 300 };
const amounts = fc.integer({ min: -99_999_999_999, max: 99_999_999_999 }).map((cents) => fromMinor(cents, 2));
const days = fc.integer({ min: 0, max: 20_000 }).map((count) => addDays("2000-01-01", count));

describe("amounts", () => {
  test.each([
    ["43,60 €", "43.60"],
    ["24.99-", "-24.99"],
    ["($5.00)", "-5.00"],
    ["1,23,456.50", "123456.50"],
    ["12,-", "12"],
    ["1.2.3", undefined],
  ])("%s", (text, wanted) => expect(parseAmount(text)).toBe(wanted));

  test("read back from any locale's print", () => {
    const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE");
    fc.assert(
      fc.property(amounts, locales, (amount, locale) => {
        expect(parseAmount(Number(amount).toLocaleString(locale, { minimumFractionDigits: 2 }))).toBe(amount);
      }),
      SEEDED,
    );
  });

  test("any text gives normal form or nothing", () => {
    const text = fc.string({ unit: fc.constantFrom(..."0123456789.,-' €()") });
    fc.assert(
      fc.property(text, (one) => [parseAmount(one)].every((amount) => amount === undefined || isAmount(amount))),
      SEEDED,
    );
  });

  test("the others settle the mark in 1.234", () => {
    expect(parseAmount("1.234", commonDecimalMark(["1.234", "5,60"]))).toBe("1234");
  });
});

describe("money", () => {
  test("is exact, and rounds half away from zero", () => {
    expect([sum(["0.1", "0.2"]), round("1.005", 2), round("-2.5", 0), taxInGross("11.90", "19", 2)]).toEqual([
      "0.3",
      "1.01",
      "-3",
      "1.90",
    ]);
  });

  test("shares add up to the whole", () => {
    fc.assert(
      fc.property(
        amounts,
        fc.array(amounts, { minLength: 1 }),
        (total, weights) => sum(allocate(total, weights, 2)) === total,
      ),
      SEEDED,
    );
  });

  test("a failed check says what the figures come to", () => {
    const fields = { subtotal: { value: "18.00" }, tax: { value: "1.44" }, total: { value: "19.54" } };
    expect(checkSums({ fields, taxes: [], items: [] })).toEqual([
      { name: "subtotalAddsUpToTotal", passed: false, computed: "19.44", stated: "19.54" },
    ]);
  });
});

describe("capital numerals", () => {
  test.each([
    ["壹仟零伍元叁角", "1005.30"],
    ["人民币贰万零肆拾圆整", "20040.00"],
    ["叁佰元零柒分", "300.07"],
    ["拾贰元整", "12.00"],
    ["貳萬陸仟圓正", "26000.00"],
  ])("%s", (text, wanted) => expect(parseCapitalNumerals(text)).toBe(wanted));

  test("read back as they are written", () => {
    fc.assert(
      fc.property(amounts, (amount) => parseCapitalNumerals(toCapitalNumerals(amount)) === amount),
      SEEDED,
    );
  });
});

describe("dates", () => {
  test("read back from every order, and an ISO date needs none", () => {
    fc.assert(
      fc.property(days, fc.constantFrom(..."./-"), (date, mark) => {
        const [year, month, day] = date.split("-");
        expect(parseDate([day, month, year].join(mark), "dmy")).toBe(date);
        expect(parseDate([month, day, year!.slice(2)].join(mark), "mdy")).toBe(date);
        expect(parseDate(date, "dmy")).toBe(date);
        expect(parseDate(`${year}年${Number(month)}月${Number(day)}日`, "mdy")).toBe(date);
        expect(daysBetween(date, addDays(date, 400))).toBe(400);
      }),
      SEEDED,
    );
  });

  test("any text gives real dates or nothing", () => {
    const text = fc.string({ unit: fc.constantFrom(..."0123456789./- ", "20", "Feb") });
    fc.assert(
      fc.property(text, (one) => Object.values(dateReadings(one)).every((date) => !date || isDateOrMonth(date))),
      SEEDED,
    );
  });

  test("leap days, month ends and clocks", () => {
    expect([parseDate("29.02.2027", "dmy"), lastDayOf("2028-02")]).toEqual([undefined, "2028-02-29"]);
    expect(["12:05 AM", "2:05 pm", "24:00"].map(parseTime)).toEqual(["00:05", "14:05", undefined]);
  });
});

describe("check digits", () => {
  // Public samples from python-stdnum's documentation.
  // biome-ignore format: a table
  test.each([
    ["DE", "136695976"], ["AT", "U13585627"], ["FR", "23334175221"], ["IT", "00743110157"], ["NL", "004495445B01"],
    ["BE", "0428759497"], ["PT", "501964843"], ["PL", "8567346215"], ["DK", "13585628"], ["FI", "20774740"],
    ["SE", "123456789701"], ["ES", "J99216582"], ["IE", "6433435F"], ["GB", "980780684"], ["CH", "CHE-100.155.212"],
    ["KR", "116-82-00276"], ["CN", "91110000600037341L"],
  ])("%s %s passes, and fails with a digit changed", (country, id) => {
    expect(countryOfTaxId(id, country)).toBe(country);
    expect(countryOfTaxId(id.replace(/(?<=\d\d)\d/, (digit) => String((Number(digit) + 1) % 10)), country)).toBeUndefined();
  });

  test("product numbers and bank accounts", () => {
    expect(["6901234567892", "6901234567893"].map(isValidGtin)).toEqual([true, false]);
    expect(["DE89 3704 0044 0532 0130 00", "DE89 3704 0044 0532 0130 01"].map(isValidIban)).toEqual([true, false]);
  });
});

test.each(wordingLanguages())("the wordings of %s have twelve months, a total, and only known roles", (language) => {
  const { months, roles } = loadWordings(language);
  expect(months).toHaveLength(12);
  expect(roles.total!.length).toBeGreaterThan(0);
  expect(ROLES).toEqual(expect.arrayContaining(Object.keys(roles)));
});
