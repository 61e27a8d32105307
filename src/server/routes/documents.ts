import { z } from "zod";
import { spendingOf } from "../../library/charts.ts";
import {
  confirmDocuments,
  confirmReady,
  previewConfirmReady,
  reopenDocuments,
  restoreDocuments,
  trashDocuments,
} from "../../library/confirm.ts";
import { getDocument } from "../../library/documents.ts";
import { changeBookings, createByHand, editDocument, markDistinct, setSplit } from "../../library/edits.ts";
import { eraseDocuments } from "../../library/erase.ts";
import { historyOf } from "../../library/history.ts";
import type { Library } from "../../library/library.ts";
import { listDocumentIds, listDocuments } from "../../library/lists.ts";
import { mergeDocuments, regroupSheets } from "../../library/regroup.ts";
import { queueRereads } from "../../library/reread.ts";
import { wordsOf } from "../../library/sheets.ts";
import { aside, isTooMany } from "../aside.ts";
import { id, idParam, router, valid } from "../context.ts";
import { bookingChanges, edit, ids, name, query, split } from "../schemas.ts";

const newSupplier = z.object({ name, categoryId: id.nullable() }).partial();
const someIds = valid("json", z.object({ ids }));

function applied(library: Library, body: { ids: number[] }, apply: (library: Library, ids: number[]) => void) {
  apply(library, body.ids);
  return body;
}

export const documentRoutes = router()
  .post("/documents/list", valid("json", query), (c) => c.json(listDocuments(c.var.library, c.req.valid("json"))))
  .post("/documents/ids", valid("json", query), (c) => c.json(listDocumentIds(c.var.library, c.req.valid("json"))))
  .post("/charts", valid("json", query), async (c) => {
    const [{ library }, filter] = [c.var, c.req.valid("json")];
    return c.json(isTooMany(library, filter) ? await aside(library, "spending", filter) : spendingOf(library, filter));
  })
  .post("/documents", valid("json", z.object({ fileId: id.optional() })), (c) =>
    c.json({ id: createByHand(c.var.library, c.req.valid("json").fileId) }),
  )
  .patch("/documents", valid("json", z.object({ ids, changes: bookingChanges })), (c) => {
    const { ids, changes } = c.req.valid("json");
    changeBookings(c.var.library, ids, changes);
    return c.json({ ids });
  })
  .post("/documents/confirm", someIds, (c) => c.json(applied(c.var.library, c.req.valid("json"), confirmDocuments)))
  .post("/documents/reopen", someIds, (c) => c.json(applied(c.var.library, c.req.valid("json"), reopenDocuments)))
  .post("/documents/trash", someIds, (c) => c.json(applied(c.var.library, c.req.valid("json"), trashDocuments)))
  .post("/documents/restore", someIds, (c) => c.json(applied(c.var.library, c.req.valid("json"), restoreDocuments)))
  .post("/documents/confirm-ready/preview", valid("json", z.object({ ids: ids.optional() })), (c) =>
    c.json(previewConfirmReady(c.var.library, c.req.valid("json").ids)),
  )
  .post(
    "/documents/confirm-ready",
    valid("json", z.object({ ids, suppliers: z.record(z.string(), newSupplier).optional() })),
    (c) => {
      const { ids, suppliers } = c.req.valid("json");
      return c.json(confirmReady(c.var.library, ids, suppliers));
    },
  )
  .post("/documents/reread", someIds, (c) => {
    const queued = queueRereads(c.var.library, c.req.valid("json").ids, true);
    c.var.queue.wake();
    return c.json({ ids: queued });
  })
  .post("/documents/merge", someIds, async (c) =>
    c.json({ id: await mergeDocuments(c.var.library, c.var.core.reader, c.req.valid("json").ids) }),
  )
  .post(
    "/documents/erase",
    valid("json", z.object({ ids: ids.optional(), overrideKeepUntil: z.boolean().optional() })),
    async (c) => {
      const { ids, overrideKeepUntil } = c.req.valid("json");
      return c.json(
        await eraseDocuments(c.var.library, ids, overrideKeepUntil, (library, root) => aside(library, "backUp", root)),
      );
    },
  )
  .get("/documents/:id", idParam, (c) => c.json(getDocument(c.var.library, c.req.valid("param").id)))
  .get("/documents/:id/words", idParam, (c) => c.json(wordsOf(c.var.library, c.req.valid("param").id)))
  .get("/documents/:id/history", idParam, (c) => c.json(historyOf(c.var.library, c.req.valid("param").id)))
  .post("/documents/:id/edits", idParam, valid("json", z.object({ edits: z.array(edit).max(5000) })), (c) => {
    const { id } = c.req.valid("param");
    editDocument(c.var.library, id, c.req.valid("json").edits);
    return c.json(getDocument(c.var.library, id));
  })
  .put("/documents/:id/split", idParam, valid("json", z.object({ split: split.nullable() })), (c) => {
    const { id } = c.req.valid("param");
    setSplit(c.var.library, id, c.req.valid("json").split);
    return c.json(getDocument(c.var.library, id));
  })
  .post("/documents/:id/distinct", idParam, valid("json", z.object({ otherId: id })), (c) => {
    const { id } = c.req.valid("param");
    markDistinct(c.var.library, id, c.req.valid("json").otherId);
    return c.json(getDocument(c.var.library, id));
  })
  .put(
    "/documents/:id/sheets",
    idParam,
    valid("json", z.object({ groups: z.array(z.array(id).min(1).max(2000)).min(1).max(2000) })),
    async (c) =>
      c.json({
        ids: await regroupSheets(c.var.library, c.var.core.reader, c.req.valid("param").id, c.req.valid("json").groups),
      }),
  );
