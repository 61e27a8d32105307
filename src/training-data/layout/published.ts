// CORD and ROOR (or PharmaShip) annotations as annotated pages.
import { readFileSync } from "node:fs";
import { readDataSet } from "../../bench/sets/pages.ts";
import { Failure } from "../../domain/failure.ts";
import { boundsOf, type Point } from "../../domain/geometry.ts";
import { LABELS, type Label } from "../../reader/layout/types.ts";
import type { Entity } from "../../synth/grid/nodes.ts";
import type { AnnotatedEntity, AnnotatedPage, AnnotatedWord } from "./annotated.ts";

interface Cord {
  meta: { image_size: { width: number; height: number } };
  valid_line: {
    category: string;
    group_id: number;
    words: { text: string; is_key: number; row_id: number; quad: Record<string, number> }[];
  }[];
}

type Corners = [left: number, top: number, right: number, bottom: number];

interface Roor {
  img: { width: number; height: number };
  document: { id: number; words: { id: number; text: string; box: Corners }[] }[];
  label_entities: { entity_id: number; label: Entity["part"]; word_idx: number[] }[];
  label_linkings: [number, number][];
  ro_linkings: [number, number][];
}

// biome-ignore format: a table
const CORD_LABELS: Record<string, Label> = {
  "menu.nm": "item.name", "menu.num": "item.code", "menu.cnt": "item.quantity", "menu.unitprice": "item.unitPrice",
  "menu.price": "item.total", "menu.discountprice": "item.discount", "sub_total.subtotal_price": "subtotal",
  "sub_total.discount_price": "discount", "sub_total.service_price": "service", "sub_total.tax_price": "tax",
  "total.total_price": "total", "total.cashprice": "tendered", "total.creditcardprice": "tendered",
  "total.emoneyprice": "tendered", "total.changeprice": "change",
};

function cordWords({ category, group_id: row, words }: Cord["valid_line"][number]) {
  const name = CORD_LABELS[category] ?? "other";
  const isMenu = category.startsWith("menu");
  const question: Entity | undefined =
    !isMenu && words.some((word) => word.is_key) ? { part: "question", class: "other", text: "" } : undefined;
  const value: Entity = { part: question ? "answer" : "other", class: name, text: "", row, question };
  const unknown: AnnotatedEntity = { ...value, class: "unknown", labels: LABELS };
  const entityOf = (text: string, isKey: boolean): AnnotatedEntity => {
    // The generator calls a printed rate `tax.rate`, where CORD counts it into the label.
    if (category.endsWith("etc") || (isKey && text.includes("%"))) return unknown;
    if (isKey) return question ?? unknown;
    if (name === "tax" && /\d/.test(text)) return { ...value, labels: ["tax", "tax.amount"] };
    if (name === "item.name" || name === "other" || /\d/.test(text)) return value;
    return /^rp\.?$/i.test(text) ? { ...value, class: "currency" } : isMenu ? { ...value, class: "other" } : unknown;
  };
  return words.map(({ text, is_key: isKey, row_id: line, quad }) => {
    const box = boundsOf([1, 2, 3, 4].map((i) => [quad[`x${i}`], quad[`y${i}`]] as Point));
    return { text, box, line, followsSpace: true, entity: entityOf(text, isKey === 1) };
  });
}

function cordPage({ meta, valid_line: lines }: Cord): AnnotatedPage {
  const words = lines
    .flatMap(cordWords)
    .filter(({ text }) => text.trim())
    .sort((a, b) => a.line - b.line || a.box.left - b.box.left);
  const segments: AnnotatedWord[][] = [];
  for (const [index, word] of words.entries()) {
    const before = words[index - 1];
    if (before?.line === word.line && word.box.left - before.box.right < word.box.bottom - word.box.top)
      segments.at(-1)?.push(word);
    else segments.push([word]);
  }
  return { ...meta.image_size, segments, language: "id" };
}

function roorPage({
  img,
  document,
  label_entities: labelled,
  label_linkings: links,
  ro_linkings: order,
}: Roor): AnnotatedPage {
  const entities = new Map(
    labelled.map(({ entity_id: id, label }): [number, Entity] => [id, { part: label, class: "other", text: "" }]),
  );
  const linked = links.flatMap(([from, to]): [Entity, Entity][] => {
    const [source, target] = [entities.get(from), entities.get(to)];
    return source && target ? [[source, target]] : [];
  });
  for (const [source, target] of linked) target.question ??= source;
  const owners = new Map(
    labelled.flatMap(({ entity_id: id, word_idx: words }) => words.map((word) => [word, entities.get(id)])),
  );
  const segments = document.map(({ words }) => {
    const unowned: Entity = { part: "other", class: "other", text: "" };
    return words
      .filter(({ text }) => text.trim())
      .map(({ id, text, box: [left, top, right, bottom] }, index): AnnotatedWord => {
        const followsSpace = !/\p{sc=Han}/u.test(text + words[index - 1]?.text);
        return { text, box: { left, top, right, bottom }, followsSpace, entity: owners.get(id) ?? unowned };
      });
  });
  const indexOf = (id: number) => document.findIndex((segment) => segment.id === id);
  return {
    width: img.width,
    height: img.height,
    segments,
    links: linked,
    order: order.map(([from, to]) => [indexOf(from), indexOf(to)]),
  };
}

export async function publishedPages(folder: string): Promise<AnnotatedPage[]> {
  return (await readDataSet(folder)).map(({ format, annotation }) => {
    if (format !== "cord" && format !== "roor")
      throw new Failure("noDataSet", `${folder} is not a CORD, ROOR or PharmaShip data set.`);
    const json = JSON.parse(readFileSync(annotation, "utf8"));
    return format === "cord" ? cordPage(json) : roorPage(json);
  });
}
