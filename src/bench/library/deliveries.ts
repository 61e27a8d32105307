// Fills a library with shipping notes that a clerk has checked and signed, through the code that real ones take.
import type { Field, Reading } from "../../domain/document.ts";
import type { DeliveryChange } from "../../domain/goods-in.ts";
import { changeDelivery } from "../../goods-in/changes.ts";
import { getDelivery } from "../../goods-in/record.ts";
import { setStaff } from "../../goods-in/staff.ts";
import type { Library } from "../../library/library.ts";
import { storeReadings } from "./stock.ts";

const LINES = 10;
const CLERK = "Clerk";

const field = (value: string): Field => ({ value, text: value, confidence: 0.98, state: "likely", boxes: [] });

function noteOf(serial: number): Reading {
  const items = Array.from({ length: LINES }, (_, line) => ({
    name: field(`Ibuprofen ${100 * (line + 1)} mg`),
    quantity: field("10"),
    lot: field(`K${10_000 + serial * LINES + line}`),
    expiry: field("2036-05"),
  }));
  const fields = { merchant: field("Nord Pharma"), number: field(`LS-${serial}`), date: field("2026-03-04") };
  return {
    pages: [1],
    kind: "shippingNote",
    status: "review",
    fields,
    items,
    taxes: [],
    pairs: [],
    checks: [],
    lines: [],
  };
}

export function stockDeliveries(library: Library, count: number): void {
  setStaff(library, CLERK, true);
  library.write(() => {
    for (let serial = 0; serial < count; serial++) {
      const [id = 0] = storeReadings(library, `note-${serial}.jpg`, [noteOf(serial)]);
      const change = (what: DeliveryChange) => changeDelivery(library, id, CLERK, what);
      for (const line of getDelivery(library, id).lines) {
        for (const name of ["lot", "expiry"] as const)
          change({ op: "confirm", line: line.line, name, value: line[name] ?? "" });
      }
      change({ op: "field", name: "arrivedAt", value: "2026-03-05T09:30" });
      change({ op: "sign" });
    }
  });
}
