// What is known of a generated document, in the three shapes that its users read.
import { FIELD_NAMES } from "../domain/document.ts";
import { boundsOf, type Rect } from "../domain/geometry.ts";
import { absolute, sum } from "../domain/money.ts";
import { boxOf, type GeneratedDocument, segmentsOf, textOf } from "./document.ts";
import type { Entity, Word } from "./grid/nodes.ts";
import { quadIn, type Scene } from "./wear/scene.ts";

type Values = Record<string, string>;

export interface Truth {
  kind: string;
  fields: Values;
  taxes?: Values[];
  items?: Values[];
  pairs: { key: string; value: string }[];
  text: string;
  /** The printed total is false on purpose. */
  wrongSums?: true;
}

/** In reading order. */
function entitiesOf({ words }: GeneratedDocument): Map<Entity, Word[]> {
  const entities = new Map<Entity, Word[]>();
  for (const word of words) entities.get(word.entity)?.push(word) ?? entities.set(word.entity, [word]);
  return entities;
}

const oneLine = (text: string) => text.replace(/\s+/g, " ");

function wholeBox(scene: Scene, box: Rect): [number, number, number, number] {
  const { left, top, right, bottom } = boundsOf(quadIn(scene, box));
  return [Math.floor(left), Math.floor(top), Math.ceil(right), Math.ceil(bottom)];
}

export function flexDocOf(document: GeneratedDocument, scene: Scene) {
  const triple = (box: Rect, text: string) => {
    const [left, top, right, bottom] = wholeBox(scene, box);
    return [[left, top], [right - left, bottom - top], text] as const;
  };
  return [...entitiesOf(document)].map(([entity, words]) => ({
    entity: triple(boxOf(words), oneLine(entity.text)),
    children: words.map(({ box, text }) => triple(box, text)),
    class: entity.class,
  }));
}

/** Pairs of segments: each is read after the one before, and the top of a column after its heading too. */
export function readingOrderOf(segments: Word[][]): [number, number][] {
  const edges = segments.slice(1).map((_, index): [number, number] => [index, index + 1]);
  const unanswered = new Map<Entity, number>();
  for (const [index, words] of segments.entries()) {
    for (const { entity } of words) {
      const asked = entity.question && unanswered.get(entity.question);
      if (asked !== undefined && asked < index - 1) edges.push([asked, index]);
      if (entity.question) unanswered.delete(entity.question);
      if (entity.part === "question") unanswered.set(entity, index);
    }
  }
  return [...new Map(edges.map((edge) => [String(edge), edge])).values()];
}

export function roorOf(document: GeneratedDocument, scene: Scene, uid: string, fname: string) {
  const segments = segmentsOf(document);
  const wordIds = new Map(document.words.map((word, id) => [word, id]));
  const entities = [...entitiesOf(document)];
  const entityIds = new Map(entities.map(([entity], id) => [entity, id]));
  return {
    uid,
    img: { fname, height: scene.height, width: scene.width },
    document: segments.map((words, id) => ({
      id,
      box: wholeBox(scene, boxOf(words)),
      text: textOf(words),
      words: words.map((word) => ({ box: wholeBox(scene, word.box), id: wordIds.get(word), text: word.text })),
    })),
    label_entities: entities.map(([{ part }, words], id) => ({
      entity_id: id,
      label: part,
      word_idx: words.map((word) => wordIds.get(word)),
    })),
    label_linkings: entities.flatMap(([{ question }], id) =>
      question && entityIds.has(question) ? [[entityIds.get(question), id]] : [],
    ),
    ro_linkings: readingOrderOf(segments),
  };
}

/** Holds only what is printed. */
export function truthOf(document: GeneratedDocument): Truth {
  const fields: Values = {};
  const tables: Record<string, Values[]> = { item: [], tax: [] };
  const answers = new Map<Entity, string[]>();
  for (const { class: name, value, row, question, text } of entitiesOf(document).keys()) {
    const [table = "", column] = name.split(".");
    const rows = tables[table];
    if (question && !(column && table === "item")) answers.set(question, [...(answers.get(question) ?? []), text]);
    if (value === undefined) continue;
    const plain = name.endsWith("discount") ? absolute(value) : oneLine(value);
    if (rows && column && column !== "gross" && row !== undefined) rows[row] = { ...rows[row], [column]: plain };
    else if (FIELD_NAMES.some((field) => field === name)) fields[name] ??= plain;
  }
  const [items = [], taxes = []] = [tables.item, tables.tax].map((rows) => rows?.filter(Boolean));
  const amounts = taxes.flatMap(({ amount }) => amount ?? []);
  if (amounts.length > 0) fields.tax ??= sum(amounts);
  if (fields.total) fields.currency = document.currency;
  return {
    kind: document.kind,
    fields,
    ...(amounts.length > 0 && { taxes }),
    ...(items.length > 0 && { items }),
    pairs: [...answers].map(([{ text }, values]) => ({ key: oneLine(text), value: oneLine(values.join(" ")) })),
    text: segmentsOf(document).map(textOf).join(" "),
    ...(document.sale.hasWrongSums && { wrongSums: true }),
  };
}
