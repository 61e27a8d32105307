import { z } from "zod";
import { chooseFolder, chosenFolder, isOnSameDrive, ownBackups, usualRoot } from "../../library/backup/backup.ts";
import { snapshotsIn } from "../../library/backup/snapshots.ts";
import { appendHistory } from "../../library/history.ts";
import type { Library } from "../../library/library.ts";
import { keepYears, LEAST_KEEP_YEARS, writeSetting } from "../../library/settings.ts";
import { aside } from "../aside.ts";
import { router, valid } from "../context.ts";
import { backUpNow, backupProblem } from "../daily-backup.ts";

const settings = z
  .object({ folderId: z.string().max(100), keepYears: z.number().int().min(LEAST_KEEP_YEARS).max(100) })
  .partial();

function backupsOf(library: Library) {
  return {
    folder: chosenFolder(library) ?? ownBackups(library),

    isOnSameDrive: isOnSameDrive(library),
    keepYears: keepYears(library),
    problem: backupProblem(library),
    snapshots: snapshotsIn(usualRoot(library).root).map(({ id, createdAt, documents }) => ({
      id,
      createdAt,
      documents,
    })),
  };
}

function setKeepYears(library: Library, years: number): void {
  library.write(() => {
    appendHistory(library, "keepYears", null, [
      { subject: "keepYears", before: String(keepYears(library)), after: String(years) },
    ]);
    writeSetting(library, "keepYears", String(years));
  });
}

export const backupRoutes = router()
  .get("/backups", (c) => c.json(backupsOf(c.var.library)))
  .put("/backups", valid("json", settings), (c) => {
    const { folderId, keepYears } = c.req.valid("json");
    if (folderId) chooseFolder(c.var.library, c.var.core.folders.pathOf(folderId));
    if (keepYears) setKeepYears(c.var.library, keepYears);
    return c.json(backupsOf(c.var.library));
  })
  .post("/backups", async (c) => {
    await backUpNow(c.var.library);
    return c.json(backupsOf(c.var.library));
  })
  .post("/verify", async (c) => c.json(await aside(c.var.library, "verify", null)));
