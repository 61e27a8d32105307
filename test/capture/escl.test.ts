import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { scannerAtAddress } from "../../src/capture/escl/escl.ts";
import { readCapabilities } from "../../src/capture/escl/messages.ts";
import { packagePath } from "../../src/paths.ts";
import { createReader } from "../../src/reader/reader.ts";
import { findProgram } from "../support/programs.ts";
import { scratchFolder } from "../support/scratch.ts";
import { type Behaviour, pageJpeg, startScanner } from "./escl-server.ts";
import { pageSizes, startScan } from "./scanning.ts";

async function connect(behaviour?: Behaviour) {
  const server = await startScanner(behaviour);
  onTestFinished(async () => void (await server.close()));
  return { ...server, scanner: await scannerAtAddress(server.base) };
}

describe("an eSCL scanner", () => {
  it("is found from any usual spelling of its address", async () => {
    const { port, base } = await connect();
    for (const typed of [` 127.0.0.1:${port} `, `HTTP://127.0.0.1:${port}/`, `http://127.0.0.1:${port}/index.html`]) {
      expect(await scannerAtAddress(typed)).toEqual({
        driver: "escl",
        address: base,
        name: "Loopback MFP",
        sources: ["glass", "feeder", "duplex"],
      });
    }
    await expect(scannerAtAddress("not an address")).rejects.toMatchObject({ code: "scannerAddress" });
  });

  it("gives the glass as the very picture that it sent", async () => {
    const { scanner, seen } = await connect();
    const { files, problem } = await startScan(scanner, { source: "glass", colour: "colour" }).done;
    expect(problem).toBeNull();
    expect(files).toEqual([{ name: expect.stringMatching(/^Scan [\d-]+ [\d.]+\.jpg$/), bytes: await pageJpeg(1) }]);
    expect(seen.jobs[0]).toMatch(/Platen.*RGB24.*image\/jpeg.*XResolution>400</);
    expect(seen.deleted).toBe(1);
  });

  it("gives both sides of a stack as one PDF, in order and not recompressed", async () => {
    const { scanner } = await connect({ sheets: 2 });
    const { files, pages } = await startScan(scanner, { source: "duplex", dpi: 100 }).done;
    expect([files.length, pages]).toEqual([1, 4]);
    expect(await pageSizes(files[0]!.bytes)).toEqual(Array(4).fill([612, 792]));
    const places = await Promise.all([1, 2, 3, 4].map(async (page) => files[0]!.bytes.indexOf(await pageJpeg(page))));
    expect(places[0]).toBeGreaterThan(0);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
  });

  it("is not asked for the three metres that its feeder allows", async () => {
    const { scanner, seen } = await connect({ sheets: 1 });
    await startScan(scanner, {}).done;
    expect(seen.jobs[0]).toContain("<pwg:Height>4204<");
  });

  it.each([
    ["ScannerAdfJam", "scannerJammed"],
    ["ScannerAdfDoorOpen", "scannerOpen"],
  ])("names %s and keeps the pages so far", async (fault, code) => {
    const { scanner } = await connect({ sheets: 5, faultAfter: 2, fault });
    const { files, problem } = await startScan(scanner, {}).done;
    expect(problem?.code).toBe(code);
    expect(await pageSizes(files[0]!.bytes)).toHaveLength(2);
  });

  it("names an empty feeder without starting a job", async () => {
    const { scanner, seen } = await connect({ sheets: 0 });
    expect(await startScan(scanner, {}).done).toMatchObject({ files: [], problem: { code: "scannerEmpty" } });
    expect(seen.jobs).toEqual([]);
  });

  it("is waited for while it warms up or wrongly says that there is no page", async () => {
    const { scanner } = await connect({ sheets: 2, stalls: [503, 404], needsLocalhost: true, ownName: "[::1" });
    expect(await startScan(scanner, {}).done).toMatchObject({ pages: 2, problem: null });
  });

  it("keeps the pages and cancels the job when stopped", async () => {
    const { scanner, seen } = await connect({ sheets: 5, hangAfter: 2 });
    const { progress, stop, done } = startScan(scanner, {});
    await expect.poll(() => progress.pages, { timeout: 30_000 }).toBe(2);
    stop();
    const { files, problem } = await done;
    expect([problem, seen.deleted, (await pageSizes(files[0]!.bytes)).length]).toEqual([null, 1, 2]);
  });

  it("keeps the pages when it is switched off halfway", async () => {
    const { scanner, close } = await connect({ sheets: 5, hangAfter: 1 });
    const { progress, done } = startScan(scanner, {});
    await expect.poll(() => progress.pages, { timeout: 30_000 }).toBe(1);
    await close();
    expect(await done).toMatchObject({ files: [{}], problem: { code: "scannerUnreachable" } });
  });

  it("loses no good page to a damaged one", async () => {
    const { scanner } = await connect({ sheets: 3, page: (n) => (n === 2 ? Buffer.from("noise") : pageJpeg(n)) });
    const { files } = await startScan(scanner, {}).done;
    expect(files.map(({ name }) => name.replace(/.* page /, ""))).toEqual(["1.jpg", "2.bin", "3.jpg"]);
  });

  it("gives a stack that the real reader splits into its documents", async () => {
    const samples = ["receipt.jpg", "invoice.jpg"].map((name) => readFileSync(packagePath("assets", "samples", name)));
    const { scanner } = await connect({ sheets: 2, page: (number) => samples[number - 1]! });
    const { files } = await startScan(scanner, { dpi: 200 }).done;
    const reader = createReader({ workers: 1 });
    const { documents } = await reader.readFile({ bytes: files[0]!.bytes }).finally(reader.close);
    expect(documents.map(({ reading }) => reading.pages)).toEqual([[1], [2]]);
    expect(documents[0]!.reading.fields.total).toBeDefined();
  });

  it("is told from whatever else may answer", () => {
    const pieces = fc.constantFrom(
      "<",
      ">",
      "</",
      "<a>",
      "<ScannerCapabilities>",
      "<!DOCTYPE",
      "&x;",
      "<![CDATA[",
      '"',
    );
    const page = fc.array(fc.oneof(pieces, fc.string())).map((parts) => Buffer.from(parts.join("")));
    fc.assert(
      fc.property(page, (xml) => readCapabilities(xml) === undefined),
      { seed: 1 },
    );
  });
});

it.skipIf(!findProgram("airscan-discover"))("sane-airscan accepts the loopback scanner too", async () => {
  const { base, seen } = await connect({ sheets: 2 });
  const folder = scratchFolder({
    "dll.conf": "airscan\n",
    "airscan.conf": `[devices]\n"Loopback" = ${base}, eSCL\n[options]\ndiscovery = disable\nws-discovery = off\n`,
  });
  const args = ["-d", "airscan:e0:Loopback", "--source=ADF Duplex", "--resolution=100", `--batch=${folder}/%d.pnm`];
  await promisify(execFile)("scanimage", args, { env: { ...process.env, SANE_CONFIG_DIR: folder } });
  expect(readdirSync(folder).filter((name) => name.endsWith(".pnm"))).toHaveLength(4);
  expect(seen.jobs[0]).toContain("<scan:Duplex>true");
});
