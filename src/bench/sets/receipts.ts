// The labelled fields and items of SROIE, CORD and WildReceipt, and of any folder with a truth.jsonl as `synth` writes it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseAmount } from "../../domain/amounts.ts";
import { Failure } from "../../domain/failure.ts";
import { sum } from "../../domain/money.ts";
import type { Labels } from "../metrics/extraction.ts";
import { readJson, readJsonRows } from "./files.ts";
import { type CordLine, type LabelledPage, readDataSet, type TrueLine } from "./pages.ts";

export interface LabelledReceipt extends Labels {
  name: string;
  image?: string;
  lines: TrueLine[];
}

type WildPage = { file_name: string; annotations: { text: string; label: number }[] };

// biome-ignore format: a table
const CORD_FIELDS: Record<string, string> = { "sub_total.subtotal_price": "subtotal", "sub_total.tax_price": "tax", "total.total_price": "total" };
// biome-ignore format: a table
const CORD_CELLS: Record<string, string> = { "menu.nm": "name", "menu.cnt": "quantity", "menu.unitprice": "unitPrice", "menu.price": "total" };
// biome-ignore format: by their numbers in class_list.txt
const WILD_FIELDS: Record<number, string> = { 1: "merchant", 3: "address", 5: "phone", 7: "date", 9: "time", 17: "subtotal", 19: "tax", 23: "total" };

function cordLabels(annotation: string): Labels {
  const fields: Labels["fields"] = {};
  const items = new Map<number, Labels["fields"]>();
  for (const { category, group_id: group, words } of readJson(annotation).valid_line as CordLine[]) {
    const text = words.flatMap((word) => (word.is_key ? [] : word.text)).join(" ");
    const [field, cell] = [CORD_FIELDS[category], CORD_CELLS[category]];
    if (field) fields[field] ??= text;
    if (cell) items.set(group, { [cell]: text, ...items.get(group) });
  }
  return { fields, items: [...items.values()] };
}

function wildLabels({ annotations }: WildPage): Labels {
  const fields: Labels["fields"] = {};
  for (const { text, label } of annotations) {
    const name = WILD_FIELDS[label];
    if (name)
      fields[name] =
        name === "merchant" || name === "address" ? `${fields[name] ?? ""}${text}` : (fields[name] ?? text);
  }
  const taxes = annotations.flatMap(({ text, label }) => (WILD_FIELDS[label] === "tax" && parseAmount(text)) || []);
  return { fields: taxes.length > 1 ? { ...fields, tax: sum(taxes) } : fields };
}

function labelled(pages: LabelledPage[]): LabelledReceipt[] {
  const wild = pages[0]?.format === "wildreceipt" ? readJsonRows<WildPage>(pages[0].annotation) : [];
  return pages.flatMap(({ format, name, image, lines, annotation }, index) => {
    if (!existsSync(annotation)) return [];
    if (format === "cord") return { name, image, lines, ...cordLabels(annotation) };
    if (format === "wildreceipt") return { name, image, lines, ...wildLabels(wild[index] as WildPage) };
    if (format !== "sroie") return [];
    const { company, ...rest } = readJson(annotation);
    return { name, image, lines, fields: { merchant: company, ...rest } };
  });
}

export async function readReceiptSet(folder: string): Promise<LabelledReceipt[]> {
  const truth = join(folder, "truth.jsonl");
  const pages = await readDataSet(folder).catch((error) => (existsSync(truth) ? [] : Promise.reject(error)));
  const published = labelled(pages);
  if (published.length > 0) return published;
  if (!existsSync(truth))
    throw new Failure("noDataSet", `${folder} is not SROIE, CORD or WildReceipt, and has no truth.jsonl.`);
  const rows = readJsonRows<Partial<Labels> & { file: string }>(truth);
  // A file with several documents cannot be scored as one.
  const single = rows.filter((row) => rows.filter(({ file }) => file === row.file).length === 1);
  return single.map(({ file, fields = {}, items }) => {
    const image = join(folder, file);
    const lines = pages.find((page) => file.includes(page.name))?.lines ?? [];
    return { name: file, image: existsSync(image) ? image : undefined, lines, fields, items };
  });
}
