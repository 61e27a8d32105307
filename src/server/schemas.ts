// The shapes that requests may take.
import { z } from "zod";
import { DATE_ORDERS, isDateOrMonth } from "../domain/dates.ts";
import { FIELD_NAMES, ITEM_FIELD_NAMES, KINDS, STATUSES, TAX_FIELD_NAMES } from "../domain/document.ts";
import { isAmount } from "../domain/money.ts";
import { PLACE_RELATIONS, SORT_KEYS, SPLIT_METHODS, SUPPLIER_KEY_KINDS } from "../domain/stored.ts";
import { id } from "./context.ts";

const MAX_IDS = 100_000;

export const ids = z
  .array(id)
  .max(MAX_IDS)
  .transform((all) => [...new Set(all)]);
export const name = z.string().trim().min(1).max(200);
/** An account or a tax code. Empty means none. */
export const code = z
  .string()
  .trim()
  .max(200)
  .transform((text) => text || null)
  .nullable();
export const currency = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^[A-Z]{3}$/);
export const secret = z.string().max(1000);

const amount = z.string().max(24).refine(isAmount, "Expected a number such as 12.50");
const date = z.string().refine(isDateOrMonth, "Expected a date such as 2026-03-04");
const point = z.tuple([z.number(), z.number()]);
const boxes = z
  .array(z.object({ page: id, quad: z.tuple([point, point, point, point]) }))
  .max(200)
  .optional();
const value = z.string().max(2000);
const cellName = z.enum([...ITEM_FIELD_NAMES, ...TAX_FIELD_NAMES]);

export const edit = z.discriminatedUnion("op", [
  z.object({ op: z.literal("field"), name: z.enum(FIELD_NAMES), value: value.nullable(), boxes }),
  z.object({ op: z.literal("cell"), row: id, name: cellName, value: value.nullable(), boxes }),
  z.object({
    op: z.literal("addRow"),
    table: z.enum(["items", "taxes"]),
    position: z.number().int().min(0).optional(),
    values: z.partialRecord(cellName, value).optional(),
  }),
  z.object({ op: z.literal("removeRow"), row: id }),
]);

export const bookingChanges = z
  .object({
    kind: z.enum(KINDS),
    doNotBook: z.boolean(),
    note: z.string().max(10_000),
    categoryId: id.nullable(),
    paidFromId: id.nullable(),
    account: code,
    taxCode: code,
    supportsId: id.nullable(),
  })
  .partial();

export const split = z.object({
  method: z.enum(SPLIT_METHODS),
  parts: z
    .array(
      z.object({
        categoryId: id.nullable(),
        isPrivate: z.boolean(),
        value: amount.nullable(),
        items: z.array(id).max(5000),
      }),
    )
    .min(1)
    .max(100),
});

export const query = z
  .object({
    search: z.string().max(500),
    lot: z.string().max(200),
    statuses: z.array(z.enum(STATUSES)),
    kinds: z.array(z.enum(KINDS)),
    from: date,
    to: date,
    currency,
    minTotal: amount,
    maxTotal: amount,
    supplierId: id,
    categoryId: id.nullable(),
    paidFromId: id.nullable(),
    isSuspectedDuplicate: z.boolean(),
    isBookable: z.boolean(),
    isTrashed: z.boolean(),
    sort: z.enum(SORT_KEYS),
    isDescending: z.boolean(),
    offset: z.number().int().min(0),
    limit: z.number().int().min(0).max(1000),
  })
  .partial();

export const supplierChanges = z
  .object({
    name,
    address: value.nullable(),
    currency: currency.nullable(),
    dateOrder: z.enum(DATE_ORDERS).nullable(),
    categoryId: id.nullable(),
    account: code,
    taxCode: code,
    keys: z.array(z.object({ kind: z.enum(SUPPLIER_KEY_KINDS), key: value })).max(200),
    places: z.array(z.object({ field: z.enum(FIELD_NAMES), label: name, relation: z.enum(PLACE_RELATIONS) })).max(50),
  })
  .partial();
