import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { hasNamespaces, IN_NAMESPACE } from "../support/namespace.ts";

/** A scanner that announces itself twice, of which only the plain form works, and one that has since gone away. */
const OFFICE = `
  import { createServer } from "node:http";
  import { createRequire } from "node:module";
  import { findEsclScanners } from "./dist/capture/escl/discover.js";
  const xml = "<ScannerCapabilities><MakeAndModel>Office MFP</MakeAndModel><PlatenInputCaps/></ScannerCapabilities>";
  createServer(({ url }, response) => response.end(url === "/scan/ScannerCapabilities" ? xml : "")).listen(8080);
  const mdns = createRequire(import.meta.resolve("bonjour-service"))("multicast-dns")();
  const announce = (name, type, port) => mdns.respond([
    { type: "PTR", name: type + "._tcp.local", ttl: 60, data: name + "." + type + "._tcp.local" },
    { type: "SRV", name: name + "." + type + "._tcp.local", ttl: 60, data: { port, target: "mfp.local" } },
    { type: "TXT", name: name + "." + type + "._tcp.local", ttl: 60, data: ["rs=scan", "UUID=" + name] },
    { type: "A", name: "mfp.local", ttl: 60, data: "127.0.0.1" },
  ]);
  mdns.on("query", () => [announce("a", "_uscan", 8080), announce("a", "_uscans", 8443), announce("b", "_uscan", 81)]);
  console.log(JSON.stringify(await findEsclScanners()));
  process.exit();`;

it.skipIf(!hasNamespaces())("finds a scanner by mDNS, within a network namespace", async () => {
  const command = [...IN_NAMESPACE, process.execPath, "--input-type=module", "--eval", OFFICE];
  const { stdout } = await promisify(execFile)("unshare", command, { cwd: packagePath() });
  expect(JSON.parse(stdout)).toEqual([
    { driver: "escl", address: "http://127.0.0.1:8080/scan", name: "Office MFP", sources: ["glass"] },
  ]);
});
