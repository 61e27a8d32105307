// Libraries with purchases in them, and exports read back as text.
import { parse } from "csv-parse/sync";
import type { ExportRequest } from "../../src/domain/exports.ts";
import { fileOfRun, type RunFiles, runExport } from "../../src/export/export.ts";
import { readSettings, type Settings, saveSettings } from "../../src/export/settings.ts";
import type { Library } from "../../src/library/library.ts";
import { writeBusiness } from "../../src/library/settings.ts";
import type { Reader } from "../../src/reader/types.ts";
import { addDocument, type Extras, tempLibrary, textReader } from "../support/library.ts";

export function booksIn(country: string, currency: string): Library {
  const library = tempLibrary();
  writeBusiness(library, { country, currency });
  return library;
}

export const setSettings = (library: Library, changes: Partial<Settings>) =>
  saveSettings(library, { ...readSettings(library), ...changes });

export function buy(library: Library, fields: Parameters<typeof addDocument>[1], extras?: Extras): number {
  return addDocument(
    library,
    { merchant: "Papier Nord", date: "2026-03-04", currency: "EUR", total: "119.00", ...fields },
    extras,
  );
}

export const AT_19 = { taxes: [{ rate: "19", net: "100.00", amount: "19.00" }] };
export const MIXED = { taxes: [...AT_19.taxes, { rate: "7", net: "10.00", amount: "0.70" }] };

export async function filesOf(library: Library, run: RunFiles, reader: Reader = textReader()) {
  const files = [];
  for (const [position, file] of run.files.entries()) {
    const chunks = [];
    for await (const chunk of fileOfRun(library, run, position, reader)) chunks.push(chunk);
    files.push({ ...file, bytes: Buffer.concat(chunks) });
  }
  return files;
}

export async function exported(library: Library, request: ExportRequest, reader?: Reader) {
  const { run, preview } = await runExport(library, request);
  const files = await filesOf(library, run, reader);
  const ids = (groups: { reason: string; documents: { id: number }[] }[]) =>
    Object.fromEntries(groups.map(({ reason, documents }) => [reason, documents.map(({ id }) => id)]));
  return { run, preview, files, bytes: files[0]!.bytes, omitted: ids(preview.omitted), remarks: ids(preview.remarks) };
}

export const records = (bytes: Buffer | string, delimiter = ","): Record<string, string>[] =>
  parse(bytes, { columns: true, bom: true, delimiter });

/** Each line of a DATEV file as its fields, quotes and all. */
export function datevFields(bytes: Buffer): string[][] {
  const lines = bytes.toString("latin1").split("\r\n").slice(0, -1);
  return lines.map((line) => [...`${line};`.matchAll(/("(?:[^"]|"")*"|[^;"]*);/gy)].map((match) => match[1]!));
}
