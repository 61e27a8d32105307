import { z } from "zod";
import { Failure } from "../../domain/failure.ts";
import {
  CHECKED_FIELDS,
  DECISIONS,
  DELIVERY_FIELDS,
  type Delivery,
  LINE_FIELDS,
  STOCK_ENDS,
} from "../../domain/goods-in.ts";
import { changeDelivery, endStock } from "../../goods-in/changes.ts";
import { expiryList, listDeliveries, recall } from "../../goods-in/lists.ts";
import { getDelivery } from "../../goods-in/record.ts";
import { registerOf, registerTable } from "../../goods-in/register.ts";
import { scanPack } from "../../goods-in/scans.ts";
import { listStaff, setShortDays, setStaff, shortDays } from "../../goods-in/staff.ts";
import { historyOf } from "../../library/history.ts";
import { id, idParam, router, valid } from "../context.ts";
import { downloadTable, period, tableQuery, uploadedBytes } from "./tables.ts";

const line = z.number().int();
const text = z.string().max(500);
const by = z.string().trim().min(1).max(80);
const op = <Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.object({ op: z.literal(name), ...shape });
const change = z.discriminatedUnion("op", [
  op("field", { name: z.enum(DELIVERY_FIELDS), value: text.nullable() }),
  op("cell", { line, name: z.enum(LINE_FIELDS), value: text.nullable() }),
  op("confirm", { line, name: z.enum(CHECKED_FIELDS), value: text.nullable() }),
  op("unconfirm", { line, name: z.enum(CHECKED_FIELDS) }),
  op("split", { line }),
  op("add", {}),
  op("remove", { line }),
  op("decide", { scan: id, decision: z.enum(DECISIONS), line: line.optional() }),
  op("sign", {}),
  op("unlock", { reason: text }),
]);
const side = z.coerce.number().int().min(1).max(4096);

export const goodsInRoutes = router()
  .get("/setup", (c) => c.json({ staff: listStaff(c.var.library), shortDays: shortDays(c.var.library) }))
  .put("/staff", valid("json", z.object({ name: by, isOnList: z.boolean() })), (c) => {
    setStaff(c.var.library, c.req.valid("json").name, c.req.valid("json").isOnList);
    return c.json({});
  })
  .put("/short-days", valid("json", z.object({ days: z.number().int().min(0).max(3650) })), (c) => {
    setShortDays(c.var.library, c.req.valid("json").days);
    return c.json({});
  })
  .get("/deliveries", (c) => c.json(listDeliveries(c.var.library)))
  .get("/deliveries/:id", idParam, (c) => c.json<Delivery>(getDelivery(c.var.library, c.req.valid("param").id)))
  .get("/deliveries/:id/history", idParam, (c) =>
    c.json(
      historyOf(c.var.library, c.req.valid("param").id).filter(
        ({ action }) => action === "goodsIn" || action === "signOff",
      ),
    ),
  )
  .post("/deliveries/:id/changes", idParam, valid("json", z.object({ by, change })), (c) => {
    const [{ id }, { by, change }] = [c.req.valid("param"), c.req.valid("json")];
    changeDelivery(c.var.library, id, by, change);
    return c.json({ delivery: getDelivery(c.var.library, id) as Delivery });
  })
  .post("/deliveries/:id/scans", idParam, valid("json", z.object({ by, text, line: line.optional() })), (c) => {
    const [{ id }, { by, text, line }] = [c.req.valid("param"), c.req.valid("json")];
    return c.json({
      ...scanPack(c.var.library, id, by, text, line),
      delivery: getDelivery(c.var.library, id) as Delivery,
    });
  })
  .put(
    "/deliveries/:id/stock",
    idParam,
    valid("json", z.object({ by, line, stock: z.enum(STOCK_ENDS).nullable() })),
    (c) => {
      const { by, line, stock } = c.req.valid("json");
      endStock(c.var.library, c.req.valid("param").id, line, by, stock);
      return c.json({});
    },
  )
  // A camera's frame as grey bytes, which need no picture decoder.
  .post("/frames", valid("query", z.object({ width: side, height: side })), async (c) => {
    const [{ width, height }, data] = [c.req.valid("query"), await uploadedBytes(c)];
    if (data.length !== width * height) throw new Failure("invalid", "The frame is not of the size that was given.");
    const { decodeBarcodes } = await import("../../reader/intake/barcodes.ts");
    const codes = await decodeBarcodes(
      { width, height, channels: 1, data },
      [{ left: 0, top: 0, right: width, bottom: height }],
      true,
    );
    return c.json(codes.map((code) => code.text));
  })
  .get("/recall", valid("query", z.object({ lot: z.string().max(100) })), (c) =>
    c.json(recall(c.var.library, c.req.valid("query").lot)),
  )
  .get("/expiry", valid("query", z.object({ ended: z.stringbool() })), (c) =>
    c.json(expiryList(c.var.library, c.req.valid("query").ended)),
  )
  .get("/register", valid("query", period), (c) => c.json(registerOf(c.var.library, c.req.valid("query"))))
  .get("/register/file", valid("query", tableQuery), (c) => {
    const { format, ...days } = c.req.valid("query");
    return downloadTable(c, registerTable(registerOf(c.var.library, days)), format);
  });
