// The labelled keys and values of SROIE, FUNSD and CORD.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../domain/failure.ts";
import { boundsOf } from "../../domain/geometry.ts";
import { gather, type Pairs } from "../metrics/pairs.ts";
import { readJson } from "./files.ts";
import { type CordLine, type LabelledPage, readDataSet } from "./pages.ts";

export type PairedPage = LabelledPage & { pairs: Pairs };

type FunsdEntity = { id: number; text: string; label: string; linking: [number, number][] };

function entriesOf({ format, annotation }: LabelledPage): [string, string][] {
  const labels = readJson(annotation);
  if (format === "sroie") return Object.entries(labels);
  if (format === "cord") {
    return labels.valid_line.flatMap(({ category, words }: CordLine) =>
      words.flatMap(({ text, is_key }) => (is_key ? [] : [[category, text]])),
    );
  }
  const form: FunsdEntity[] = labels.form;
  return form.flatMap((question) => {
    const isAnswer = ({ id, label }: FunsdEntity) =>
      label === "answer" && question.linking.some((link) => link.includes(id));
    const key = question.text.replace(/\s*:\s*$/, "");
    return question.label === "question" ? form.filter(isAnswer).map(({ text }): [string, string] => [key, text]) : [];
  });
}

export async function readPairedSet(folder: string): Promise<PairedPage[]> {
  const pages = (await readDataSet(folder))
    .filter(({ format, annotation }) => ["sroie", "funsd", "cord"].includes(format) && existsSync(annotation))
    .map((page) => ({ ...page, pairs: gather(entriesOf(page)) }))
    .filter(({ pairs }) => Object.keys(pairs).length > 0);
  if (pages.length === 0) throw new Failure("noDataSet", `${folder} is not SROIE, FUNSD or CORD with its labels.`);
  return pages;
}

/** The part of the set that lies in this folder or beside it, and that examples may be taken from. */
export async function readTrainingSplit(folder: string): Promise<PairedPage[]> {
  const places = [folder, join(folder, "..")].flatMap((place) => [join(place, "train"), join(place, "training_data")]);
  const training = places.find(existsSync);
  if (!training) throw new Failure("noDataSet", `Examples need the training split, in or beside ${folder}.`);
  return readPairedSet(training);
}

/** Boxes whose middles lie within the first one's height make a row. */
export function plainText(lines: LabelledPage["lines"]): string {
  const boxes = lines.map(({ quad, text }) => ({ ...boundsOf(quad), text }));
  const rows: (typeof boxes)[] = [];
  for (const box of boxes.sort((a, b) => a.top + a.bottom - b.top - b.bottom)) {
    const row = rows.at(-1);
    if (row?.[0] && (box.top + box.bottom) / 2 < row[0].bottom) row.push(box);
    else rows.push([box]);
  }
  const rowText = (row: typeof boxes) => row.sort((a, b) => a.left - b.left).map(({ text }) => text);
  return rows.map((row) => rowText(row).join(" ")).join("\n");
}
