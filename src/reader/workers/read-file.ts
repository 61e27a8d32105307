// Shares one file's pages out among the workers, and gathers its documents in order. Runs in the parent.
import { deserialize } from "node:v8";
import { Failure, failureData } from "../../domain/failure.ts";
import type { Part } from "../intake/outline.ts";
import type { FileReading, FoundDocument, PageInfo, ReadOptions } from "../types.ts";
import type { Pool, TaskOptions } from "./pool.ts";

type Runner = Pick<Pool, "run">;
type Options = Omit<ReadOptions, "password">;
type PartReading = Pick<FileReading, "documents" | "failures">;

export async function readFile(pool: Runner, task: TaskOptions, options: Options): Promise<FileReading> {
  const { mediaType, parts, failures: unopened } = await pool.run("outline", undefined, task);
  const read = await Promise.all(parts.map((part) => readPart(pool, task, part, options)));
  const documents = read.flatMap((part) => part.documents);
  const failures = [...unopened, ...read.flatMap((part) => part.failures)];
  const stopped = failures.find(({ code }) => code === "closed");
  if (stopped) throw new Failure(stopped.code, stopped.message);
  if (documents.length === 0) throw whyNothing(mediaType, failures);
  return { mediaType, pages: parts.flatMap(({ pages }) => pages), documents, failures };
}

async function readPart(
  pool: Runner,
  task: TaskOptions,
  part: Part,
  { business, debug }: Options,
): Promise<PartReading> {
  const { route, pages, invoiceXml, member } = part;
  const meaning = { business, invoiceXml, debug };
  const failures: FileReading["failures"] = [];
  const failing = (page?: number) => (error: unknown) => {
    failures.push({ ...failureData(error), page, member });
    return [];
  };

  if (pages.length === 1) {
    const { number } = pages[0] as PageInfo;
    const documents = await pool
      .run("readSinglePage", { route, index: 0, number, ...meaning }, task)
      .catch(failing(number));
    return { documents: part.mayBeBanner ? documents.filter(isPurchase) : documents, failures };
  }

  const readPage = ({ number }: PageInfo, index: number) =>
    pool.run("readStackedPage", { route, index, number, debug }, task).catch(failing(number));
  const stack = (await Promise.all(pages.map(readPage))).flat();
  const lost = new Set(failures.map(({ page }) => page));
  const fileless = { priority: task.priority };
  const clues = stack.map((sheet) => sheet.clues);
  // An embedded e-invoice speaks for its whole PDF.
  const lengths =
    invoiceXml && stack.length > 0 ? [stack.length] : await pool.run("split", clues, fileless).catch(failing());
  const documents = await Promise.all(
    lengths.map((length, ordinal) => {
      const own = stack.splice(0, length);
      const packed = own.map((sheet) => sheet.packed);
      return pool
        .run("understandPacked", { packed, ordinal, ...meaning }, fileless)
        .then(
          (reading) => [
            heldIfBesideLoss({ reading, sheets: packed.map((bytes) => deserialize(bytes)), invoiceXml }, lost),
          ],
          failing(own[0]?.clues.filePage),
        );
    }),
  );
  return { documents: documents.flat(), failures: failures.sort((a, b) => (a.page ?? 0) - (b.page ?? 0)) };
}

function isPurchase({ reading }: FoundDocument): boolean {
  return reading.fields.total !== undefined || reading.items.length > 0;
}

/** A page that could not be read may have been this document's, and have held its true total. */
function heldIfBesideLoss(document: FoundDocument, lost: Set<number | undefined>): FoundDocument {
  if (!document.sheets.some(({ page }) => lost.has(page - 1) || lost.has(page + 1))) return document;
  const checks = [...document.reading.checks, { name: "allPagesRead", passed: false }];
  return { ...document, reading: { ...document.reading, status: "review", checks } };
}

function whyNothing(mediaType: string, failures: FileReading["failures"]): Failure {
  // The one that the user can put right comes first.
  const cause = failures.find(({ code }) => code.startsWith("password")) ?? failures[0];
  if (cause) return new Failure(cause.code, cause.member ? `${cause.member}: ${cause.message}` : cause.message);
  const message =
    mediaType === "message/rfc822"
      ? "The mail has no attached document. If the message itself is the receipt, print it to PDF."
      : "The file holds no document.";
  return new Failure("noDocuments", message);
}
