// Turns the schema's entities into printed runs: which occur, with what value, under which label.
import type { Entity, Font, Run } from "../grid/nodes.ts";
import type { Random } from "../random.ts";
import type { EntitySchema, GroupSchema, Headers, Schema } from "../schema.ts";
import type { Habits } from "../values/habits.ts";
import type { Rows } from "../values/rows.ts";
import type { Sale } from "../values/sale.ts";
import type { Fact, Facts } from "../values/types.ts";
import type { Style } from "./style.ts";

/** All that is frozen about a document before its groups are. */
export interface Sampler {
  schema: Schema;
  random: Random;
  habits: Habits;
  style: Style;
  sale: Sale;
  facts: Facts;
  rows: Rows;
  showsHeaders: boolean;
}

interface Occurrence {
  probability: number;
  only?: string[];
  except?: string[];
}

export function isLocal({ habits }: Sampler, { only, except }: Occurrence): boolean {
  return (!only || habits.isIn(only)) && !(except && habits.isIn(except));
}

export function occurs(sampler: Sampler, occurrence: Occurrence): boolean {
  return isLocal(sampler, occurrence) && sampler.random.chance(occurrence.probability);
}

export function sampleEntities(sampler: Sampler, group: GroupSchema): EntitySchema[] {
  const { random } = sampler;
  const chosen = ({ entities, shuffle }: Pick<GroupSchema, "entities" | "shuffle">) => {
    const present = entities.filter((entity) => occurs(sampler, entity));
    const repeated = present.flatMap((entity) =>
      Array<EntitySchema>(entity.repeat ? random.integer(...entity.repeat) : 1).fill(entity),
    );
    return random.chance(shuffle) ? random.shuffled(repeated) : repeated;
  };
  const subgroups = group.subgroups.filter((subgroup) => occurs(sampler, subgroup)).map(chosen);
  return [...chosen(group), ...(random.chance(group.shuffle) ? random.shuffled(subgroups) : subgroups).flat()];
}

export function sampleHeader({ habits, random }: Sampler, headers: Headers | undefined): string | undefined {
  const choices = headers?.[habits.country.language] ?? headers?.["*"];
  return choices && habits.label(random.pick(choices));
}

/** Korean and Chinese labels are spread out to line up; now and then a Latin one is too. */
export function letterSpaced({ random, habits }: Sampler, text: string): string {
  const isShort = text.length <= (habits.isIn(["ko", "zh"]) ? 4 : 7) && !text.includes(" ");
  const chance = habits.isIn(["ko"]) ? 0.4 : habits.isIn(["zh"]) ? 0.08 : 0.01;
  return isShort && random.chance(chance)
    ? [...text].join(text.length === 2 ? random.pick([" ", "  ", "    "]) : " ")
    : text;
}

export function runOf(part: Entity["part"], text: string, font: Font, gap = ""): Run {
  return { entity: { part, class: "other", text }, font, gap };
}

/** The value with what is printed round it. */
export function runsOf({ schema }: Sampler, fact: Fact, font: Font, question?: Entity): Run[] {
  return [fact.before, fact, fact.after].flatMap((piece, index) => {
    if (!piece) return [];
    const name = !schema.annotate || schema.annotate.includes(piece.class) ? piece.class : "other";
    const part = piece.class === "title" ? "header" : question ? "answer" : "other";
    const entity: Entity = { part, class: name, text: piece.text, value: piece.value, row: piece.row, question };
    const isHeld = index > 1 || (index === 1 && !!fact.before);
    return { entity, font, gap: isHeld ? " " : "", isUnbroken: piece.isFigure, isHeld };
  });
}

export function joinRuns(first: Run[], gap: string, [next, ...rest]: Run[]): Run[] {
  return next ? [...first, first.length > 0 ? { ...next, gap } : next, ...rest] : first;
}
