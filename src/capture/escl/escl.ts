// Network scanners, by eSCL (sold as AirScan, AirPrint scanning and Mopria).
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../domain/failure.ts";
import { type ScannerProblem, scannerProblem } from "../problems.ts";
import { PAPER_SOURCES, type ScannedPage, type Scanner, type ScanSettings } from "../types.ts";
import { type Answer, exchange } from "./http.ts";
import { type Capabilities, readCapabilities, readFeederState, writeSettings } from "./messages.ts";

const OK = 200;
const CREATED = 201;
const NOT_YET = 503;
const NO_MORE = [404, 410];
/** How some HP models refuse a job that is not addressed to "localhost". */
const WRONG_HOST = [400, 403];

const RETRY_MS = 1000;
const JOB_TRIES = 10;
const PAGE_TRIES = 30;
/** A scanner may say nothing until it has the whole page. */
const PAGE_PATIENCE_MS = 120_000;
/** Xerox's "no more" can mean "not yet", so it is asked again while the feeder still holds paper. */
const NO_MORE_TRIES = 5;

const FEEDER_FAULTS: Record<string, ScannerProblem> = {
  ScannerAdfJam: "scannerJammed",
  ScannerAdfMispick: "scannerJammed",
  ScannerAdfMultipickDetected: "scannerJammed",
  ScannerAdfDoorOpen: "scannerOpen",
  ScannerAdfHatchOpen: "scannerOpen",
};

const at = (base: string, name: string) => new URL(`${base.replace(/\/+$/, "")}/${name}`);

async function capabilitiesAt(base: string, signal?: AbortSignal): Promise<Capabilities> {
  const { status, body } = await exchange(at(base, "ScannerCapabilities"), { signal });
  if (status === NOT_YET) throw scannerProblem("scannerBusy");
  const capabilities = status === OK && readCapabilities(body);
  if (capabilities) return capabilities;
  const advice = "If it is one, switch on eSCL (AirPrint or Mopria scanning) in its settings.";
  throw new Failure("notAScanner", `What answers at that address is not a scanner. ${advice}`);
}

/** The scanner at the first of these addresses that answers. All are asked at once. */
export async function firstScannerAt(bases: string[]): Promise<Scanner> {
  const asking = new AbortController();
  const answers = bases.map((base) => capabilitiesAt(base, asking.signal).catch((failure: Failure) => failure));
  const failures: Failure[] = [];
  for (const [index, address] of bases.entries()) {
    const answer = await answers[index];
    if (answer instanceof Error) failures.push(answer);
    else if (answer) {
      asking.abort();
      const sources = PAPER_SOURCES.filter((source) => answer.sources[source]);
      return { driver: "escl", address, name: answer.name || new URL(address).host, sources };
    }
  }
  throw failures.find(({ code }) => code !== "scannerUnreachable") ?? scannerProblem("scannerUnreachable");
}

/** Takes what a person would type: `192.0.2.7`, `printer.local:8080`, or a URL copied from the printer's web page. */
export async function scannerAtAddress(typed: string): Promise<Scanner> {
  const text = typed.trim();
  const urls = (text.includes("://") ? [text] : [`https://${text}`, `http://${text}`])
    .filter((url) => /^https?:/i.test(url) && URL.canParse(url))
    .map((url) => new URL(url));
  if (urls.length === 0) throw new Failure("scannerAddress", "Type the scanner's name or IP address.");
  const bases = urls.flatMap(({ origin, pathname }) => [
    `${origin}/eSCL`,
    ...(pathname === "/" ? [] : [origin + pathname]),
  ]);
  return firstScannerAt([...new Set(bases)]);
}

/** What the feeder says, if it says anything. Throws on a jam or an open cover. */
async function checkFeeder(base: string, signal: AbortSignal): Promise<string | undefined> {
  const answer = await exchange(at(base, "ScannerStatus"), { signal }).catch(() => undefined);
  const state = answer && readFeederState(answer.body);
  const fault = FEEDER_FAULTS[state ?? ""];
  if (fault) throw scannerProblem(fault);
  return state;
}

type FeederCheck = () => Promise<string | undefined>;

function refusal({ status }: Answer): Failure {
  return status === NOT_YET ? scannerProblem("scannerBusy") : scannerProblem("scannerFailed", `HTTP ${status}`);
}

async function startJob(base: string, body: string, feeder: FeederCheck, signal: AbortSignal): Promise<string> {
  let host: string | undefined;
  for (let tries = 1; ; tries++) {
    const answer = await exchange(at(base, "ScanJobs"), { method: "POST", body, host, signal });
    if (answer.status === CREATED && answer.location) {
      // Only the path is taken: scanners give names for themselves that do not resolve, or do not even parse.
      const path = answer.location.replace(/^https?:\/\/[^/]*/i, "");
      return new URL(base).origin + new URL(path, at(base, "ScanJobs")).pathname;
    }
    if (WRONG_HOST.includes(answer.status) && !host) {
      host = "localhost";
      continue;
    }
    const isEmpty = (await feeder()) === "ScannerAdfEmpty";
    if (answer.status !== NOT_YET || tries === JOB_TRIES)
      throw isEmpty ? scannerProblem("scannerEmpty") : refusal(answer);
    await sleep(RETRY_MS, undefined, { signal });
  }
}

async function nextPage(job: string, feeder: FeederCheck, signal: AbortSignal): Promise<Buffer | undefined> {
  for (let tries = 1; ; tries++) {
    const answer = await exchange(at(job, "NextDocument"), { signal, patienceMs: PAGE_PATIENCE_MS }).catch(
      async (failure) => {
        // A jam cuts the picture off halfway.
        await feeder();
        throw failure;
      },
    );
    if (answer.status === OK && answer.body.length > 0) return answer.body;
    const state = await feeder();
    if (answer.status === NOT_YET) {
      if (tries >= PAGE_TRIES) throw refusal(answer);
    } else if (NO_MORE.includes(answer.status)) {
      if (state !== "ScannerAdfLoaded" || tries >= NO_MORE_TRIES) return undefined;
    } else if (state === "ScannerAdfEmpty") return undefined;
    else throw refusal(answer);
    await sleep(RETRY_MS, undefined, { signal });
  }
}

export async function* scanByEscl(
  { address }: Scanner,
  settings: ScanSettings,
  signal: AbortSignal,
): AsyncIterable<ScannedPage> {
  const offered = (await capabilitiesAt(address, signal)).sources[settings.source];
  if (!offered) throw scannerProblem("scannerLacksSource");
  const isGlass = settings.source === "glass";
  const feeder = async () => (isGlass ? undefined : checkFeeder(address, signal));
  // Given a job with nothing in the feeder, some models report a jam.
  if ((await feeder()) === "ScannerAdfEmpty") throw scannerProblem("scannerEmpty");
  const { xml, dpi } = writeSettings(offered, settings);
  const job = await startJob(address, xml, feeder, signal);
  try {
    for (;;) {
      const askedAt = performance.now();
      const bytes = await nextPage(job, feeder, signal);
      if (!bytes) return;
      const tookMs = performance.now() - askedAt;
      yield { bytes, dpi };
      if (isGlass) return;
      // Asked for the next page at once, Brother's scanners say that there is none.
      await sleep(Math.min(RETRY_MS, tookMs / 2), undefined, { signal });
    }
  } finally {
    await exchange(new URL(job), { method: "DELETE", patienceMs: RETRY_MS }).catch(() => {});
  }
}
