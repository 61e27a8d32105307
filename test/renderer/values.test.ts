import fc from "fast-check";
import i18next from "i18next";
import { afterEach, describe, expect, test, vi } from "vitest";
import { formatMoney, setRegion } from "../../src/renderer/i18n/format.ts";
import { findValue, readValue, showValue } from "../../src/renderer/i18n/values.ts";

afterEach(() => vi.useRealTimers());

describe("typing", () => {
  test.each([
    ["en-US", "amount", "1,234.50", "1234.50"],
    ["en-US", "amount", "43,60", "43.60"],
    ["en-US", "amount", "1.234", "1.234"],
    ["de-DE", "amount", "1.234", "1234"],
    ["de-DE", "amount", "12,5 €", "12.5"],
    ["de-CH", "amount", "1'234.50", "1234.50"],
    ["ko-KR", "amount", "39,800원", "39800"],
    ["en-GB", "amount", "20%", "20"],
    ["en-US", "amount", "(24.99)", "-24.99"],
    ["en-US", "amount", "twelve", undefined],
    ["en-US", "date", "3/4/26", "2026-03-04"],
    ["en-GB", "date", "3/4/26", "2026-04-03"],
    ["de-DE", "date", "4. März 2026", "2026-03-04"],
    ["de-DE", "date", "040326", "2026-03-04"],
    ["zh-CN", "date", "2026年3月4日", "2026-03-04"],
    ["ko-KR", "date", "26.3.4", "2026-03-04"],
    ["en-US", "date", "2/30/2026", undefined],
    ["en-US", "time", "2:05 pm", "14:05"],
    ["en-US", "currency", "eur", "EUR"],
    ["en-US", "currency", "€", "EUR"],
    ["en-US", "currency", "$", undefined],
    ["en-US", "date", "  ", ""],
  ] as const)("in %s, the %s %j is %j", (locale, kind, text, value) => {
    expect(readValue(kind, text, undefined, locale)).toBe(value);
  });

  test("a day and month keep the year of the date that they replace", () => {
    expect(readValue("date", "4.3.", "2019-08-01", "de-DE")).toBe("2019-03-04");
    expect(readValue("date", "3/4", "2019-08-01", "en-US")).toBe("2019-03-04");
    expect(readValue("date", "3월 4일", "2019-08-01", "ko-KR")).toBe("2019-03-04");
  });

  test("a day and month with no year are never in the future", () => {
    vi.useFakeTimers({ now: new Date(2027, 0, 4) });
    expect(readValue("date", "12/28", undefined, "en-US")).toBe("2026-12-28");
    expect(readValue("date", "1/2", undefined, "en-US")).toBe("2027-01-02");
  });
});

test("words taken from the page may include a label", () => {
  expect(findValue("amount", ["TOTAL", "$", "1,204.50"], "en-US")).toBe("1204.50");
  expect(findValue("date", ["Date:", "4", "March", "2026", "Till"], "en-GB")).toBe("2026-03-04");
  expect(findValue("amount", ["Thank", "you"], "en-US")).toBeUndefined();
});

test.each(["en-US", "en-GB", "en-IN", "de-DE", "de-AT", "de-CH", "en-DE", "en-FR", "ko-KR", "zh-CN"])(
  "in %s, whatever is shown reads back as itself",
  async (locale) => {
    const [language, country] = locale.split("-");
    await i18next.init({ lng: language });
    setRegion(country);
    expect(formatMoney("12345.60", "EUR")).toContain(showValue("amount", "12345.60"));
    const amounts = fc.stringMatching(/^-?[1-9]\d{0,10}(\.\d{1,4})?$/);
    const dates = fc
      .date({ min: new Date("1990-01-01"), max: new Date("2060-01-01"), noInvalidDate: true })
      .chain((date) => fc.constantFrom(date.toISOString().slice(0, 10), date.toISOString().slice(0, 7)));
    fc.assert(
      fc.property(amounts, dates, (amount, date) => {
        expect(readValue("amount", showValue("amount", amount))).toBe(amount);
        expect(readValue("date", showValue("date", date))).toBe(date);
      }),
      { seed: 8, numRuns: 60 },
    );
  },
);
