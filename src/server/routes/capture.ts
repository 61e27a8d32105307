import { z } from "zod";
import { scanSettingsSchema } from "../../capture/types.ts";
import { forgetScanner, rememberScanners, scanningState, startScan, stopScan } from "../capture/scanning.ts";
import { addWatchedFolder, removeWatchedFolder, watchedFolders } from "../capture/watching.ts";
import { idParam, router, valid } from "../context.ts";

export const captureRoutes = router()
  .get("/scanning", (c) => c.json(scanningState(c.var)))
  .post("/scanning/search", async (c) => {
    const found = await (await import("../../capture/scanners.ts")).findScanners();
    rememberScanners(found);
    return c.json({ found: found.length });
  })
  .post("/scanning/scanners", valid("json", z.object({ address: z.string().max(500) })), async (c) => {
    const { scannerAtAddress } = await import("../../capture/escl/escl.ts");
    rememberScanners([await scannerAtAddress(c.req.valid("json").address)]);
    return c.json(scanningState(c.var));
  })
  .delete("/scanning/scanners/:id", (c) => {
    forgetScanner(c.req.param("id"));
    return c.json(scanningState(c.var));
  })
  .post("/scanning/start", valid("json", scanSettingsSchema.extend({ scannerId: z.string() })), async (c) => {
    const { scannerId, ...settings } = c.req.valid("json");
    await startScan(c.var, scannerId, settings);
    return c.json(scanningState(c.var));
  })
  .post("/scanning/stop", async (c) => {
    await stopScan(c.var);
    return c.json(scanningState(c.var));
  })
  .get("/watched-folders", (c) => c.json(watchedFolders(c.var.library)))
  .post("/watched-folders", valid("json", z.object({ folderId: z.string() })), (c) => {
    addWatchedFolder(c.var, c.var.core.folders.pathOf(c.req.valid("json").folderId));
    return c.json(watchedFolders(c.var.library));
  })
  .delete("/watched-folders/:id", idParam, async (c) => {
    await removeWatchedFolder(c.var.library, c.req.valid("param").id);
    return c.json(watchedFolders(c.var.library));
  });
