// Runs the layout model: a label for every token, links between them, and the order of reading.
import { readFile } from "node:fs/promises";
import { Failure } from "../../domain/failure.ts";
import { packagePath } from "../../paths.ts";
import { openNetwork } from "../ocr/runtime.ts";
import type { Print } from "../text/print.ts";
import { FEATURE_WIDTH, featuresOf } from "./features.ts";
import { type Token, tokensOf } from "./tokens.ts";
import { LABELS, type Layout, type Link } from "./types.ts";
import { windowsOf } from "./windows.ts";

export interface LayoutModel {
  /** `embedding` is the mean of the last layer over the first window. */
  read(tokens: Token[]): Promise<Layout & { embedding: Float32Array }>;
  close(): Promise<void>;
}

export const SHIPPED_LAYOUT_MODEL = packagePath("models", "layout.onnx");

/** Each token points at one token with each head, and at itself to say "none". */
const POINTERS = ["entities", "answers", "cells"] as const;
const SUCCESSORS = 3;
const LEAST_ORDER = 0.5;

/** The surest edges first, leaving out any that would close a cycle. */
export function withoutCycles(edges: Link[], nodeOf: (token: number) => unknown): Link[] {
  const successors = new Map<unknown, unknown[]>();
  const reaches = (from: unknown, to: unknown) => {
    const seen = new Set([from]);
    for (const node of seen) for (const next of successors.get(node) ?? []) seen.add(next);
    return seen.has(to);
  };
  const kept = edges
    .toSorted((a, b) => b.probability - a.probability)
    .filter((edge) => {
      const [from, to] = [nodeOf(edge.from), nodeOf(edge.to)];
      if (reaches(to, from)) return false;
      successors.set(from, [...(successors.get(from) ?? []), to]);
      return true;
    });
  return kept.sort((a, b) => a.from - b.from || a.to - b.to);
}

/** `path` is an ONNX file, with a JSON file of the same name beside it. */
export async function openLayoutModel(path: string): Promise<LayoutModel> {
  const network = await openNetwork(path, 1, { graphOptimizationLevel: "basic" });
  const { roles, labels }: { roles: string[]; labels: string[] } = JSON.parse(
    await readFile(path.replace(/\.onnx$/, ".json"), "utf8"),
  );
  if (labels.join() !== LABELS.join())
    throw new Failure("model-damaged", `The model ${path} has other labels than this version.`);
  return {
    close: network.close,
    async read(tokens) {
      const layout: Layout = { tokens, labels: [], entities: [], answers: [], cells: [], order: [] };
      let embedding: Float32Array | undefined;
      for (const { start, end, keptStart, keptEnd } of windowsOf(tokens)) {
        const outputs = await network.run(featuresOf(tokens.slice(start, end), roles), [1, end - start, FEATURE_WIDTH]);
        const [odds, targets, targetOdds, next, nextOdds, mean] = [
          "labels",
          "targets",
          "targetOdds",
          "next",
          "nextOdds",
          "embedding",
        ].map((name) => outputs[name]?.data as Float32Array) as [
          Float32Array,
          Float32Array,
          Float32Array,
          Float32Array,
          Float32Array,
          Float32Array,
        ];
        embedding ??= mean;
        for (let index = keptStart; index < keptEnd; index++) {
          const at = index - start;
          layout.labels.push(odds.subarray(at * LABELS.length, (at + 1) * LABELS.length));
          const [entity, answer, cell] = POINTERS.map((_, head) => ({
            other: start + (targets[at * POINTERS.length + head] ?? at),
            probability: targetOdds[at * POINTERS.length + head] ?? 0,
          }));
          const opensSegment = tokens[index - 1]?.segment !== tokens[index]?.segment;
          const opensCell = opensSegment || entity?.other === index;
          if (entity && entity.other !== index)
            layout.entities.push({ from: entity.other, to: index, probability: entity.probability });
          if (opensCell && answer && answer.other !== index)
            layout.answers.push({ from: answer.other, to: index, probability: answer.probability });
          if (opensCell && cell && cell.other !== index)
            layout.cells.push({ from: index, to: cell.other, probability: cell.probability });
          if (tokens[index + 1]?.segment === tokens[index]?.segment) continue;
          for (let slot = at * SUCCESSORS; slot < (at + 1) * SUCCESSORS; slot++) {
            const probability = nextOdds[slot] ?? 0;
            if (probability > LEAST_ORDER)
              layout.order.push({ from: index, to: start + (next[slot] ?? 0), probability });
          }
        }
      }
      return {
        ...layout,
        order: withoutCycles(layout.order, (index) => tokens[index]?.segment),
        embedding: embedding ?? new Float32Array(),
      };
    },
  };
}

let shipped: Promise<LayoutModel> | undefined;

export async function layoutOf(print: Print): Promise<Layout> {
  shipped ??= openLayoutModel(SHIPPED_LAYOUT_MODEL);
  return (await shipped).read(tokensOf(print));
}
