// Storing what the reader found. Nothing here touches what a person typed.
import type { Box, Field, Reading } from "../domain/document.ts";
import type { TableName } from "../domain/stored.ts";
import type { Library } from "./library.ts";
import { NO_ROW } from "./values.ts";

type Cells = Partial<Record<string, Field>>;

/** The same reading with other page numbers in its boxes. */
export function renumber(reading: Reading, numberOf: (page: number) => number): Reading {
  const move = <Placed extends Box>(box: Placed): Placed => ({ ...box, page: numberOf(box.page) });
  const moveField = ({ boxes, runnersUp, ...field }: Field): Field => ({
    ...field,
    boxes: boxes.map(move),
    ...(runnersUp && { runnersUp: runnersUp.map(({ value, boxes }) => ({ value, boxes: boxes.map(move) })) }),
  });
  return { ...mapFields(reading, moveField), pages: reading.pages.map(numberOf), lines: reading.lines.map(move) };
}

export function mapFields(reading: Reading, map: (field: Field, name: string) => Field): Reading {
  const mapCells = (cells: Cells) =>
    Object.fromEntries(Object.entries(cells).flatMap(([name, field]) => (field ? [[name, map(field, name)]] : [])));
  return {
    ...reading,
    fields: mapCells(reading.fields),
    items: reading.items.map(mapCells),
    taxes: reading.taxes.map(mapCells),
  };
}

/** A tenth of a pixel is finer than any screen shows, and a third of the size. */
export function compactJson(value: unknown): string {
  return JSON.stringify(value, (key, item) => {
    if (key === "quad") return (item as number[][]).map((point) => point.map((n) => Math.round(n * 10) / 10));
    return typeof item === "number" && /^(confidence|from|to)$/.test(key) ? Math.round(item * 1e4) / 1e4 : item;
  });
}

export function createDocumentRow(library: Library, fileId: number | null): number {
  const insert = library.sql("INSERT INTO documents (created_at, file_id) VALUES (?, ?)");
  return Number(insert.run(new Date().toISOString(), fileId).lastInsertRowid);
}

/** Boxes must name page ids. A table in which a person has worked keeps its rows as they are. */
export function storeReading(library: Library, id: number, reading: Reading): void {
  library
    .sql("INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?)")
    .run(id, reading.kind, reading.status, compactJson(reading.lines));
  library.sql("DELETE FROM read_checks WHERE document_id = ?").run(id);
  for (const [position, { name, passed }] of reading.checks.entries()) {
    library.sql("INSERT INTO read_checks VALUES (?, ?, ?, ?)").run(id, position, name, Number(passed));
  }
  library.sql("DELETE FROM read_pairs WHERE document_id = ?").run(id);
  for (const [position, { key, value }] of reading.pairs.entries()) {
    library.sql("INSERT INTO read_pairs VALUES (?, ?, ?, ?)").run(id, position, key, value);
  }
  storeCells(library, id, NO_ROW, reading.fields);
  for (const table of ["items", "taxes"] as const) {
    if (!hasKeptRows(library, id, table)) storeRows(library, id, table, reading[table]);
  }
}

export function hasKeptRows(library: Library, id: number, table: TableName): boolean {
  return library.ids(`SELECT has_typed_${table} FROM documents WHERE id = ?`, id)[0] === 1;
}

export function rowIdsOf(library: Library, id: number, table: TableName): number[] {
  return library.ids("SELECT id FROM table_rows WHERE document_id = ? AND table_name = ? ORDER BY position", id, table);
}

/** Rows keep their ids by position, so that an edit made just before a late result still finds its row. */
function storeRows(library: Library, id: number, table: TableName, rows: Cells[]): void {
  const existing = rowIdsOf(library, id, table);
  for (const row of existing.slice(rows.length)) deleteRow(library, id, row);
  for (const [position, cells] of rows.entries()) {
    storeCells(library, id, existing[position] ?? insertRow(library, id, table, position), cells);
  }
}

export function insertRow(library: Library, id: number, table: TableName, position: number): number {
  const insert = library.sql("INSERT INTO table_rows (document_id, table_name, position) VALUES (?, ?, ?)");
  return Number(insert.run(id, table, position).lastInsertRowid);
}

export function deleteRow(library: Library, id: number, row: number): void {
  library.sql("DELETE FROM read_values WHERE document_id = ? AND row_id = ?").run(id, row);
  library.sql("DELETE FROM typed_values WHERE document_id = ? AND row_id = ?").run(id, row);
  library.sql("DELETE FROM table_rows WHERE id = ?").run(row);
}

function storeCells(library: Library, id: number, row: number, cells: Cells): void {
  library.sql("DELETE FROM read_values WHERE document_id = ? AND row_id = ?").run(id, row);
  const insert = library.sql("INSERT INTO read_values VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const [name, field] of Object.entries(cells)) {
    if (!field) continue;
    const { value, text, confidence, state, reason, boxes, runnersUp } = field;
    const source = "source" in field ? field.source : undefined;
    insert.run(
      id,
      row,
      name,
      value,
      text,
      confidence || 0,
      state,
      reason,
      source,
      compactJson(boxes),
      runnersUp && compactJson(runnersUp),
    );
  }
}
