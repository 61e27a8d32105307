// The stochastic schema: what may stand on a kind of document, how often, and where. docs/generator.md explains each key.
import { z } from "zod";
import { KINDS } from "../domain/document.ts";
import { ROLES } from "../domain/wordings.ts";
import { PICTURES } from "./grid/nodes.ts";
import { FACT_TYPES, ITEM_TYPES, TAX_TYPES } from "./values/types.ts";

/** `@total` stands for one of that role's wordings. */
export const ROLE_REFERENCE = /^@[a-z]\w+$/;

const chance = z.number().min(0).max(1);

/** A number, or `[low, high]` to sample from. */
function range(least: number, most: number) {
  const number = z.number().min(least).max(most);
  return z
    .preprocess((value) => (typeof value === "number" ? [value, value] : value), z.tuple([number, number]))
    .refine(([low, high]) => low <= high, "The low end is above the high end");
}

function weights<const Name extends string>(names: z.ZodType<Name, Name>) {
  return z
    .partialRecord(names, z.number().positive())
    .transform((record) => Object.entries(record) as [Name, number][])
    .refine((choices) => choices.length > 0, "Give at least one choice");
}

const alignments = z.array(z.enum(["left", "centre", "right"])).min(1);
const wording = z
  .string()
  .refine(
    (text) => !ROLE_REFERENCE.test(text) || ROLES.some((role) => `@${role}` === text),
    "No such role in the wordings",
  );
const wordings = z.array(wording).min(1);
/** Alternatives for every language, or by language with `*` for the rest. */
const headers = z.preprocess(
  (value) => (Array.isArray(value) ? { "*": value } : value),
  z.record(z.string(), wordings),
);
const font = z.strictObject({ scale: range(0.5, 4).optional(), bold: chance.optional(), tall: chance.optional() });
const tableStyles = weights(z.enum(["plain", "rules", "rows", "columns", "grid", "box", "shaded", "inverse"]));
/** Languages, countries or both: `ko`, `US`, `en-MY`. */
const places = z.array(z.string());
const occurrence = { probability: chance.default(1), only: places.optional(), except: places.optional() };

const entityObject = z
  .strictObject({
    ...occurrence,
    type: z.enum([...FACT_TYPES, ...ITEM_TYPES, ...TAX_TYPES, ...PICTURES]).optional(),
    pattern: wording.optional(),
    class: z.string().optional(),
    headers: headers.optional(),
    header: z.string().optional(),
    headerProbability: chance.optional(),
    align: alignments.optional(),
    font: font.optional(),
    repeat: range(0, 20).optional(),
    stacks: chance.default(0),
    joins: chance.default(0),
  })
  .refine(({ type, pattern }) => !type !== !pattern, "Give either a type or a pattern");
const entity = z.preprocess((value) => (typeof value === "string" ? { type: value } : value), entityObject);
const subgroup = z.strictObject({ ...occurrence, shuffle: chance.default(1), entities: z.array(entity).min(1) });

const group = z
  .strictObject({
    ...occurrence,
    name: z.string(),
    oneOf: z.string().optional(),
    headers: headers.optional(),
    headerProbability: chance.default(1),
    segments: weights(z.string()),
    position: z.tuple([z.int().min(0).max(50), z.int().min(-1).max(11)]).optional(),
    align: alignments.default(["left"]),
    width: range(0.1, 1).optional(),
    font: font.optional(),
    layouts: weights(z.enum(["lines", "spread", "aligned", "flow", "above", "horizontal", "vertical"])).prefault({
      lines: 1,
    }),
    perRow: range(1, 8).prefault(1),
    tableStyles: tableStyles.optional(),
    table: z
      .strictObject({
        of: z.enum(["items", "taxes"]),
        headerProbability: chance.default(1),
        emptyRows: range(0, 30).prefault(0),
        stacking: chance.default(0),
        totalRow: chance.default(0),
        arrangements: z.array(z.string()).min(1).optional(),
        over: z.string().optional(),
        under: z.string().optional(),
      })
      .optional(),
    shuffle: chance.default(0),
    entities: z.array(entity).default([]),
    subgroups: z.array(subgroup).default([]),
  })
  .refine((group) => group.entities.length + group.subgroups.length > 0, "A group needs entities or subgroups");

const sale = z.strictObject({
  sellers: z.array(z.string()).min(1).default(["{company}"]),
  buyers: z.array(z.string()).min(1).default(["{company}", "{person}"]),
  goods: z.array(z.string()).min(1).default(["{goods}"]),
  years: range(1970, 2099).prefault([2014, 2026]),
  items: range(1, 200).prefault([1, 8]),
  quantity: range(1, 10_000).prefault([1, 4]),
  price: range(0.01, 100_000).prefault([0.5, 40]),
  taxIncluded: chance.optional(),
  discountsInTotals: z.boolean().default(false),
  chances: z
    .partialRecord(
      z.enum([
        "untaxed",
        "unpriced",
        "weighed",
        "options",
        "abbreviated",
        "sections",
        "itemDiscounts",
        "secondLot",
        "discount",
        "service",
        "tip",
        "rounding",
        "cash",
        "deposit",
        "refund",
        "wrongSums",
      ]),
      chance,
    )
    .default({}),
});

export const schemaShape = z
  .strictObject({
    kind: z.enum(KINDS),
    canvas: z.strictObject({
      width: range(10, 150),
      aspect: range(0.1, 5).optional(),
      margin: range(0.5, 15).prefault([1, 3]),
      fontSize: range(8, 64).prefault([16, 24]),
    }),
    papers: weights(z.enum(["thermal", "office", "copy", "card"])).prefault({ office: 1 }),
    fonts: z
      .strictObject({ monospaced: chance.default(0.1), capitals: chance.default(0.1), condensed: chance.default(0) })
      .prefault({}),
    colours: z
      .array(z.string().regex(/^#[\da-f]{6}$/i))
      .min(1)
      .default(["#111111"]),
    spacing: z
      .strictObject({
        line: range(1, 3).prefault([1.1, 1.5]),
        group: range(0, 8).prefault([0.3, 1.5]),
        column: range(0.5, 8).prefault([1.1, 2]),
      })
      .prefault({}),
    tableStyles: tableStyles.prefault({ plain: 1 }),
    showHeaders: chance.default(1),
    seal: z.record(z.string(), chance).default({}),
    constants: z.record(z.string(), z.string()).default({}),
    annotate: z.array(z.string()).optional(),
    sale: sale.prefault({}),
    segments: z
      .array(
        z.strictObject({
          name: z.string(),
          columns: range(1, 12).prefault(1),
          shuffle: chance.default(0),
          gaps: z.number().min(0).max(0.9).default(0),
          rule: chance.default(0),
          atFoot: chance.default(0),
        }),
      )
      .min(1),
    groups: z.array(group).min(1),
  })
  .superRefine(
    ({ segments, groups }, context) => {
      const refuse = (message: string, ...path: (string | number)[]) =>
        context.addIssue({ code: "custom", message, path: ["groups", ...path] });
      for (const [index, { segments: wanted, table, entities: own, subgroups }] of groups.entries()) {
        const entities = [...own, ...subgroups.flatMap((subgroup) => subgroup.entities)];
        for (const { type } of entities) {
          const home = type?.startsWith("item.") ? "items" : type?.startsWith("tax.") ? "taxes" : undefined;
          if (type && home !== table?.of)
            refuse(`${type} belongs ${home ? `in a table of ${home}` : "in no table"}`, index);
        }
        for (const [name] of wanted) {
          if (!segments.some((segment) => segment.name === name)) refuse("No such segment", index, "segments", name);
        }
        for (const [at, arrangement] of (table?.arrangements ?? []).entries()) {
          const unknown = `${table?.over ?? ""} ${arrangement} ${table?.under ?? ""}`
            .match(/[\w.]+/g)
            ?.find((name) => !entities.some((entity) => columnName(entity) === name));
          if (unknown) refuse(`The group has no entity "${unknown}"`, index, "table", "arrangements", at);
        }
      }
    },
    { when: ({ issues }) => issues.length === 0 },
  );

export type Schema = z.output<typeof schemaShape>;
export type GroupSchema = Schema["groups"][number];
export type EntitySchema = z.output<typeof entityObject>;
export type FontSchema = z.output<typeof font>;
export type Headers = z.output<typeof headers>;
export type TableStyle = Schema["tableStyles"][number][0];
export type Paper = Schema["papers"][number][0];

/** What an arrangement calls the entity: `quantity` for the type `item.quantity`. */
export function columnName({ type }: EntitySchema): string | undefined {
  return type?.split(".").at(-1);
}
