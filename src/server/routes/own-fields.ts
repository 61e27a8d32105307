import { z } from "zod";
import { KINDS } from "../../domain/document.ts";
import { addOwnField, listOwnFields, relabelOwnField, removeOwnField, typeOwnValue } from "../../library/own-fields.ts";
import { suggestionsFor } from "../../library/suggestions.ts";
import { id, idParam, router, valid } from "../context.ts";
import { name } from "../schemas.ts";

const text = z.string().trim().max(500);

export const ownFieldRoutes = router()
  .get("/own-fields", (c) => c.json(listOwnFields(c.var.library)))
  .post("/own-fields", valid("json", z.object({ kind: z.enum(KINDS), name, labels: text.default("") })), (c) => {
    addOwnField(c.var.library, c.req.valid("json"));
    return c.json(listOwnFields(c.var.library));
  })
  .patch("/own-fields/:id", idParam, valid("json", z.object({ labels: text })), (c) => {
    relabelOwnField(c.var.library, c.req.valid("param").id, c.req.valid("json").labels);
    return c.json(listOwnFields(c.var.library));
  })
  .delete("/own-fields/:id", idParam, (c) => {
    removeOwnField(c.var.library, c.req.valid("param").id);
    return c.json(listOwnFields(c.var.library));
  })
  .put("/documents/:id/own", idParam, valid("json", z.object({ fieldId: id, value: text })), (c) => {
    const { fieldId, value } = c.req.valid("json");
    typeOwnValue(c.var.library, c.req.valid("param").id, fieldId, value);
    return c.json(c.req.valid("json"));
  })
  .get("/documents/:id/suggestions", idParam, (c) => c.json(suggestionsFor(c.var.library, c.req.valid("param").id)));
