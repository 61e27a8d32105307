import { z } from "zod";
import { isDateOrMonth } from "../../domain/dates.ts";
import {
  COLUMN_NAMES,
  DATE_FORMS,
  DECIMAL_MARKS,
  EXPORT_FORMATS,
  ROW_KINDS,
  SEPARATORS,
  STARTER_SETS,
  TARGETS,
} from "../../domain/exports.ts";
import { isAmount } from "../../domain/money.ts";
import { defaultAccounts, defaultTaxCodes } from "../../export/accounts.ts";
import { addStarterSet, importCategories } from "../../export/categories.ts";
import { booksOf, fileOfRun, previewExport, runExport } from "../../export/export.ts";
import { foreignMonths } from "../../export/foreign.ts";
import { listProfiles, removeProfile, saveProfile } from "../../export/profiles.ts";
import { setHomeAmount, setMonthlyRate } from "../../export/rates.ts";
import { getRun, listRuns, withdrawRun } from "../../export/runs.ts";
import { inputTaxRule, regionalDateOrder, saveSettings, settingsSchema, wholeLayout } from "../../export/settings.ts";
import { standingOf } from "../../export/standing.ts";
import { zipOf } from "../../export/zip.ts";
import { aside, isTooMany } from "../aside.ts";
import { idParam, router, valid } from "../context.ts";
import { period, uploadedBytes } from "./tables.ts";

const layout = z.object({
  rowKind: z.enum(ROW_KINDS),
  columns: z.array(z.enum(COLUMN_NAMES)).min(1).max(COLUMN_NAMES.length),
  separator: z.enum(SEPARATORS),
  decimalMark: z.enum(DECIMAL_MARKS),
  dateForm: z.enum(DATE_FORMS),
});
const flag = z.boolean().optional();
const request = valid(
  "json",
  period.extend({
    format: z.enum(EXPORT_FORMATS),
    onlyNew: flag,
    includeDoubtful: flag,
    includeDuplicates: flag,
    layout: layout.optional(),
  }),
);
const name = z.string().trim().min(1).max(80);
const amount = z.string().max(24).refine(isAmount, "Not a number").nullable();
const rate = z.object({
  currency: z.string().regex(/^[A-Z]{3}$/),
  month: z.string().length(7).refine(isDateOrMonth),
  rate: amount,
});

/** The first chunk is awaited here, so that an early failure still reaches the user as a message. */
async function streamed(chunks: AsyncGenerator<Uint8Array>): Promise<ReadableStream<Uint8Array>> {
  let ahead: IteratorResult<Uint8Array> | undefined = await chunks.next();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = ahead ?? (await chunks.next());
      ahead = undefined;
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void chunks.return(undefined),
  });
}

export const exportRoutes = router()
  .get("/setup", (c) => {
    const books = booksOf(c.var.library);
    const { business, settings } = books;
    const defaults = TARGETS.map((target) => ({
      target,
      accounts: defaultAccounts(target, books),
      taxCodes: defaultTaxCodes(target, books),
    }));
    const inForce = { inputTax: inputTaxRule(settings, business), dateOrder: regionalDateOrder(settings, business) };
    return c.json({
      settings,
      ...inForce,
      defaults,
      layout: wholeLayout(business),
      profiles: listProfiles(c.var.library),
    });
  })
  .put("/settings", valid("json", settingsSchema), (c) => {
    saveSettings(c.var.library, c.req.valid("json"));
    return c.json({});
  })
  .put("/profiles", valid("json", layout.extend({ name })), (c) => {
    saveProfile(c.var.library, c.req.valid("json"));
    return c.json({});
  })
  .delete("/profiles", valid("json", z.object({ name })), (c) => {
    removeProfile(c.var.library, c.req.valid("json").name);
    return c.json({});
  })
  .post(
    "/starter-set",
    valid("json", z.object({ set: z.enum(STARTER_SETS), language: z.enum(["en", "de", "ko", "zh"]) })),
    (c) => {
      const { set, language } = c.req.valid("json");
      return c.json({ count: addStarterSet(c.var.library, set, language) });
    },
  )
  .post("/categories", valid("query", z.object({ encoding: z.string().max(40).optional() })), async (c) =>
    c.json({ count: await importCategories(c.var.library, await uploadedBytes(c), c.req.valid("query").encoding) }),
  )
  .post("/preview", request, async (c) => {
    const [{ library }, asked] = [c.var, c.req.valid("json")];
    const isLong = isTooMany(library, { from: asked.from, to: asked.to });
    return c.json(await (isLong ? aside(library, "exportPreview", asked) : previewExport(library, asked)));
  })
  .get("/runs", (c) => c.json(listRuns(c.var.library)))
  .post("/runs", request, async (c) => c.json((await runExport(c.var.library, c.req.valid("json"))).run))
  .delete("/runs/:id", idParam, (c) => {
    withdrawRun(c.var.library, c.req.valid("param").id);
    return c.json({});
  })
  // One file as it is, and several in a ZIP with no folders.
  .get("/runs/:id/file", idParam, async (c) => {
    const { library, core } = c.var;
    const run = getRun(library, c.req.valid("param").id);
    const entries = run.files.map(({ suffix }, position) => ({
      name: run.stem + suffix,
      content: fileOfRun(library, run, position, core.reader),
    }));
    const chunks = entries.length === 1 && entries[0] ? entries[0].content : zipOf(entries, new Date(run.createdAt));
    return c.body(await streamed(chunks), 200, {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": "attachment",
    });
  })
  .get("/foreign", valid("query", period), (c) => c.json(foreignMonths(c.var.library, c.req.valid("query"))))
  .put("/rates", valid("json", rate), (c) => {
    const { currency, month, rate } = c.req.valid("json");
    setMonthlyRate(c.var.library, currency, month, rate);
    return c.json({});
  })
  .get("/documents/:id", idParam, async (c) => c.json(await standingOf(c.var.library, c.req.valid("param").id)))
  .put("/documents/:id/home-amount", idParam, valid("json", z.object({ amount })), (c) => {
    setHomeAmount(c.var.library, c.req.valid("param").id, c.req.valid("json").amount);
    return c.json({});
  });
