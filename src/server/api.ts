// The whole HTTP API. The page imports its type alone.
import { Failure } from "../domain/failure.ts";
import { router } from "./context.ts";
import { backupRoutes } from "./routes/backups.ts";
import { bankRoutes } from "./routes/bank.ts";
import { bookkeepingRoutes } from "./routes/bookkeeping.ts";
import { captureRoutes } from "./routes/capture.ts";
import { documentRoutes } from "./routes/documents.ts";
import { exportRoutes } from "./routes/exports.ts";
import { fileRoutes } from "./routes/files.ts";
import { goodsInRoutes } from "./routes/goods-in.ts";
import { libraryRoutes } from "./routes/libraries.ts";
import { modelRoutes } from "./routes/models.ts";
import { ownFieldRoutes } from "./routes/own-fields.ts";

export type { Erasure } from "../library/erase.ts";
export type { Verification } from "../library/verify.ts";
export type { Folder, FolderListing } from "./folders.ts";
export type { Status } from "./status.ts";

export const api = router()
  .route("/", libraryRoutes)
  // Every route below needs an open library.
  .use(async (c, next) => {
    await c.var.core.settled();
    const { session, problem } = c.var.core;
    if (!session)
      throw problem ? new Failure(problem.code, problem.message) : new Failure("locked", "The library is locked.");
    c.set("library", session.library);
    c.set("queue", session.queue);
    await next();
  })
  .route("/", fileRoutes)
  .route("/", captureRoutes)
  .route("/", modelRoutes)
  .route("/", ownFieldRoutes)
  .route("/", documentRoutes)
  .route("/", bookkeepingRoutes)
  .route("/exports", exportRoutes)
  .route("/bank", bankRoutes)
  .route("/goods-in", goodsInRoutes)
  .route("/", backupRoutes);

export type Api = typeof api;
