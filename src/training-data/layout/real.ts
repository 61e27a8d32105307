// Real pages, as our own OCR read them or as their publisher typed them, with whatever labels can be had.
import { readFileSync } from "node:fs";
import { parse } from "node:path";
import { readDataSet } from "../../bench/sets/pages.ts";
import { sheetOfTrueLines } from "../../bench/sets/true-sheet.ts";
import { boundsOf, quadOf } from "../../domain/geometry.ts";
import type { Sheet } from "../../domain/sheet.ts";
import { type Token, tokensOf } from "../../reader/layout/tokens.ts";
import { LABELS } from "../../reader/layout/types.ts";
import { printOf } from "../../reader/text/phrases.ts";
import { understand } from "../../reader/understand.ts";
import { type AnnotatedEntity, type AnnotatedPage, type AnnotatedWord, WHOLE_ENTITIES } from "./annotated.ts";
import { Claims, type KnownValues } from "./claims.ts";

export interface ReadPage {
  file: string;
  sheets: Sheet[];
}

export function readJsonLines<Row>(path: string): Row[] {
  return readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((row) => JSON.parse(row));
}

/** SROIE's own lines, which cover the pages that it gives no picture of. */
export async function typedPages(folder: string): Promise<ReadPage[]> {
  return (await readDataSet(folder)).map(({ name, lines }) => ({ file: name, sheets: [sheetOfTrueLines(lines)] }));
}

/** By file name with no folder or ending, from a `truth.jsonl` or a part of SROIE. */
export async function knownValuesIn(source: string): Promise<Map<string, KnownValues>> {
  if (source.endsWith(".jsonl"))
    return new Map(readJsonLines<KnownValues & { file: string }>(source).map((row) => [parse(row.file).name, row]));
  const pages = await readDataSet(source);
  return new Map(
    pages.map(({ name, annotation }) => {
      const { company, address } = JSON.parse(readFileSync(annotation, "utf8"));
      // Its totals are left out: some are the figure before rounding.
      return [name, { fields: { merchant: company, address } }];
    }),
  );
}

function pageOf(tokens: Token[], { allowed, items }: Claims, language?: string): AnnotatedPage {
  const segments: AnnotatedWord[][] = [];
  const wholes = new Map<string, AnnotatedEntity>();
  for (const [index, { text, rect, segment, start }] of tokens.entries()) {
    const labels = allowed[index] ?? LABELS;
    const before = tokens[index - 1];
    if (before?.segment !== segment) segments.push([]);
    const name = (labels.length === 1 && labels[0]) || "unknown";
    const key = `${name} ${items.get(index)}`;
    const entity = wholes.get(key) ?? { part: "other", class: name, text, labels, row: items.get(index) };
    if (WHOLE_ENTITIES.includes(name)) wholes.set(key, entity);
    segments.at(-1)?.push({ text, box: rect, followsSpace: before?.end !== start, entity });
  }
  const { right: width, bottom: height } = boundsOf(tokens.flatMap(({ rect }) => quadOf(rect)));
  return { width, height, segments, language };
}

/** Leaves out a page of which nothing is known. */
export async function claimedPages(pages: ReadPage[], known: Map<string, KnownValues>): Promise<AnnotatedPage[]> {
  const claimed: AnnotatedPage[] = [];
  for (const { file, sheets: all } of pages) {
    const sheets = all.toSorted((a, b) => b.lines.length - a.lines.length).slice(0, 1);
    const print = printOf(sheets);
    const tokens = tokensOf(print);
    const claims = new Claims(tokens);
    claims.addKnown(known.get(parse(file).name) ?? {});
    claims.addProven(await understand(sheets, { without: "layout" }));
    if (claims.allowed.some((labels) => labels.length === 1)) claimed.push(pageOf(tokens, claims, print.languages[0]));
  }
  return claimed;
}
