// What the routes for exports, the bank and goods-in share: periods, uploaded tables, and tables to download.
import type { Context } from "hono";
import { z } from "zod";
import { isDate } from "../../domain/dates.ts";
import { Failure } from "../../domain/failure.ts";
import { wholeLayout } from "../../export/settings.ts";
import { readBusiness } from "../../library/settings.ts";
import type { Table } from "../../tables/table.ts";
import { refuseOversize } from "../../tables/text.ts";
import { TABLE_FORMATS, type TableFormat, tableFile } from "../../tables/write.ts";
import type { Env } from "../context.ts";
import { download } from "../download.ts";

const day = z.string().refine(isDate, "Not a date");
export const period = z.object({ from: day.optional(), to: day.optional() });
export const tableQuery = period.extend({ format: z.enum(TABLE_FORMATS) });

export async function uploadedBytes(c: Context<Env>): Promise<Buffer> {
  refuseOversize(Number(c.req.header("content-length") ?? 0));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (c.req.raw.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    refuseOversize(size);
    chunks.push(chunk);
  }
  if (size === 0) throw new Failure("empty", "The file is empty.");
  return Buffer.concat(chunks);
}

export async function downloadTable(c: Context<Env>, table: Table, format: TableFormat) {
  return download(
    c,
    `${table.name}.${format}`,
    await tableFile(table, format, wholeLayout(readBusiness(c.var.library))),
  );
}
