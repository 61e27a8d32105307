import { ROW_KINDS } from "../../domain/exports.ts";
import { SheetXml } from "../../tables/sheet-xml.ts";
import { workbookOf } from "../../tables/workbook.ts";
import type { Booking } from "../booking.ts";
import type { Format, Job } from "../format.ts";
import { bookingRows } from "../rows.ts";
import { ControlTotals } from "../totals.ts";

function totalsSheet(control: ControlTotals): SheetXml {
  const figures = ["Rate %", "Net", "Tax", "Total"].map((title) => ({ title, type: "number" as const }));
  const sheet = new SheetXml("Totals", [{ title: "Currency", type: "text" }, ...figures]);
  for (const { currency, rates } of control.result().totals) {
    for (const { rate, net, tax, gross } of rates) sheet.add([currency, rate, net, tax, gross]);
  }
  return sheet;
}

/** The chosen layout is the first sheet. The other kinds of row and the control totals follow. */
export function bookingWorkbook(
  { library, layout }: Job,
  bookings: Iterable<Booking>,
  onBooking: (booking: Booking) => void,
): Uint8Array[] {
  const others = ROW_KINDS.filter((kind) => kind !== layout.rowKind).map((kind) => bookingRows(library, kind));
  const tables = [bookingRows(library, layout.rowKind, layout.columns), ...others].map(
    ({ name, columns, cellsOf }) => ({
      sheet: new SheetXml(name, columns),
      cellsOf,
    }),
  );
  const control = new ControlTotals();
  for (const booking of bookings) {
    for (const { sheet, cellsOf } of tables) for (const row of cellsOf(booking)) sheet.add(row);
    control.add(booking);
    onBooking(booking);
  }
  return workbookOf([...tables.map(({ sheet }) => sheet), totalsSheet(control)]);
}

export const format: Format = {
  extension: "xlsx",
  writer: (job) => ({
    needsItems: true,
    write(bookings, open) {
      const file = open("table");
      for (const piece of bookingWorkbook(job, bookings, file.count)) file.write(piece);
    },
  }),
};
