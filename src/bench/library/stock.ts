// Fills a library with documents as if they had been read, through the same code that stores real ones.
import { createHash } from "node:crypto";
import type { Faker } from "@faker-js/faker";
import type { Field, Reading } from "../../domain/document.ts";
import { IDENTITY, quadOf } from "../../domain/geometry.ts";
import { sum, taxInGross } from "../../domain/money.ts";
import { confirmDocuments } from "../../library/confirm.ts";
import { recordFile, storeFileReading } from "../../library/files.ts";
import type { Library } from "../../library/library.ts";
import { renumber } from "../../library/readings.ts";

const PAGE = { width: 600, height: 1400 };
const SUPPLIERS = 2000;
const BATCH = 500;
/** A quarter's receipts wait for review, and the years before them are confirmed. */
const UNCONFIRMED = 600;
const DENSE_WORDS = ["참치김밥", "된장찌개", "아메리카노", "阿莫西林胶囊", "布洛芬片", "打印纸", "办公用品"];

/** One file with a page for each reading. Unless `sha256` names a stored original, the file has none. */
export function storeReadings(
  library: Library,
  name: string,
  readings: Reading[],
  sha256 = createHash("sha256").update(name).digest("hex"),
): number[] {
  return library.write(() => {
    const { id } = recordFile(library, { name, sha256, size: 1, source: "bench" });
    library.sql("DELETE FROM jobs WHERE file_id = ?").run(id);
    const documents = readings.map((reading, index) => {
      const lines = reading.lines.map(({ text, quad, confidence }) => {
        const characters = [...text].map((letter, i, { length }) => ({
          text: letter,
          from: i / length,
          to: (i + 1) / length,
          confidence,
        }));
        return { text, quad, confidence, characters };
      });
      const sheet = { page: index + 1, ...PAGE, toPage: IDENTITY, source: "ocr" as const, lines, barcodes: [] };
      return { reading: renumber(reading, () => index + 1), sheets: [sheet] };
    });
    const pages = readings.map((_, index) => ({ number: index + 1, ...PAGE }));
    return storeFileReading(library, id, { mediaType: "image/jpeg", pages, documents, failures: [] });
  });
}

function inventSupplier(faker: Faker) {
  const address = `${faker.location.streetAddress()}, ${faker.location.city()}`;
  return {
    merchant: faker.company.name(),
    address,
    phone: faker.string.numeric(10),
    taxId: `GB${faker.string.numeric(9)}`,
  };
}

/** About as much text as a real till receipt: some thirty lines. */
function inventReading(faker: Faker, supplier: ReturnType<typeof inventSupplier>): Reading {
  const lines: Reading["lines"] = [];
  const print = (text: string, label?: string): Field => {
    const quad = quadOf({
      left: 20,
      top: lines.length * 30,
      right: 20 + text.length * 9,
      bottom: lines.length * 30 + 22,
    });
    lines.push({ text: label ? `${label} ${text}` : text, page: 1, quad, confidence: 0.98 });
    return { value: text, text, confidence: 0.98, state: "likely", boxes: [{ page: 1, quad }] };
  };
  const head = {
    merchant: print(supplier.merchant),
    address: print(supplier.address),
    phone: print(supplier.phone, "Tel"),
    taxId: print(supplier.taxId, "VAT No"),
    number: print(faker.string.numeric(8), "Receipt"),
    date: print(faker.date.between({ from: "2019-01-01", to: "2026-12-31" }).toISOString().slice(0, 10), "Date"),
  };
  const items = Array.from({ length: faker.number.int({ min: 1, max: 12 }) }, () => ({
    name: print(
      faker.helpers.maybe(() => faker.helpers.arrayElement(DENSE_WORDS), { probability: 0.05 }) ??
        faker.commerce.productName(),
    ),
    total: print(faker.commerce.price({ max: 60 })),
  }));
  const total = sum(items.map((item) => item.total.value));
  const foot = {
    total: print(total, "Total"),
    tax: print(taxInGross(total, "20", 2), "VAT included"),
    currency: print(faker.helpers.arrayElement(["GBP", "GBP", "EUR"])),
  };
  const taxes = [{ rate: print("20", "Rate"), amount: foot.tax }];
  for (const text of [
    "Paid by contactless",
    faker.company.catchPhrase(),
    "Thank you for shopping with us",
    "Please keep your receipt",
  ])
    print(text);
  const status = faker.datatype.boolean(0.7) ? "ready" : "review";
  return {
    pages: [1],
    kind: "receipt",
    status,
    fields: { ...head, ...foot },
    items,
    taxes,
    pairs: [],
    checks: [],
    lines,
  };
}

/** The same `count` always gives the same documents. `originalFor` may store an original for each, and gives its hash. */
export async function stock(
  library: Library,
  count: number,
  originalFor?: (index: number) => Promise<string>,
): Promise<void> {
  const { faker } = await import("@faker-js/faker/locale/en");
  faker.seed(1);
  const suppliers = Array.from({ length: SUPPLIERS }, () => inventSupplier(faker));
  // A few suppliers send most of the paper.
  const pick = () => suppliers[Math.floor(faker.number.float() ** 3 * (SUPPLIERS - 1))] ?? inventSupplier(faker);
  for (let start = 0; start < count; start += BATCH) {
    const indexes = Array.from({ length: Math.min(BATCH, count - start) }, (_, offset) => start + offset);
    const hashes: string[] = [];
    for (const index of originalFor ? indexes : []) hashes.push(await (originalFor?.(index) ?? ""));
    const ids = library.write(() =>
      indexes.flatMap((index) =>
        storeReadings(library, `scan-${index}.jpg`, [inventReading(faker, pick())], hashes[index - start]),
      ),
    );
    confirmDocuments(library, ids.slice(0, Math.max(0, count - UNCONFIRMED - start)));
    if (start > 0 && start % (BATCH * 10) === 0) console.error(`Building the library: ${start}/${count} documents`);
  }
}
