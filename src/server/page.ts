// Serves the built page. Any path that names no file is one of its screens.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Handler } from "hono";
import { getMimeType } from "hono/utils/mime";
import { Failure } from "../domain/failure.ts";
import { packagePath } from "../paths.ts";

const ROOT = packagePath("dist", "renderer");
/** The build gives flat names with no dot in front, so nothing that matches can lead out of its folder. */
const ASSET = /\/(assets\/\w[\w.-]*)$/;

export const servePage: Handler = async (c) => {
  const asset = ASSET.exec(c.req.path)?.[1];
  const name = asset ?? "index.html";
  const bytes = await readFile(join(ROOT, name)).catch(() => {
    throw new Failure("notFound", asset ? "There is no such file." : "The page has not been built. Run: npm run build");
  });
  return c.body(bytes, 200, { "Content-Type": getMimeType(name) ?? "application/octet-stream" });
};
