// NAPS2's own scanners need Windows or macOS, so a script stands in for its console.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findNaps2Scanners } from "../../src/capture/naps2.ts";
import { scratchFolder, setVariable } from "../support/scratch.ts";
import { pageJpeg } from "./escl-server.ts";
import { pageSizes, startScan } from "./scanning.ts";

async function installConsole(pages: number, says = "") {
  const folder = scratchFolder({
    "naps2.cjs": `#!${process.execPath}
      const fs = require("node:fs"), args = process.argv.slice(2), after = (name) => args[args.indexOf(name) + 1];
      if (args.includes("--listdevices")) return console.log("Büro $(scanner) " + after("--driver") + "\\r");
      fs.writeFileSync(__dirname + "/args", JSON.stringify(args));
      for (let n = 1; n <= ${pages}; n++) fs.copyFileSync(__dirname + "/page", after("--output").replace("$(nnnn)", "000" + n));
      console.log(${JSON.stringify(says)});`,
  });
  writeFileSync(join(folder, "page"), await pageJpeg(1));
  setVariable("COUNTERFOIL_NAPS2", join(folder, "naps2.cjs"));
  const scanners = await findNaps2Scanners("win32");
  return { scanners, args: () => JSON.parse(readFileSync(join(folder, "args"), "utf8")).join(" ") };
}

it("lists WIA and TWAIN devices, and scans by the exact name with no profile", async () => {
  const { scanners, args } = await installConsole(4);
  expect(scanners.map(({ driver }) => driver)).toEqual(["wia", "twain"]);
  const { files, problem } = await startScan(scanners[1]!, { source: "duplex" }).done;
  expect([problem, (await pageSizes(files[0]!.bytes)).length]).toEqual([null, 4]);
  expect(args()).toMatch(/--noprofile .*--driver twain --device Büro \$\(scanner\) twain --source duplex --dpi 300/);
});

it.each([
  [2, "The scanner has a paper jam.", "scannerJammed"],
  [0, "No pages are in the feeder.", "scannerEmpty"],
  [1, "Der Scanner hat einen Papierstau.", "scannerFailed"],
])("keeps %i pages when it says: %s", async (pages, says, code) => {
  const { scanners } = await installConsole(pages, says);
  expect(await startScan(scanners[0]!, {}).done).toMatchObject({ pages, problem: { code } });
});
