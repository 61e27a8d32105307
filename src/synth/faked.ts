// Names of people, towns and streets come from Faker's lists (MIT), which hold thousands for each language.
import { createRequire } from "node:module";
import type { Faker } from "@faker-js/faker";
import type { Random } from "./random.ts";

// biome-ignore format: a table
const FAKER_LOCALES: Record<string, string> = {
  "en-US": "en_US", "en-GB": "en_GB", "en-CA": "en_CA", "en-AU": "en_AU", "de-AT": "de_AT", "de-CH": "de_CH",
  de: "de", fr: "fr", es: "es", it: "it", nl: "nl", pt: "pt_PT", sv: "sv", pl: "pl", cs: "cs_CZ", id: "id_ID", ko: "ko", zh: "zh_CN",
};

const LISTS: Record<string, (faker: Faker) => string> = {
  first: (faker) => faker.person.firstName(),
  surname: (faker) => faker.person.lastName(),
  town: (faker) => faker.location.city(),
  street: (faker) => faker.location.streetAddress(),
  postcode: (faker) => faker.location.zipCode(),
  state: (faker) => faker.location.state({ abbreviated: true }),
};

const fakers = new Map<string, Faker>();
/** Faker draws from this. Seeding its own generator for each entry would cost more than the entry. */
let source: Random | undefined;

function openFaker(name: string): Faker {
  // The package's main entry, which exports the class, loads all seventy locales.
  const { faker }: { faker: Faker } = createRequire(import.meta.url)(`@faker-js/faker/locale/${name}`);
  const Class = faker.constructor as typeof Faker;
  return new Class({ locale: faker.rawDefinitions, randomizer: { next: () => source?.next() ?? 0, seed() {} } });
}

/** Undefined for a list that Faker does not supply. */
export function fakedEntry(list: string, locale: string, random: Random): string | undefined {
  if (!Object.hasOwn(LISTS, list)) return undefined;
  const name = FAKER_LOCALES[locale] ?? FAKER_LOCALES[locale.slice(0, 2)] ?? "en_US";
  const faker = fakers.get(name) ?? openFaker(name);
  fakers.set(name, faker);
  source = random;
  // A few of its entries are in a broken encoding.
  const entry = LISTS[list]?.(faker) ?? "";
  return /\p{Cc}/u.test(entry) ? fakedEntry(list, locale, random) : entry;
}
