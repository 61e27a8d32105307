// What one file may hold. Each limit is above what an office brings, and is checked from headers before any decoding.
import { Failure } from "../../domain/failure.ts";

const MEGA = 1_000_000;

const MAX_FILE_BYTES = 200 * MEGA;
export const MAX_PIXELS = 150 * MEGA;
/** In one PDF or TIFF. */
const MAX_PAGES = 500;
/** A zip in a mail that was forwarded as an attachment is three deep. */
export const MAX_ARCHIVE_DEPTH = 4;
/** Over all levels of one archive or mail: a year's receipts fit. */
export const MAX_ARCHIVE_MEMBERS = 2000;
export const MAX_ARCHIVE_PAGES = 2000;
export const MAX_UNPACKED_BYTES = 1000 * MEGA;

export function tooLarge(what: string, limit: string | number): Failure {
  return new Failure("tooLarge", `${what}, and the limit is ${limit}.`);
}

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGA)} MB`;
}

export function checkFileSize(bytes: number): void {
  if (bytes === 0) throw new Failure("empty", "The file is empty.");
  if (bytes > MAX_FILE_BYTES) throw tooLarge(`The file is ${megabytes(bytes)}`, megabytes(MAX_FILE_BYTES));
}

export function checkPixels({ width, height }: { width: number; height: number }): void {
  const pixels = width * height;
  if (pixels > MAX_PIXELS) throw tooLarge(`The picture has ${Math.ceil(pixels / MEGA)} megapixels`, MAX_PIXELS / MEGA);
}

export function checkPageCount(count: number): void {
  if (count > MAX_PAGES) throw tooLarge("The file has too many pages", MAX_PAGES);
}

export function damaged(kind: string, cause?: unknown): Failure {
  return new Failure("damaged", `The ${kind} is damaged or cut off.`, { cause });
}

export function tooManyMembers(): Failure {
  return tooLarge("The archive holds too many files", MAX_ARCHIVE_MEMBERS);
}
