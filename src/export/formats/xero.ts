// Unpaid invoices become bills. What is already paid becomes a precoded statement for each means of payment.
import { isNegative, negate } from "../../domain/money.ts";
import { writeDate } from "../../tables/write.ts";
import { chartOf } from "../accounts.ts";
import type { Booking, Line } from "../booking.ts";
import type { Format } from "../format.ts";
import { regionalDateOrder } from "../settings.ts";
import { csvSeries } from "./series.ts";
import { billNumbers, descriptionOf, numberOf, paymentLabel, remarkOnCoding, supplierOf } from "./wording.ts";

// biome-ignore format: Xero's template
const BILL_HEADER = [
  "*ContactName", "EmailAddress", "POAddressLine1", "POAddressLine2", "POAddressLine3", "POAddressLine4", "POCity",
  "PORegion", "POPostalCode", "POCountry", "*InvoiceNumber", "*InvoiceDate", "*DueDate", "Total", "InventoryItemCode",
  "Description", "*Quantity", "*UnitAmount", "*AccountCode", "*TaxType", "TaxAmount",
  "TrackingName1", "TrackingOption1", "TrackingName2", "TrackingOption2", "Currency",
];
const STATEMENT_HEADER = ["*Date", "*Amount", "Payee", "Description", "Reference", "AccountCode", "TaxType"];
const MAX_BILL_ROWS = 500;
const MAX_STATEMENT_ROWS = 1000;
const MAX_NUMBER_LENGTH = 255;

export const format: Format = {
  extension: "csv",
  writer(job) {
    const chart = chartOf("xero", job, (account) => (/^[\w.\-/]{1,10}$/.test(account) ? account : undefined));
    const dateForm = regionalDateOrder(job.settings, job.business) === "mdy" ? "MM/DD/YYYY" : "DD/MM/YYYY";
    const billNumber = billNumbers(MAX_NUMBER_LENGTH);
    const isBill = ({ payment }: Booking) => payment === "unpaid" || job.settings.paidAsBills;
    const taxType = (booking: Booking, line: Line) => chart.taxCode(line, booking.currency) ?? "Tax on Purchases";

    function billRow(booking: Booking, line: Line): string[] {
      const { date, dueDate } = booking.purchase;
      const cells: Record<string, string> = {
        "*ContactName": supplierOf(booking),
        "*InvoiceNumber": billNumber(booking),
        "*InvoiceDate": writeDate(date, dateForm),
        "*DueDate": writeDate(dueDate?.length === date.length ? dueDate : date, dateForm),
        Total: booking.total,
        Description: descriptionOf(booking, line),
        "*Quantity": "1",
        "*UnitAmount": line.gross,
        "*AccountCode": chart.lineAccount(line),
        "*TaxType": taxType(booking, line),
        TaxAmount: line.tax,
        Currency: booking.currency ?? "",
      };
      return BILL_HEADER.map((name) => cells[name] ?? "");
    }

    const statementRow = (booking: Booking, line: Line) => [
      writeDate(booking.purchase.date, dateForm),
      negate(line.gross),
      supplierOf(booking),
      descriptionOf(booking, line),
      numberOf(booking),
      chart.lineAccount(line),
      taxType(booking, line),
    ];

    return {
      inspect(booking, remark) {
        if (booking.lines.length > MAX_BILL_ROWS) return "tooManyLines";
        remarkOnCoding(booking, chart, remark);
        if (!isBill(booking)) return void remark("asPayment");
        if (isNegative(booking.total)) remark("asCreditNote");
        if (billNumber(booking) !== numberOf(booking)) remark("numberChanged", billNumber(booking));
        return undefined;
      },
      write(bookings, open) {
        const addBill = csvSeries(open, { role: "bills", header: BILL_HEADER, maxRows: MAX_BILL_ROWS });
        const addPayment = csvSeries(open, { role: "payments", header: STATEMENT_HEADER, maxRows: MAX_STATEMENT_ROWS });
        let isEmpty = true;
        for (const booking of bookings) {
          const rows = booking.lines.map((line) => (isBill(booking) ? billRow : statementRow)(booking, line));
          if (isBill(booking)) addBill(rows);
          else addPayment(rows, paymentLabel(booking, job.business.currency !== undefined));
          isEmpty = false;
        }
        if (isEmpty) open("bills").write(`${BILL_HEADER.join()}\r\n`);
      },
    };
  },
};
