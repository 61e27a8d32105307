// What every route file is built from.
import { zValidator } from "@hono/zod-validator";
import { Hono, type ValidationTargets } from "hono";
import { z } from "zod";
import { Failure } from "../domain/failure.ts";
import type { Library } from "../library/library.ts";
import type { Queue } from "../library/queue.ts";
import type { Core } from "./core.ts";

export interface Env {
  /** `library` and `queue` are those that were open when the request came. */
  Variables: { core: Core; library: Library; queue: Queue };
}

export const router = () => new Hono<Env>();

/** Checks one part of a request. A refusal takes the same shape as any other failure. */
export function valid<Target extends keyof ValidationTargets, Schema extends z.ZodType>(
  target: Target,
  schema: Schema,
) {
  return zValidator(target, schema, (result) => {
    if (!result.success) throw new Failure("invalid", z.prettifyError(result.error));
  });
}

export const id = z.number().int().positive();
const idText = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
export const idParam = valid("param", z.object({ id: idText }));
