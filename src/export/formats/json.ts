import { sum } from "../../domain/money.ts";
import type { Booking } from "../booking.ts";
import type { Format } from "../format.ts";

function documentOf({ purchase, payment, home, currency, total, lines }: Booking) {
  const { isBookable, isTrashed, isDuplicate, typedHome, bank, paidFrom, ...printed } = purchase;
  return {
    ...printed,
    tax: sum(purchase.shares.map((share) => share.tax)),
    payment,
    paidFrom: paidFrom?.name || null,
    home: home ?? null,
    booked: { currency, total, lines },
  };
}

/** An array with one document on each line. Amounts are strings, which no reader rounds. */
export const format: Format = {
  extension: "json",
  writer: () => ({
    needsItems: true,
    write(bookings, open) {
      const file = open("table");
      let separator = "";
      file.write("[");
      for (const booking of bookings) {
        file.write(`${separator}\n${JSON.stringify(documentOf(booking))}`);
        file.count();
        separator = ",";
      }
      file.write("\n]\n");
    },
  }),
};
