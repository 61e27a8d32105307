// What business paper calls things. The words are data, one file per language in assets/wordings/.

// biome-ignore format: grouped by subject
export const ROLES = [
  // Titles. `refundTitle` turns amounts negative; `otherTitle` (quotes, reminders, statements) is never booked.
  "receiptTitle", "invoiceTitle", "refundTitle", "shippingNoteTitle", "formTitle", "otherTitle",
  // Labels of header fields. `legalForm` and `street` are parts of a name or an address, not labels.
  "merchant", "address", "phone", "taxId", "number", "date", "time", "dueDate", "buyer", "buyerAddress",
  "legalForm", "street",
  // Labels of sums. `net` is a sum before tax, `totalDue` the sum to pay, which outranks a plain `total`.
  "subtotal", "net", "discount", "service", "tip", "rounding", "tax", "taxTotal", "taxIncluded", "exempt", "total", "totalDue",
  // Payment: each of `cash`, `card` and `transfer` names a method and may label the sum paid by it.
  "tendered", "change", "paymentMethod", "cash", "card", "transfer", "deposit", "balance",
  // Headings of a tax table.
  "taxSummary", "taxRateColumn", "netColumn", "taxColumn", "grossColumn",
  // Headings of item columns.
  "itemPosition", "itemName", "itemBrand", "itemCode", "itemQuantity", "itemUnit", "itemUnitPrice", "itemDiscount",
  "itemTaxRate", "itemTotal", "itemForm", "itemStrength", "itemManufacturer", "itemHolder", "itemApproval", "itemLot",
  "itemMade", "itemExpiry", "itemOther",
  // Decoys: labels of figures that are not the total, dates that are not the date, numbers that are not the number.
  "itemCount", "otherAmount", "suggestedTip", "otherDate", "otherNumber", "staff", "carriedForward", "amountInWords",
  // The rest. A `greeting` is a line near the name that is not the name; `unit` is a unit of measure.
  "page", "greeting", "unit",
  // Words that qualify a sum's label, and words for a kind of business, which mark a line as its name.
  "including", "excluding", "trade",
] as const;
export type Role = (typeof ROLES)[number];

export interface Wordings {
  /** ISO 639-1. */
  language: string;
  /** Twelve lists from January on: the full name, then other spellings. */
  months: string[][];
  /** Spelt as printed, the commonest first, with no closing colon. A language may lack a role. */
  roles: Partial<Record<Role, string[]>>;
}
