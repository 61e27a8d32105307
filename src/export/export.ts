// Previews an export, makes it, and gives its files.
import type { ExportFormat, ExportPreview, ExportRequest, ExportRun } from "../domain/exports.ts";
import { Failure } from "../domain/failure.ts";
import type { Library } from "../library/library.ts";
import { readBusiness } from "../library/settings.ts";
import type { Reader } from "../reader/types.ts";
import { type Booking, type Books, fingerprintOf } from "./booking.ts";
import type { Format, Job } from "./format.ts";
import { monthlyRates } from "./rates.ts";
import { startRun, storedBytes } from "./runs.ts";
import { select } from "./selection.ts";
import { readSettings, wholeLayout } from "./settings.ts";

const FORMATS: Record<ExportFormat, () => Promise<Format>> = {
  csv: async () => (await import("./formats/csv.ts")).format,
  xlsx: async () => (await import("./formats/xlsx.ts")).format,
  json: async () => (await import("./formats/json.ts")).format,
  xero: async () => (await import("./formats/xero.ts")).format,
  quickbooks: async () => (await import("./formats/quickbooks.ts")).format,
  "quickbooks-bank": async () => (await import("./formats/quickbooks.ts")).bankFormat,
  datev: async () => (await import("./formats/datev.ts")).format,
  beancount: async () => (await import("./formats/ledger.ts")).beancount,
  hledger: async () => (await import("./formats/ledger.ts")).hledger,
  pack: async () => (await import("./formats/pack.ts")).format,
};

export const loadFormat = (name: ExportFormat) => FORMATS[name]();

export function booksOf(library: Library, assumedCurrency?: string): Books {
  const business = { currency: assumedCurrency, ...readBusiness(library) };
  return { business, settings: readSettings(library), monthlyRate: monthlyRates(library, business.currency) };
}

function jobOf(library: Library, { from, to, layout }: ExportRequest, format: Format): Job {
  if (from && to && from > to)
    throw new Failure("periodReversed", `The period ends (${to}) before it starts (${from}).`);
  const books = booksOf(library, format.assumedCurrency);
  return {
    ...books,
    library,
    period: { from, to },
    layout: wholeLayout(books.business, layout),
    createdAt: new Date(),
  };
}

export async function previewExport(
  library: Library,
  request: ExportRequest,
  omittedLimit?: number,
): Promise<ExportPreview> {
  const format = await loadFormat(request.format);
  const job = jobOf(library, request, format);
  const selection = select(job, request, format.writer(job), omittedLimit);
  for (const _ of selection.bookings);
  return selection.preview();
}

export type RunFiles = Pick<ExportRun, "id" | "format" | "files">;

interface Delivery {
  omittedLimit?: number;
  /** Takes the files to where they are wanted. If it fails, nothing counts as exported. */
  deliver?(run: RunFiles): Promise<void>;
}

export async function runExport(
  library: Library,
  request: ExportRequest,
  { omittedLimit, deliver }: Delivery = {},
): Promise<{ run: ExportRun; preview: ExportPreview }> {
  const format = await loadFormat(request.format);
  const job = jobOf(library, request, format);
  const writer = format.writer(job);
  const selection = select(job, request, writer, omittedLimit);
  const documents: number[] = [];
  function* remembered(): Generator<Booking> {
    for (const booking of selection.bookings) {
      documents.push(booking.purchase.id, fingerprintOf(booking));
      yield booking;
    }
  }
  const draft = startRun(library, request, format.extension, job.createdAt);
  try {
    await writer.write(remembered(), draft.open);
    draft.flush();
    await deliver?.({ id: draft.id, format: request.format, files: draft.files });
    return { run: draft.finish(documents), preview: selection.preview() };
  } catch (error) {
    draft.abandon();
    throw error;
  }
}

/** The same bytes whenever it is asked, whatever has been edited since. */
export async function* fileOfRun(
  library: Library,
  run: RunFiles,
  position: number,
  reader: Reader,
): AsyncGenerator<Uint8Array> {
  const { expand } = await loadFormat(run.format);
  const stored = storedBytes(library, run.id, position);
  yield* expand ? expand(stored, library, reader) : stored;
}
