// DATEV EXTF Buchungsstapel: one gross row for each tax rate and account, and one file for each fiscal year.
import iconv from "iconv-lite";
import { defuseFormula } from "../../domain/csv.ts";
import { addDays, dateParts, isDate, today } from "../../domain/dates.ts";
import { absolute, isNegative, isZero, round } from "../../domain/money.ts";
import { chartOf } from "../accounts.ts";
import type { Booking, Line } from "../booking.ts";
import type { Format, Job, OutputFile } from "../format.ts";
import { DATEV_COLUMNS } from "./datev-columns.ts";
import { numberOf, referenceOf, remarkOnCoding, supplierOf } from "./wording.ts";

const ENCODING = "windows-1252";
const MAX_ROWS = 99_999;
const [NUMBER_LENGTH, TEXT_LENGTH] = [36, 60];
const PLACES = new Map(DATEV_COLUMNS.map((name, index) => [name, index]));

const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
const packed = (date: string) => date.replaceAll("-", "");

function documentNumber(booking: Booking): string {
  const allowed = numberOf(booking).replace(/[^A-Za-z\d$&%*+\-/]+/g, "-");
  return allowed.slice(-NUMBER_LENGTH).replace(/^[-+]+|-+$/g, "") || referenceOf(booking);
}

/** A letter that Windows-1252 lacks loses its accent, or else shows as a question mark. */
function encodable(text: string): string {
  return text.normalize("NFC").replace(/[^ -~\u00A0-\u00FF]/gu, (character) => {
    if (iconv.decode(iconv.encode(character, ENCODING), ENCODING) === character) return character;
    return /^[ -~]+/.exec(character.normalize("NFKD"))?.[0] ?? "?";
  });
}

const bookingText = (booking: Booking) => defuseFormula(encodable(supplierOf(booking))).slice(0, TEXT_LENGTH);

function fiscalYearStart(date: string, firstMonth: number): string {
  const { year, month } = dateParts(date);
  return `${month < firstMonth ? year - 1 : year}-${String(firstMonth).padStart(2, "0")}-01`;
}

function header({ settings: { datev }, period, createdAt, business }: Job, yearStart: string): string {
  const yearEnd = addDays(`${Number(yearStart.slice(0, 4)) + 1}${yearStart.slice(4)}`, -1);
  const from = period.from && period.from > yearStart ? period.from : yearStart;
  const to = period.to && period.to < yearEnd ? period.to : yearEnd;
  // The 0 before the currency leaves the batch open to correction. An empty field there would lock it.
  // biome-ignore format: fields 1 to 10, 11 to 22, and 23 to 31
  const fields = [
    '"EXTF"', 700, 21, '"Buchungsstapel"', 13, createdAt.toISOString().replace(/\D/g, ""), "", '"RE"', '"Counterfoil"', '""',
    datev.adviser, datev.client, packed(yearStart), datev.accountLength, packed(from), packed(to), '"Belege"', '""', 1, 0, 0,
    quoted(business.currency ?? "EUR"),
    "", '""', "", "", quoted(datev.chart), "", "", '""', '""',
  ];
  return `${fields.join(";")}\r\n${DATEV_COLUMNS.join(";")}\r\n`;
}

export const format: Format = {
  extension: "csv",
  assumedCurrency: "EUR",
  writer(job) {
    const { accountLength, firstMonth } = job.settings.datev;
    // A supplier's own account is one digit longer than the ledger's.
    const shape = new RegExp(`^\\d{1,${accountLength + 1}}$`);
    const found = chartOf("datev", job, (account) => (shape.test(account) ? account : undefined));
    const chart: typeof found = {
      ...found,
      taxCode: (line, currency) =>
        found.taxCode(/^\d{1,4}$/.test(line.taxCode ?? "") ? line : { ...line, taxCode: null }, currency),
    };

    function row(booking: Booking, line: Line): string {
      const { date, dueDate, currency, total } = booking.purchase;
      const key = chart.taxCode(line, booking.currency) ?? "";
      const isDue = booking.payment === "unpaid" && dueDate !== null && isDate(dueDate);
      const cells = {
        "Umsatz (ohne Soll/Haben-Kz)": round(absolute(line.gross), 2).replace(".", ","),
        "Soll/Haben-Kennzeichen": isNegative(line.gross) ? '"H"' : '"S"',
        "WKZ Umsatz": quoted(booking.currency ?? ""),
        Konto: chart.lineAccount(line),
        "Gegenkonto (ohne BU-Schlüssel)": chart.paymentAccount(booking),
        // An automatic account works out its own tax and must have no key, which a tax code of 0 asks for.
        "BU-Schlüssel": quoted(key === "0" ? "" : key),
        Belegdatum: date.slice(8) + date.slice(5, 7),
        "Belegfeld 1": quoted(documentNumber(booking)),
        "Belegfeld 2": '""',
        Buchungstext: quoted(bookingText(booking)),
        "Beleginfo - Art 1": '"Counterfoil"',
        "Beleginfo - Inhalt 1": quoted(referenceOf(booking)),
        "Beleginfo - Art 2": booking.home ? '"Originalbetrag"' : "",
        "Beleginfo - Inhalt 2": booking.home ? quoted(`${currency} ${total.replace(".", ",")}`) : "",
        Festschreibung: "0",
        Fälligkeit: isDue ? dueDate.split("-").reverse().join("") : "",
      };
      const fields = new Array<string>(DATEV_COLUMNS.length).fill("");
      for (const [name, value] of Object.entries(cells)) fields[PLACES.get(name) as number] = value;
      return `${fields.join(";")}\r\n`;
    }

    return {
      inspect(booking, remark) {
        if (booking.isUnconverted) return "noHomeAmount";
        if (booking.lines.every((line) => isZero(line.gross))) return "zeroTotal";
        remarkOnCoding(booking, chart, remark);
        if (documentNumber(booking) !== numberOf(booking)) remark("numberChanged", documentNumber(booking));
        if (bookingText(booking) !== supplierOf(booking)) remark("textChanged", bookingText(booking));
        return undefined;
      },
      write(bookings, open) {
        const start = (yearStart: string) => {
          const file = open("batch", yearStart.slice(0, 4));
          file.write(iconv.encode(header(job, yearStart), ENCODING));
          return { file, yearStart, rows: 0 };
        };
        let batch: { file: OutputFile; yearStart: string; rows: number } | undefined;
        for (const booking of bookings) {
          const rows = booking.lines.filter((line) => !isZero(line.gross)).map((line) => row(booking, line));
          // A row's date has no year, so only the header says which it is.
          const yearStart = fiscalYearStart(booking.purchase.date, firstMonth);
          if (batch?.yearStart !== yearStart || batch.rows + rows.length > MAX_ROWS) batch = start(yearStart);
          batch.file.write(iconv.encode(rows.join(""), ENCODING));
          batch.file.count();
          batch.rows += rows.length;
        }
        if (!batch) start(fiscalYearStart(job.period.from ?? job.period.to ?? today(job.createdAt), firstMonth));
      },
    };
  },
};
