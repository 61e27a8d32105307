// Who may check a delivery, and when stock counts as short-dated.
import { appendHistory } from "../library/history.ts";
import type { Library } from "../library/library.ts";
import { readSetting, writeSetting } from "../library/settings.ts";

const SHORT_DAYS = 180;

export function listStaff(library: Library): string[] {
  return library.sql<string>("SELECT name FROM staff ORDER BY name").pluck().all();
}

/** Records name their checker in words, so removing a name changes none of them. */
export function setStaff(library: Library, name: string, isOnList: boolean): void {
  library.write(() => {
    const { changes } = library
      .sql(isOnList ? "INSERT OR IGNORE INTO staff VALUES (?)" : "DELETE FROM staff WHERE name = ?")
      .run(name);
    if (changes > 0)
      appendHistory(library, "staff", null, [
        { subject: "staff", before: isOnList ? null : name, after: isOnList ? name : null },
      ]);
  });
}

export const shortDays = (library: Library) => Number(readSetting(library, "goodsIn.shortDays") ?? SHORT_DAYS);

export function setShortDays(library: Library, days: number): void {
  writeSetting(library, "goodsIn.shortDays", String(days));
}
