// The core as one HTTP handler: guard, API and page.
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { Failure, failureData } from "../domain/failure.ts";
import { explainStorageError } from "../library/errors.ts";
import { api } from "./api.ts";
import { router } from "./context.ts";
import type { Core } from "./core.ts";
import { safeHeaders } from "./guard.ts";
import { servePage } from "./page.ts";

const MAX_JSON_BYTES = 16_000_000;

/** Any other failure is the request's own, and gives 400. */
const STATUS_CODES: Record<string, ContentfulStatusCode> = {
  noToken: 401,
  forbidden: 403,
  notFound: 404,
  changedSince: 409,
  tooLarge: 413,
  locked: 423,
  internal: 500,
  libraryDamaged: 500,
  libraryReadOnly: 500,
  diskError: 500,
  libraryBusy: 503,
  diskFull: 507,
};

const limitJson = bodyLimit({
  maxSize: MAX_JSON_BYTES,
  onError: () => Promise.reject(new Failure("tooLarge", "The request is larger than 16 MB, which is the limit.")),
});

export function createApp(core: Core, guard: MiddlewareHandler) {
  return router()
    .use(safeHeaders, guard)
    .use((c, next) => {
      c.set("core", core);
      const isJson = c.req.header("Content-Type")?.includes("json") && c.req.path !== "/api/files";
      return isJson ? limitJson(c, next) : next();
    })
    .route("/api", api)
    .all("/api/*", () => Promise.reject(new Failure("notFound", "There is no such request.")))
    .get("*", servePage)
    .onError((error, c) => {
      const explained =
        error instanceof HTTPException
          ? new Failure("invalid", error.message)
          : explainStorageError(error, core.folder);
      const failure = failureData(explained);
      return c.json(failure, STATUS_CODES[failure.code] ?? 400);
    });
}
