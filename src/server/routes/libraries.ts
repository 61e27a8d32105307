// What works with no library open: status, the lock, switching, and restoring.
import { z } from "zod";
import { ownBackups, usualRoot } from "../../library/backup/backup.ts";
import { chooseSnapshot, findSnapshots, restore } from "../../library/backup/restore.ts";
import { snapshotsIn } from "../../library/backup/snapshots.ts";
import { notFound } from "../../library/errors.ts";
import { openLibrary } from "../../library/library.ts";
import { writeBusiness } from "../../library/settings.ts";
import {
  describeLibrary,
  newLibraryFolder,
  readPreferences,
  shelvedLibraries,
  writePreferences,
} from "../../library/shelf.ts";
import { router, valid } from "../context.ts";
import type { Core } from "../core.ts";
import { name, secret } from "../schemas.ts";
import { statusOf, waitForChange } from "../status.ts";

const unlocking = z.union([z.object({ passphrase: secret }), z.object({ recoveryKey: secret, newPassphrase: secret })]);
const restoring = z.object({ snapshotId: z.string().max(100).optional(), folderId: z.string().max(100).optional() });
const preferences = z.record(z.string().max(100), z.string().max(10_000));

function librariesOf({ described }: Core) {
  const others = shelvedLibraries().filter(({ id }) => id !== described.id);
  return [described, ...others].sort((a, b) => a.name.localeCompare(b.name));
}

/** A library too damaged to open cannot say where else it was backed up, so its own backups are offered. */
function snapshotsAt(core: Core, folderId?: string) {
  if (folderId) return findSnapshots(core.folders.pathOf(folderId));
  const library = core.session?.library;
  if (!library) return findSnapshots(core.described.folder);
  const snapshots = [...new Set([usualRoot(library).root, ownBackups(library)])].flatMap(snapshotsIn);
  return snapshots.sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1));
}

export const libraryRoutes = router()
  .get("/status", valid("query", z.object({ after: z.string().optional() })), async (c) => {
    const { after } = c.req.valid("query");
    if (after) await waitForChange(c.var.core, after, c.req.raw.signal);
    return c.json(await statusOf(c.var.core));
  })
  .get("/preferences", (c) => c.json(readPreferences()))
  .patch("/preferences", valid("json", preferences), (c) => {
    writePreferences(c.req.valid("json"));
    return c.json(readPreferences());
  })
  .get("/libraries", (c) => c.json(librariesOf(c.var.core)))
  .post("/libraries", valid("json", z.object({ name })), async (c) => {
    const { name } = c.req.valid("json");
    const library = openLibrary(newLibraryFolder(name));
    writeBusiness(library, { name });
    library.close();
    await c.var.core.switchTo(describeLibrary(library.folder, name));
    return c.json(await statusOf(c.var.core));
  })
  .post("/libraries/:id/open", async (c) => {
    const library = librariesOf(c.var.core).find(({ id }) => id === c.req.param("id"));
    if (!library) throw notFound("library");
    await c.var.core.switchTo(library);
    return c.json(await statusOf(c.var.core));
  })
  .post("/unlock", valid("json", unlocking), async (c) => {
    const body = c.req.valid("json");
    if ("passphrase" in body) await c.var.core.open(body.passphrase);
    else if (c.var.core.isEncrypted) await c.var.core.protect(body.recoveryKey, body.newPassphrase);
    return c.json(await statusOf(c.var.core));
  })
  .post("/lock", async (c) => {
    await c.var.core.lock();
    return c.json(await statusOf(c.var.core));
  })
  .put("/passphrase", valid("json", z.object({ current: secret.optional(), passphrase: secret })), async (c) => {
    const { current, passphrase } = c.req.valid("json");
    return c.json(await c.var.core.protect(current, passphrase));
  })
  .delete("/passphrase", valid("json", z.object({ current: secret })), async (c) => {
    await c.var.core.protect(c.req.valid("json").current, undefined);
    return c.json(await statusOf(c.var.core));
  })
  .get("/folders", valid("query", z.object({ id: z.string().optional() })), async (c) =>
    c.json(await c.var.core.folders.list(c.req.valid("query").id)),
  )
  .post("/backups/restore", valid("json", restoring), async (c) => {
    const { core } = c.var;
    const { snapshotId, folderId } = c.req.valid("json");
    const snapshot = chooseSnapshot(snapshotsAt(core, folderId), snapshotId);
    const name = `${folderId ? "Backup" : core.described.name} ${snapshot.createdAt.slice(0, 10)}`;
    const restored = { ...describeLibrary(newLibraryFolder(name), name), isRestored: true };
    const result = await restore(snapshot, restored.folder);
    await core.switchTo(restored);
    return c.json(result);
  });
