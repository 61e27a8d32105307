import { readdirSync } from "node:fs";
import { delimiter } from "node:path";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { findSaneScanners, pictureArguments, readOptions, sourceArguments } from "../../src/capture/sane.ts";
import { findProgram } from "../support/programs.ts";
import { scratchFolder, setVariable } from "../support/scratch.ts";
import { pageSizes, startScan } from "./scanning.ts";

const scanimage = findProgram("scanimage");

/** Only the test backend is loaded, so nothing is looked for on the network. */
async function testScanner(status?: string) {
  const folder = scratchFolder({
    "dll.conf": "test\n",
    ...(status && { scanimage: `#!/bin/sh\nexec ${scanimage} "$@" --read-return-value=SANE_STATUS_${status}\n` }),
  });
  setVariable("SANE_CONFIG_DIR", folder);
  const [scanner] = await findSaneScanners();
  setVariable("PATH", folder + delimiter + process.env.PATH);
  return scanner!;
}

describe.skipIf(!scanimage)("SANE's test scanner, through scanimage", () => {
  it("is found with its sources", async () => {
    expect(await testScanner()).toMatchObject({ driver: "sane", address: "test:0", sources: ["glass", "feeder"] });
  });

  it("scans the whole glass once", async () => {
    const { files, problem } = await startScan(await testScanner(), { source: "glass", dpi: 100 }).done;
    expect([files.length, problem]).toEqual([1, null]);
    expect(await sharp(files[0]!.bytes).metadata()).toMatchObject({ format: "jpeg", width: 787, channels: 1 });
  });

  it("empties the feeder into one PDF and leaves no page in a temporary file", async () => {
    const [scanner, temporary] = [await testScanner(), scratchFolder()];
    setVariable("TMPDIR", temporary);
    const { files, problem } = await startScan(scanner, { dpi: 75 }).done;
    expect(problem).toBeNull();
    expect(await pageSizes(files[0]!.bytes)).toHaveLength(10);
    expect(readdirSync(temporary)).toEqual([]);
  });

  it.each([
    ["JAMMED", "scannerJammed"],
    ["NO_DOCS", "scannerEmpty"],
    ["COVER_OPEN", "scannerOpen"],
  ])("names %s", async (status, code) => {
    expect(await startScan(await testScanner(status), {}).done).toMatchObject({ files: [], problem: { code } });
  });

  it("does not wait for a driver that hangs after naming its trouble", async () => {
    const scanner = await testScanner();
    const hanging = `#!/bin/sh
case "$*" in *--batch*) echo "scanimage: sane_read: Document feeder jammed" >&2; exec sleep 600;; esac
exec ${scanimage} "$@"`;
    setVariable("PATH", scratchFolder({ scanimage: hanging }) + delimiter + process.env.PATH);
    expect((await startScan(scanner, {}).done).problem?.code).toBe("scannerJammed");
  });

  it("says that it has no duplex", async () => {
    const { problem } = await startScan(await testScanner(), { source: "duplex" }).done;
    expect(problem?.code).toBe("scannerLacksSource");
  });
});

describe("the words of other SANE backends", () => {
  it.each([
    ["--source ADF Front|ADF Back|ADF Duplex [ADF Front]", undefined, ["--source=ADF Duplex"]],
    [
      "--source Flatbed|Automatic Document Feeder [Flatbed]\n    --adf-mode Simplex|Duplex [inactive]",
      ["--source=Flatbed"],
      ["--source=Automatic Document Feeder", "--adf-mode=Duplex"],
    ],
    [
      "--source Normal|ADF [Normal]\n    --duplex[=(yes|no)] [no]",
      ["--source=Normal"],
      ["--source=ADF", "--duplex=yes"],
    ],
    ["--mode Color|Gray [Color]", [], undefined],
  ])("%s", (listing, glass, duplex) => {
    const options = readOptions(`    ${listing}`);
    expect([sourceArguments(options, "glass"), sourceArguments(options, "duplex")]).toEqual([glass, duplex]);
  });

  it("takes true grey, the nearest resolution and a page of ordinary length", () => {
    const options = readOptions(`
    --mode Black & White|Gray[Error Diffusion]|True Gray|24bit Color[Fast] [24bit Color[Fast]]
    --resolution 100|200|400dpi [200]
    -x 0..215.9mm (in steps of 0.0999908) [215.88]
    -y 0..3098.8mm [279.4]`);
    expect(pictureArguments(options, { source: "feeder", dpi: 300, colour: "grey" })).toEqual({
      args: ["--mode=True Gray", "--resolution=400", "-x", "215.9", "-y", "356"],
      dpi: 400,
    });
  });
});
