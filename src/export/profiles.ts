// Table layouts that the user has saved under a name.
import type { ColumnName, TableLayout } from "../domain/exports.ts";
import type { Library } from "../library/library.ts";

export interface Profile extends TableLayout {
  name: string;
}

export function listProfiles(library: Library): Profile[] {
  return library
    .sql<Omit<Profile, "columns"> & { columns: string }>(
      `SELECT name, row_kind AS rowKind, columns, separator, decimal_mark AS decimalMark, date_form AS dateForm
       FROM export_profiles ORDER BY name`,
    )
    .all()
    .map((profile) => ({ ...profile, columns: profile.columns.split(",") as ColumnName[] }));
}

export function saveProfile(library: Library, profile: Profile): void {
  library
    .sql(
      "INSERT OR REPLACE INTO export_profiles VALUES (@name, @rowKind, @columns, @separator, @decimalMark, @dateForm)",
    )
    .run({ ...profile, columns: profile.columns.join() });
}

export function removeProfile(library: Library, name: string): void {
  library.sql("DELETE FROM export_profiles WHERE name = ?").run(name);
}
