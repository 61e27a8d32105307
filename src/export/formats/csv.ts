import { isAlteredBySpreadsheet } from "../../domain/csv.ts";
import { csvLines } from "../../tables/write.ts";
import type { Format } from "../format.ts";
import { bookingRows } from "../rows.ts";

export const format: Format = {
  extension: "csv",
  writer: ({ library, layout }) => ({
    needsItems: layout.rowKind === "item",
    inspect({ purchase }, remark) {
      const spoilt = [purchase.number, ...purchase.items.flatMap(({ code, lot }) => [code, lot])].find(
        isAlteredBySpreadsheet,
      );
      if (spoilt) remark("longNumber", spoilt);
      return undefined;
    },
    write(bookings, open) {
      const file = open("table");
      const { cellsOf, ...table } = bookingRows(library, layout.rowKind, layout.columns);
      function* rows() {
        for (const booking of bookings) {
          file.count();
          yield* cellsOf(booking);
        }
      }
      for (const line of csvLines({ ...table, rows: rows() }, layout)) file.write(line);
    },
  }),
};
