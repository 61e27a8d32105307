// What the page needs to know at all times, and its waiting for that to change.

import { setTimeout as sleep } from "node:timers/promises";
import type { Business } from "../domain/document.ts";
import type { FailureData } from "../domain/failure.ts";
import type { DocumentCounts, QueueProgress } from "../domain/stored.ts";
import { countUnsigned } from "../goods-in/lists.ts";
import { chosenFolder } from "../library/backup/backup.ts";
import { revisionOf } from "../library/library.ts";
import { documentCounts } from "../library/lists.ts";
import { isSetUp, readBusiness } from "../library/settings.ts";
import type { ShelvedLibrary } from "../library/shelf.ts";
import type { Core, Session } from "./core.ts";
import { backupProblem } from "./daily-backup.ts";

export interface Status {
  /** Differs whenever anything may have changed. */
  revision: string;
  isLocked: boolean;
  isEncrypted: boolean;
  library: ShelvedLibrary;
  /** Null while the library is locked, or cannot be opened. */
  open: {
    isSetUp: boolean;
    business: Business;
    queue: QueueProgress;
    counts: DocumentCounts;
    unsignedDeliveries: number;
    needsBackupFolder: boolean;
    backupProblem: FailureData | null;
  } | null;
  problem: FailureData | null;
}

/** Another process can write too, so changes are looked for. This also keeps an import from flooding the page. */
const LOOK_EVERY_MS = 200;
const LONGEST_WAIT_MS = 20_000;

function revision({ generation, session }: Core): string {
  return [generation, session && revisionOf(session.library), session?.queue.problem?.code].join(".");
}

export async function waitForChange(core: Core, after: string, signal: AbortSignal): Promise<void> {
  for (let waited = 0; waited < LONGEST_WAIT_MS && !signal.aborted; waited += LOOK_EVERY_MS) {
    await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    if (revision(core) !== after) break;
  }
}

function describeOpen({ library, queue }: Session): Status["open"] {
  const counts = documentCounts(library);
  return {
    isSetUp: isSetUp(library),
    business: readBusiness(library),
    queue: queue.progress(),
    counts,
    unsignedDeliveries: countUnsigned(library),
    needsBackupFolder: counts.all > 0 && chosenFolder(library) === undefined,
    backupProblem: backupProblem(library),
  };
}

export async function statusOf(core: Core): Promise<Status> {
  await core.settled();
  const { session, isEncrypted } = core;
  return {
    revision: revision(core),
    isLocked: !session && isEncrypted,
    isEncrypted,
    library: core.described,
    open: session ? describeOpen(session) : null,
    problem: session?.queue.problem ?? core.problem,
  };
}
