// Finds eSCL scanners by mDNS. This sends packets to the local network, so it runs only when the user asks.

import type { EventEmitter } from "node:events";
import { isIPv4 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import Bonjour from "bonjour-service";
import { addTo } from "../../domain/groups.ts";
import type { Scanner } from "../types.ts";
import { firstScannerAt } from "./escl.ts";

/** Wi-Fi loses multicast packets, and a sleeping printer is slow to answer. */
const QUERIES = 3;
const QUERY_GAP_MS = 800;

function baseOf({ type, host, addresses, port, txt }: Bonjour.Service): string {
  // An address needs no resolver for .local names, which many Linux systems lack.
  const place = addresses?.find((address) => isIPv4(address)) ?? host;
  const path = String(txt?.rs ?? "eSCL").replace(/^\/+/, "");
  return `${type === "uscans" ? "https" : "http"}://${place}:${port}/${path}`;
}

export async function findEsclScanners(): Promise<Scanner[]> {
  const bonjour = new Bonjour({}, () => {});
  // The library leaves its socket's errors unhandled, and a port that is taken would end the process.
  (Reflect.get(bonjour, "server") as { mdns: EventEmitter }).mdns.on("error", () => {});
  const browsers = ["uscans", "uscan"].map((type) => bonjour.find({ type }));
  for (let query = 0; query < QUERIES; query++) {
    if (query > 0) for (const browser of browsers) browser.update();
    await sleep(QUERY_GAP_MS);
  }
  const services = browsers.flatMap((browser) => browser.services);
  bonjour.destroy();

  // One device announces itself with and without encryption. The first is preferred, if it works.
  const devices = new Map<string, string[]>();
  for (const service of services.filter((service) => URL.canParse(baseOf(service)))) {
    const identity = String(service.txt?.uuid ?? service.txt?.UUID ?? service.name);
    addTo(devices, identity, baseOf(service));
  }
  const found = await Promise.all([...devices.values()].map((bases) => firstScannerAt(bases).catch(() => [])));
  return found.flat();
}
