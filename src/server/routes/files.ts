import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Context } from "hono";
import { z } from "zod";
import { ROTATIONS } from "../../domain/stored.ts";
import { type AddedFile, dismissFile, getFile, inboxFiles, retryFile } from "../../library/files.ts";
import { filePageImage, originalOf, pageImage, rotatePage } from "../../library/pages.ts";
import { packagePath } from "../../paths.ts";
import { checkFileSize } from "../../reader/intake/limits.ts";
import { idParam, router, valid } from "../context.ts";
import { download } from "../download.ts";
import { secret } from "../schemas.ts";

const SAMPLE_NAME = /\.(jpe?g|png|pdf)$/i;
const DEFAULT_WIDTH = 1600;

const upload = z.object({
  name: z.string().min(1).max(1000),
  source: z
    .string()
    .regex(/^\w{1,20}$/)
    .default("upload"),
});
const width = valid(
  "query",
  z.object({ width: z.coerce.number<string>().int().min(16).max(6000).default(DEFAULT_WIDTH) }),
);
const jpeg = (c: Context, bytes: Uint8Array) =>
  c.body(bytes as Uint8Array<ArrayBuffer>, 200, { "Content-Type": "image/jpeg" });

export const fileRoutes = router()
  .post("/files", valid("query", upload), async (c) => {
    const { name, source } = c.req.valid("query");
    const declared = c.req.header("Content-Length");
    if (declared) checkFileSize(Number(declared));
    const stream = (c.req.raw.body ?? []) as AsyncIterable<Uint8Array>;
    return c.json(await c.var.queue.add(name, { stream }, source));
  })
  .post("/samples", async (c) => {
    const folder = packagePath("assets", "samples");
    const added: AddedFile[] = [];
    for (const name of (await readdir(folder)).filter((name) => SAMPLE_NAME.test(name)).sort()) {
      added.push(await c.var.queue.add(name, { path: join(folder, name) }, "sample"));
    }
    return c.json(added);
  })
  .get("/files", (c) => c.json(inboxFiles(c.var.library)))
  .get("/files/:id", idParam, (c) => c.json(getFile(c.var.library, c.req.valid("param").id)))
  .post("/files/:id/retry", idParam, valid("json", z.object({ password: secret.optional() })), (c) => {
    const { id } = c.req.valid("param");
    retryFile(c.var.library, id, c.req.valid("json").password);
    c.var.queue.wake();
    return c.json(getFile(c.var.library, id));
  })
  .post("/files/:id/dismiss", idParam, (c) => {
    const { id } = c.req.valid("param");
    dismissFile(c.var.library, id);
    return c.json(getFile(c.var.library, id));
  })
  .get("/files/:id/original", idParam, async (c) => {
    const { name, bytes } = await originalOf(c.var.library, c.req.valid("param").id);
    return download(c, name.split(/[\\/]/).at(-1) || "original", bytes);
  })
  .get("/files/:id/image", idParam, width, async (c) =>
    jpeg(
      c,
      await filePageImage(c.var.library, c.var.core.reader, c.req.valid("param").id, 1, c.req.valid("query").width),
    ),
  )
  .put("/queue", valid("json", z.object({ isPaused: z.boolean() })), (c) => {
    c.var.queue.setPaused(c.req.valid("json").isPaused);
    return c.json(c.var.queue.progress());
  })
  .get("/pages/:id/image", idParam, width, async (c) =>
    jpeg(c, await pageImage(c.var.library, c.var.core.reader, c.req.valid("param").id, c.req.valid("query").width)),
  )
  .patch("/pages/:id", idParam, valid("json", z.object({ rotation: z.literal(ROTATIONS) })), (c) => {
    rotatePage(c.var.library, c.req.valid("param").id, c.req.valid("json").rotation);
    return c.json(c.req.valid("json"));
  });
