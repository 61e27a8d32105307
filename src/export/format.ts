// What a format must supply, and what it is given.
import type { FileRole, Omission, Period, Remark, TableLayout } from "../domain/exports.ts";
import type { Library } from "../library/library.ts";
import type { Reader } from "../reader/types.ts";
import type { Booking, Books } from "./booking.ts";

export interface Job extends Books {
  library: Library;
  period: Period;
  layout: TableLayout;
  createdAt: Date;
}

export interface OutputFile {
  write(content: string | Uint8Array): void;
  /** Notes that one more document is in it. */
  count(): void;
}

/** Starts another file. The first keeps the name that the user gave, and the others are numbered after it. */
export type OpenFile = (role: FileRole, label?: string) => OutputFile;

export type Remarker = (remark: Remark, detail?: string) => void;

export interface Writer {
  needsItems?: boolean;
  /** Names what the target cannot hold as it is, and returns why not if it cannot hold the document at all. */
  inspect?(booking: Booking, remark: Remarker): Omission | undefined;
  /** Goes through `bookings` once, to their end. */
  write(bookings: Iterable<Booking>, open: OpenFile): void | Promise<void>;
}

export interface Format {
  extension: string;
  /** The books' currency for a business that has named none. */
  assumedCurrency?: string;
  writer(job: Job): Writer;
  /** For a format too large to keep: makes the file from what its writer stored. */
  expand?(stored: Iterable<Buffer>, library: Library, reader: Reader): AsyncIterable<Uint8Array>;
}
