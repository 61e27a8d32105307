import { ROW_KINDS, type TableLayout } from "../../domain/exports.ts";
import { type Table, workbook } from "../../tables/write.ts";
import type { Booking } from "../booking.ts";
import type { Format } from "../format.ts";
import { bookingTable } from "../rows.ts";
import { ControlTotals } from "../totals.ts";

function totalsTable(bookings: Booking[]): Table {
  const control = new ControlTotals();
  for (const booking of bookings) control.add(booking);
  const figures = ["Rate %", "Net", "Tax", "Total"].map((title) => ({ title, type: "number" as const }));
  const rows = control
    .result()
    .totals.flatMap(({ currency, rates }) =>
      rates.map(({ rate, net, tax, gross }) => [currency, rate, net, tax, gross]),
    );
  return { name: "Totals", columns: [{ title: "Currency", type: "text" }, ...figures], rows };
}

/** The chosen layout is the first sheet. The other kinds of row and the control totals follow. */
export function bookingWorkbook(bookings: Booking[], { rowKind, columns }: TableLayout): Promise<Buffer> {
  const others = ROW_KINDS.filter((kind) => kind !== rowKind).map((kind) => bookingTable(bookings, kind));
  return workbook([bookingTable(bookings, rowKind, columns), ...others, totalsTable(bookings)]);
}

export const format: Format = {
  extension: "xlsx",
  writer: ({ layout }) => ({
    needsItems: true,
    async write(bookings, open) {
      const all = [...bookings];
      const file = open("table");
      for (const _ of all) file.count();
      file.write(await bookingWorkbook(all, layout));
    },
  }),
};
