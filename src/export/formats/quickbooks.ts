// QuickBooks Online: bills, a bank CSV for what is already paid, and a journal for credit notes, which no bill can be.
import { absolute, isNegative, isZero, negate, sum } from "../../domain/money.ts";
import { writeDate } from "../../tables/write.ts";
import { chartOf } from "../accounts.ts";
import type { Booking } from "../booking.ts";
import type { Format, Job, Writer } from "../format.ts";
import { regionalDateOrder } from "../settings.ts";
import { csvSeries } from "./series.ts";
import {
  billNumbers,
  descriptionOf,
  numberOf,
  paymentLabel,
  referenceOf,
  remarkOnCoding,
  supplierOf,
} from "./wording.ts";

// biome-ignore format: the import wizard's names
const BILLS = {
  role: "bills", maxRows: 999, maxDocuments: 100,
  header: ["Bill no.", "Supplier", "Bill Date", "Due Date", "Account", "Line Description", "Line Amount", "Line Tax Code", "Line Tax Amount", "Currency"],
} satisfies Parameters<typeof csvSeries>[1];
const JOURNAL_HEADER = [
  "Journal No.",
  "Journal Date",
  "Account Name",
  "Debits",
  "Credits",
  "Description",
  "Name",
  "Currency",
];
const BANK_HEADER = ["Date", "Description", "Amount"];
const MAX_BANK_BYTES = 350_000;
const MAX_NUMBER_LENGTH = 21;

/** The bank import takes English text only. */
function ascii(text: string): string {
  return text
    .replaceAll("ß", "ss")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .normalize("NFC")
    .replace(/[^ -~]/gu, "?");
}

function writer(job: Job, isBankOnly: boolean): Writer {
  const chart = chartOf("quickbooks", job);
  const dateForm = regionalDateOrder(job.settings, job.business) === "mdy" ? "MM/DD/YYYY" : "DD/MM/YYYY";
  const dateOf = ({ purchase }: Booking) => writeDate(purchase.date, dateForm);
  const billNumber = billNumbers(MAX_NUMBER_LENGTH);
  const isPayment = ({ payment }: Booking) => payment !== "unpaid" && (isBankOnly || !job.settings.paidAsBills);

  function billRows(booking: Booking): string[][] {
    const { dueDate, date } = booking.purchase;
    const due = writeDate(dueDate?.length === date.length ? dueDate : date, dateForm);
    return booking.lines.map((line) => [
      ...[billNumber(booking), supplierOf(booking), dateOf(booking), due],
      ...[chart.lineAccount(line), descriptionOf(booking, line), line.gross],
      chart.taxCode(line, booking.currency) ?? (line.rate ? `${Number(line.rate)}%` : "Tax"),
      ...[line.tax, booking.currency ?? ""],
    ]);
  }

  function journalRows(booking: Booking): string[][] {
    const tax = sum(booking.lines.map((line) => line.tax));
    const postings = [
      { account: chart.account("unpaid"), amount: negate(booking.total) },
      ...booking.lines.map((line) => ({ account: chart.lineAccount(line), amount: line.net })),
      { account: chart.account("inputTax"), amount: tax },
    ];
    return postings
      .filter(({ amount }) => !isZero(amount))
      .map(({ account, amount }) => [
        ...[referenceOf(booking), dateOf(booking), account],
        ...(isNegative(amount) ? ["", absolute(amount)] : [amount, ""]),
        ...[`Credit note ${numberOf(booking)}`, supplierOf(booking), booking.currency ?? ""],
      ]);
  }

  return {
    inspect(booking, remark) {
      if (isPayment(booking)) {
        if (isZero(booking.total)) return "zeroTotal";
        if (ascii(supplierOf(booking)) !== supplierOf(booking)) remark("textChanged", ascii(supplierOf(booking)));
        return void remark("withoutTax");
      }
      if (isBankOnly) return "unpaid";
      if (booking.lines.length + 2 > BILLS.maxRows) return "tooManyLines";
      remarkOnCoding(booking, chart, remark);
      if (isNegative(booking.total)) remark("asJournal");
      else if (billNumber(booking) !== numberOf(booking)) remark("numberChanged", billNumber(booking));
      return undefined;
    },
    write(bookings, open) {
      const { maxRows } = BILLS;
      const addBill = csvSeries(open, BILLS);
      const addJournal = csvSeries(open, { role: "journal", header: JOURNAL_HEADER, maxRows });
      const addPayment = csvSeries(open, { role: "payments", header: BANK_HEADER, maxRows, maxBytes: MAX_BANK_BYTES });
      let isEmpty = true;
      for (const booking of bookings) {
        if (isPayment(booking)) {
          const row = [dateOf(booking), ascii(`${supplierOf(booking)} ${referenceOf(booking)}`), negate(booking.total)];
          addPayment([row], paymentLabel(booking, job.business.currency !== undefined));
        } else if (isNegative(booking.total)) addJournal(journalRows(booking));
        else addBill(billRows(booking));
        isEmpty = false;
      }
      if (isEmpty)
        open(isBankOnly ? "payments" : "bills").write(`${(isBankOnly ? BANK_HEADER : BILLS.header).join()}\r\n`);
    },
  };
}

export const format: Format = { extension: "csv", writer: (job) => writer(job, false) };
export const bankFormat: Format = { extension: "csv", writer: (job) => writer(job, true) };
