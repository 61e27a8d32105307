// What a person types to bring foreign amounts home: a rate for a month, or one document's own cost.
import { Failure } from "../domain/failure.ts";
import { absolute, isNegative, isZero, negate, roundToCurrency } from "../domain/money.ts";
import { change } from "../library/changes.ts";
import { appendHistory } from "../library/history.ts";
import type { Library } from "../library/library.ts";
import { readBusiness } from "../library/settings.ts";
import type { Books } from "./booking.ts";
import { loadPurchases } from "./purchases.ts";

export function monthlyRates(library: Library, home: string | undefined): Books["monthlyRate"] {
  const rows = library.sql<[string, string]>(
    "SELECT currency || month, rate FROM monthly_rates WHERE home_currency = ?",
  );
  const rates = new Map(rows.raw().all(home));
  return (currency, month) => rates.get(currency + month);
}

function homeCurrency(library: Library): string {
  const { currency } = readBusiness(library);
  if (!currency)
    throw new Failure(
      "noHomeCurrency",
      "Set the business's own currency first, in the app's settings or with: counterfoil books business --currency EUR",
    );
  return currency;
}

/** `rate` is what one unit of `currency` is worth at home. Null removes it. */
export function setMonthlyRate(library: Library, currency: string, month: string, rate: string | null): void {
  const home = homeCurrency(library);
  if (rate !== null && (isZero(rate) || isNegative(rate))) throw new Failure("invalid", "A rate must be above 0.");
  change(library, "rate", [], () => {
    const before = monthlyRates(library, home)(currency, month) ?? null;
    if (before === rate) return;
    library
      .sql("DELETE FROM monthly_rates WHERE currency = ? AND home_currency = ? AND month = ?")
      .run(currency, home, month);
    if (rate) library.sql("INSERT INTO monthly_rates VALUES (?, ?, ?, ?)").run(currency, home, month, rate);
    appendHistory(library, "rate", null, [{ subject: `${currency}.${home}.${month}`, before, after: rate }]);
  });
}

/** The amount takes the sign of the document's total. Null removes it. */
export function setHomeAmount(library: Library, id: number, amount: string | null): void {
  const home = homeCurrency(library);
  change(library, "homeAmount", [id], () => {
    const [purchase] = loadPurchases(library, [id]);
    if (!purchase?.total || !purchase.currency || purchase.currency === home) {
      throw new Failure("notForeign", "Only a document with a total in another currency has a home amount.");
    }
    const size = amount && roundToCurrency(absolute(amount), home);
    const after = size && (isNegative(purchase.total) ? negate(size) : size);
    library.sql("DELETE FROM home_amounts WHERE document_id = ?").run(id);
    if (after)
      library
        .sql("INSERT INTO home_amounts VALUES (?, ?, ?, ?, ?)")
        .run(id, purchase.currency, purchase.total, home, after);
    appendHistory(library, "homeAmount", id, [
      { subject: "homeAmount", before: purchase.typedHome?.total ?? null, after },
    ]);
  });
}
