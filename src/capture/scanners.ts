// Every kind of scanner behind one search and one scan.
import { failureData } from "../domain/failure.ts";
import { findEsclScanners } from "./escl/discover.ts";
import { scanByEscl } from "./escl/escl.ts";
import { findNaps2Scanners, scanByNaps2 } from "./naps2.ts";
import { scannerProblem } from "./problems.ts";
import { findSaneScanners, scanBySane } from "./sane.ts";
import { storeStack } from "./stack.ts";
import type { AddFile, ScanDriver, ScannedPage, Scanner, ScanProgress, ScanSettings } from "./types.ts";

const DRIVERS: Record<Scanner["driver"], ScanDriver> = {
  escl: scanByEscl,
  sane: scanBySane,
  wia: scanByNaps2,
  twain: scanByNaps2,
  apple: scanByNaps2,
};

/** A full feeder fits in one file, so that a long invoice is not cut in two, and that stays within a file's limits. */
const MOST_PAGES_A_FILE = 200;
const MOST_BYTES_A_FILE = 100_000_000;

/** Uses the local network, as SANE's own search does. */
export async function findScanners(): Promise<Scanner[]> {
  const [network, sane, naps2] = await Promise.all([findEsclScanners(), findSaneScanners(), findNaps2Scanners()]);
  const hosts = network.map(({ address }) => new URL(address).hostname);
  const isFoundTwice = ({ address, name }: Scanner) =>
    /^(escl:|airscan:e)/.test(address) &&
    (hosts.some((host) => address.includes(`//${host}:`)) || network.some((other) => name.includes(other.name)));
  return [...network, ...sane.filter((scanner) => !isFoundTwice(scanner)), ...naps2];
}

/** Scans until the paper ends, something goes wrong or `signal` stops it. The pages so far are stored in every case. */
export async function scan(
  scanner: Scanner,
  settings: ScanSettings,
  { addFile, progress, signal }: { addFile: AddFile; progress: ScanProgress; signal: AbortSignal },
): Promise<void> {
  const held: ScannedPage[] = [];
  const store = async () => {
    await storeStack(held, addFile);
    progress.stored += held.splice(0).length;
  };
  try {
    try {
      for await (const page of DRIVERS[scanner.driver](scanner, settings, signal)) {
        held.push(page);
        progress.pages++;
        const bytes = held.reduce((sum, page) => sum + page.bytes.length, 0);
        if (held.length >= MOST_PAGES_A_FILE || bytes >= MOST_BYTES_A_FILE) await store();
      }
      if (progress.pages === 0) throw scannerProblem(settings.source === "glass" ? "scannerFailed" : "scannerEmpty");
    } catch (error) {
      const problem = failureData(error);
      const isEndOfPaper = problem.code === "scannerEmpty" && progress.pages > 0;
      if (!signal.aborted && !isEndOfPaper) progress.problem = problem;
    }
    await store();
  } catch (error) {
    progress.problem = failureData(error);
  }
  progress.isRunning = false;
}
