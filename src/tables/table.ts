/** An `identifier` is text that must reach a spreadsheet unchanged even through CSV. A `date` may be a month. */
export type CellType = "text" | "identifier" | "number" | "date";
export type Cells = (string | null | undefined)[];

export interface Column {
  title: string;
  type: CellType;
}

export interface Table {
  name: string;
  columns: Column[];
  rows: Iterable<Cells>;
}
