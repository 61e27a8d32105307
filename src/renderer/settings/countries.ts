import { locale } from "../i18n/format.ts";
import type { Option } from "../ui/inputs.tsx";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** Intl names these too, though ISO 3166-1 assigns them to no country. */
const NOT_COUNTRIES = /^(AC|CP|CQ|DG|EA|EU|EZ|IC|QO|TA|UN|XA|XB|ZZ)$/;

/** Intl has no list of countries, but says which codes it has a name for. */
export function countryOptions(): Option<string>[] {
  const names = new Intl.DisplayNames(locale(), { type: "region", fallback: "none" });
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .flatMap((value) => {
      const label = names.of(value);
      return label && !NOT_COUNTRIES.test(value) && new Intl.Locale(`und-${value}`).region === value
        ? { value, label }
        : [];
    })
    .sort((a, b) => a.label.localeCompare(b.label, locale()));
}

export function currencyOptions(): Option<string>[] {
  const names = new Intl.DisplayNames(locale(), { type: "currency" });
  return Intl.supportedValuesOf("currency").map((value) => ({ value, label: `${value} · ${names.of(value)}` }));
}
