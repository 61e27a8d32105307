// The business, its lists, its suppliers, and undo.
import { z } from "zod";
import { PAID_FROM_KINDS } from "../../domain/stored.ts";
import {
  addCategory,
  addPaidFrom,
  listCategories,
  listPaidFrom,
  updateCategory,
  updatePaidFrom,
} from "../../library/categories.ts";
import { step } from "../../library/changes.ts";
import type { Library } from "../../library/library.ts";
import { setBusiness, understandUnconfirmed } from "../../library/reread.ts";
import { readBusiness } from "../../library/settings.ts";
import { forgetSupplier, getSupplier, listSuppliers, updateSupplier } from "../../library/suppliers.ts";
import { idParam, router, valid } from "../context.ts";
import { code, currency, name, supplierChanges } from "../schemas.ts";

const blank = z.literal("");
const business = z
  .object({
    name: z.string().trim().max(200),
    taxId: z.string().trim().max(50),
    country: z
      .string()
      .trim()
      .toUpperCase()
      .regex(/^[A-Z]{2}$/)
      .or(blank),
    currency: currency.or(blank),
  })
  .partial();
const category = z.object({ name, account: code.optional(), taxCode: code.optional() });
const paidFrom = z.object({
  kind: z.enum(PAID_FROM_KINDS),
  name: z.string().trim().max(200),
  account: code.optional(),
});
const archiving = { isArchived: z.boolean() };

function stepIn(library: Library, direction: "undo" | "redo") {
  const undone = step(library, direction);
  if (undone?.action === "business") understandUnconfirmed(library);
  return undone;
}

export const bookkeepingRoutes = router()
  .put("/business", valid("json", business), (c) => {
    setBusiness(c.var.library, c.req.valid("json"));
    c.var.queue.wake();
    return c.json(readBusiness(c.var.library));
  })
  .post("/undo", (c) => c.json(stepIn(c.var.library, "undo")))
  .post("/redo", (c) => c.json(stepIn(c.var.library, "redo")))
  .get("/categories", (c) => c.json(listCategories(c.var.library)))
  .post("/categories", valid("json", category), (c) => c.json({ id: addCategory(c.var.library, c.req.valid("json")) }))
  .patch("/categories/:id", idParam, valid("json", category.extend(archiving).partial()), (c) => {
    updateCategory(c.var.library, c.req.valid("param").id, c.req.valid("json"));
    return c.json(c.req.valid("param"));
  })
  .get("/paid-from", (c) => c.json(listPaidFrom(c.var.library)))
  .post("/paid-from", valid("json", paidFrom), (c) => c.json({ id: addPaidFrom(c.var.library, c.req.valid("json")) }))
  .patch("/paid-from/:id", idParam, valid("json", paidFrom.extend(archiving).partial()), (c) => {
    updatePaidFrom(c.var.library, c.req.valid("param").id, c.req.valid("json"));
    return c.json(c.req.valid("param"));
  })
  .get("/suppliers", (c) => c.json(listSuppliers(c.var.library)))

  .patch("/suppliers/:id", idParam, valid("json", supplierChanges), (c) =>
    c.json(getSupplier(c.var.library, updateSupplier(c.var.library, c.req.valid("param").id, c.req.valid("json")))),
  )
  .delete("/suppliers/:id", idParam, (c) => {
    forgetSupplier(c.var.library, c.req.valid("param").id);
    return c.json(c.req.valid("param"));
  });
