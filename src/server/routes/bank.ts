import { z } from "zod";
import {
  markRepaid,
  match,
  matchAutomatically,
  rejectSuggestion,
  setNeedsReceipt,
  unmatch,
} from "../../bank/matches.ts";
import { bankLines, candidatesFor, employeeDebts, receiptsWithoutLines } from "../../bank/overview.ts";
import { bankReport } from "../../bank/reports.ts";
import { importStatement, listStatements, previewStatement, removeStatement } from "../../bank/statements.ts";
import { BANK_REPORTS, COLUMN_ROLES, DIFFERENCES, PURCHASE_SIGNS } from "../../domain/bank.ts";
import { DATE_ORDERS } from "../../domain/dates.ts";
import { DECIMAL_MARKS } from "../../domain/exports.ts";
import { searchExpression } from "../../library/search.ts";
import { id, idParam, router, valid } from "../context.ts";
import { downloadTable, period, tableQuery, uploadedBytes } from "./tables.ts";

const ids = z.array(id).min(1).max(1000);
const roles = z.string().transform((text) => text.split(",").map((role) => role || null));
const statement = valid(
  "query",
  z
    .object({
      name: z.string().max(255),
      encoding: z.string().max(40),
      columns: roles.pipe(z.array(z.enum(COLUMN_ROLES).nullable()).max(500)),
      dateOrder: z.enum(DATE_ORDERS),
      decimalMark: z.enum(DECIMAL_MARKS),
      purchases: z.enum(PURCHASE_SIGNS),
      currency: z.string().regex(/^[A-Z]{3}$/),
      account: z.string().trim().max(80),
    })
    .partial(),
);

export const bankRoutes = router()
  .get("/overview", valid("query", period), (c) => {
    const { library } = c.var;
    const days = c.req.valid("query");
    const [lines, receipts] = [bankLines(library, days), receiptsWithoutLines(library, days)];
    return c.json({ lines, receipts, debts: employeeDebts(library), statements: listStatements(library) });
  })
  .post("/preview", statement, async (c) =>
    c.json(await previewStatement(c.var.library, await uploadedBytes(c), c.req.valid("query"))),
  )
  .post("/statements", statement, async (c) => {
    const { name = "", ...choices } = c.req.valid("query");
    const { added, matched, lineIds } = await importStatement(c.var.library, name, await uploadedBytes(c), choices);
    return c.json({ added, matched, known: lineIds.length - added });
  })
  .delete("/statements/:id", idParam, (c) => {
    removeStatement(c.var.library, c.req.valid("param").id);
    return c.json({});
  })
  .post("/match-all", (c) => c.json({ matched: matchAutomatically(c.var.library) }))
  .post(
    "/matches",
    valid("json", z.object({ lineIds: ids, documentIds: ids, difference: z.enum(DIFFERENCES).optional() })),
    (c) => {
      const { lineIds, documentIds, difference } = c.req.valid("json");
      match(c.var.library, lineIds, documentIds, difference);
      return c.json({});
    },
  )
  .post("/rejections", valid("json", z.object({ lineId: id, documentId: id })), (c) => {
    rejectSuggestion(c.var.library, c.req.valid("json"));
    return c.json({});
  })
  .get("/lines/:id/candidates", idParam, valid("query", z.object({ search: z.string().max(200) })), (c) =>
    c.json(candidatesFor(c.var.library, c.req.valid("param").id, searchExpression(c.req.valid("query").search))),
  )
  .delete("/lines/:id/match", idParam, (c) => {
    unmatch(c.var.library, c.req.valid("param").id);
    return c.json({});
  })
  .put(
    "/lines/:id/need",
    idParam,
    valid("json", z.object({ needsReceipt: z.boolean(), byPayee: z.boolean() })),
    (c) => {
      const { needsReceipt, byPayee } = c.req.valid("json");
      setNeedsReceipt(c.var.library, c.req.valid("param").id, needsReceipt, byPayee);
      return c.json({});
    },
  )
  .post("/repayments", valid("json", z.object({ documentIds: ids })), (c) => {
    markRepaid(c.var.library, c.req.valid("json").documentIds);
    return c.json({});
  })
  .get("/report", valid("query", tableQuery.extend({ report: z.enum(BANK_REPORTS) })), (c) => {
    const { report, format, ...days } = c.req.valid("query");
    return downloadTable(c, bankReport(c.var.library, report, days), format);
  });
