// The library's memory of what was exported: the very bytes, and which documents were in them.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { today } from "../domain/dates.ts";
import type { ExportFile, ExportFormat, ExportRequest, ExportRun } from "../domain/exports.ts";
import { Failure } from "../domain/failure.ts";
import { periodName } from "../domain/periods.ts";
import { notFound } from "../library/errors.ts";
import { appendHistory } from "../library/history.ts";
import type { Library } from "../library/library.ts";
import type { OpenFile } from "./format.ts";
import { fileNamePart } from "./names.ts";

const CHUNK_BYTES = 1 << 20;
const FASTEST = { level: 1 };
/** An export still unfinished after this long was cut off. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

function stemOf({ format, from, to, createdAt }: Omit<ExportRun, "stem" | "files">): string {
  const period = from && to ? periodName(from, to) : today(new Date(createdAt));
  // DATEV takes only files whose names start so.
  return format === "datev" ? `EXTF_Buchungsstapel_${period}` : `counterfoil-${format}-${period}`;
}

/** Newest first. */
export function listRuns(library: Library): ExportRun[] {
  const files = library.sql<ExportFile>(
    "SELECT suffix, role, label, document_count AS documentCount FROM export_files WHERE run_id = ? ORDER BY position",
  );
  return library
    .sql<Omit<ExportRun, "stem" | "files">>(
      `SELECT id, created_at AS createdAt, format, period_from AS "from", period_to AS "to", document_count AS documentCount
       FROM export_runs WHERE document_count IS NOT NULL ORDER BY id DESC`,
    )
    .all()
    .map((run) => ({ ...run, stem: stemOf(run), files: files.all(run.id) }));
}

export function getRun(library: Library, id: number): ExportRun {
  const run = listRuns(library).find((each) => each.id === id);
  if (!run) throw notFound("export");
  return run;
}

/** Each document's values as the latest export in this format had them. */
export function exportedFingerprints(library: Library, format: ExportFormat): Map<number, number> {
  const rows = library.sql<[number, number]>(
    `SELECT document_id, fingerprint FROM export_runs JOIN exported_documents ON run_id = id
     WHERE format = ? AND document_count IS NOT NULL ORDER BY id`,
  );
  return new Map(rows.raw().iterate(format));
}

export function* storedBytes(library: Library, runId: number, position: number): Generator<Buffer> {
  const ids = library.sql<number>("SELECT id FROM export_chunks WHERE run_id = ? AND position = ? ORDER BY id");
  const found = ids.pluck().all(runId, position);
  if (found.length === 0)
    throw new Failure("exportErased", "This export cannot be written again: a document in it has been erased.");
  for (const id of found) {
    const bytes = library.sql<Buffer>("SELECT bytes FROM export_chunks WHERE id = ?").pluck().get(id);
    if (!bytes) throw notFound("export");
    yield inflateRawSync(bytes);
  }
}

/** For an export that never reached the books: its files are forgotten, and its documents count as new again. */
export function withdrawRun(library: Library, id: number): void {
  const { format, documentCount } = getRun(library, id);
  library.write(() => {
    library.sql("DELETE FROM export_runs WHERE id = ?").run(id);
    appendHistory(library, "withdrawExport", null, [
      { subject: `export.${id}`, before: `${format} ${documentCount}`, after: null },
    ]);
  });
}

export interface Draft {
  id: number;
  files: ExportFile[];
  open: OpenFile;
  /** Stores what the files still hold in memory. */
  flush(): void;
  /** `documents` holds an id and its fingerprint by turns. */
  finish(documents: number[]): ExportRun;
  abandon(): void;
}

export function startRun(library: Library, request: ExportRequest, extension: string, createdAt: Date): Draft {
  const id = library.write(() => {
    const longAgo = new Date(createdAt.getTime() - ABANDONED_AFTER_MS).toISOString();
    library.sql("DELETE FROM export_runs WHERE document_count IS NULL AND created_at < ?").run(longAgo);
    const insert = library.sql(
      "INSERT INTO export_runs (created_at, format, period_from, period_to) VALUES (?, ?, ?, ?)",
    );
    return Number(
      insert.run(createdAt.toISOString(), request.format, request.from ?? null, request.to ?? null).lastInsertRowid,
    );
  });
  const files: ExportFile[] = [];
  const pending = new Map<number, (string | Uint8Array)[]>();
  let pendingSize = 0;

  function flush(): void {
    library.write(() => {
      for (const [position, pieces] of pending) {
        const isText = pieces.every((piece) => typeof piece === "string");
        const bytes = isText ? pieces.join("") : Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
        library
          .sql("INSERT INTO export_chunks VALUES (NULL, ?, ?, ?)")
          .run(id, position, deflateRawSync(bytes, FASTEST));
      }
    });
    pending.clear();
    pendingSize = 0;
  }

  const open: OpenFile = (role, label = "") => {
    const position = files.length;
    const name = position === 0 ? "" : `-${fileNamePart(`${position + 1} ${role} ${label}`)}`;
    const file = { suffix: `${name}.${extension}`, role, label, documentCount: 0 };
    files.push(file);
    return {
      count: () => void file.documentCount++,
      write(content) {
        if (!pending.get(position)?.push(content)) pending.set(position, [content]);
        pendingSize += content.length;
        if (pendingSize >= CHUNK_BYTES) flush();
      },
    };
  };

  function finish(documents: number[]): ExportRun {
    library.write(() => {
      for (const [position, file] of files.entries()) {
        library
          .sql("INSERT INTO export_files VALUES (?, ?, @suffix, @role, @label, @documentCount)")
          .run(id, position, file);
      }
      const remember = library.sql("INSERT INTO exported_documents VALUES (?, ?, ?)");
      for (let at = 0; at < documents.length; at += 2) remember.run(id, documents[at], documents[at + 1]);
      const count = documents.length / 2;
      library.sql("UPDATE export_runs SET document_count = ? WHERE id = ?").run(count, id);
      appendHistory(library, "export", null, [
        { subject: `export.${id}`, before: null, after: `${request.format} ${count}` },
      ]);
    });
    return getRun(library, id);
  }

  const abandon = () => void library.write(() => library.sql("DELETE FROM export_runs WHERE id = ?").run(id));
  return { id, files, open, flush, finish, abandon };
}
