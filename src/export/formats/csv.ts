import { csvLines } from "../../tables/write.ts";
import type { Booking } from "../booking.ts";
import type { Format } from "../format.ts";
import { bookingTable, isSpoiltByExcel } from "../rows.ts";

export const format: Format = {
  extension: "csv",
  writer: ({ layout }) => ({
    needsItems: layout.rowKind === "item",
    inspect({ purchase }, remark) {
      const spoilt = [purchase.number, ...purchase.items.flatMap(({ code, lot }) => [code, lot])].find(isSpoiltByExcel);
      if (spoilt) remark("longNumber", spoilt);
      return undefined;
    },
    write(bookings, open) {
      const file = open("table");
      function* counted(): Generator<Booking> {
        for (const booking of bookings) {
          file.count();
          yield booking;
        }
      }
      for (const line of csvLines(bookingTable(counted(), layout.rowKind, layout.columns), layout)) file.write(line);
    },
  }),
};
