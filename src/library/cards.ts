// Full card numbers are masked before any text is stored, but only where the words around them say "card".
import type { Reading } from "../domain/document.ts";
import { passesLuhn } from "../domain/identifiers.ts";
import type { Sheet } from "../domain/sheet.ts";
import type { FoundDocument } from "../reader/types.ts";
import { mapFields } from "./readings.ts";

/** Bare, in fours, or as American Express and Diners print theirs. */
const CARD_SHAPE =
  /(?<![\d*]|\d[-./])(?:[2-6]\d{3}([ -]{1,2})\d{4}\1\d{4}\1\d{4}(?:\1\d{3}(?![\d/.,]))?|3\d{3}[ -]\d{6}[ -]\d{4,5}|[2-6]\d{12,18}|9\d{3}([ -]?)\d{4}\2\d{4}\2\d{4})(?!\d|[-./]\d)/g;
const CARD_WORD =
  /visa|master ?card|maestro|amex|american express|discover|diners|union ?pay|girocard|\b(?:jcb|mc|cc|pan|debit|credit(?! ?(?:note|memo))|cards?|cb|carte|carta|tarjeta|cart[aã]o|kaart|kartu|kart[ay]|kort|kad)(?![a-z])|karte|kaartn|kortn|카드|银联|卡号|[行用记]卡|カード/giu;
/** Labels of numbers that must stay whole, however much they look like a card's. */
const OTHER_LABEL =
  /\b(?:inv|receipt|bill|order|ref|auth|appr|trans|txn|trace|terminal|merchant|tid|mid|aid|lot|batch|barcode|ean|gtin|upc|sku|item|serial|imei|tax|vat|gst|iban|rechnung|beleg|steuer|ust|charge|factur|fattur)|승인|거래|가맹|사업자|주문|영수증|发票|单号|批号|税号|识别号|条码|流水|商户|参考/iu;
const SHOWN_DIGITS = 4;
/** A card's number is printed within this many lines of its brand. */
const NEARBY_LINES = 2;

const digitsOf = (text: string) => text.replace(/\D/g, "");

/** What follows the last mention of a card, or undefined if there is none. */
function afterCardWord(text: string): string | undefined {
  const last = [...text.matchAll(CARD_WORD)].at(-1);
  return last && text.slice(last.index + last[0].length);
}

/** The digits of each card number in these lines. `known` are numbers that the reader took for something else. */
function findCardNumbers(lines: string[], known: Set<string>): Set<string> {
  const found = new Set<string>();
  for (const [index, line] of lines.entries()) {
    for (const match of line.matchAll(CARD_SHAPE)) {
      const digits = digitsOf(match[0]);
      const before = line.slice(0, match.index);
      const label = /\p{L}/u.test(before) ? before : `${lines[index - 1] ?? ""} ${before}`;
      const between = afterCardWord(label);
      if (OTHER_LABEL.test(between ?? label)) continue;
      const isCardLength = digits.length === 15 || digits.length === 16;
      const saysNumber = between !== undefined && /^\W*(?:n[or]?\b|nu|번호|#|:|：)/iu.test(between);
      const isLabelled = between !== undefined && between.length < 24 && !/\d/.test(between);
      const nearby = lines.slice(Math.max(0, index - NEARBY_LINES), index + NEARBY_LINES + 1).join(" ");
      // A misread digit fails the check, and the other fifteen are still worth hiding.
      if (isLabelled && saysNumber && isCardLength) found.add(digits);
      else if (!passesLuhn(digits) || known.has(digits)) continue;
      else if (isLabelled || (isCardLength && afterCardWord(nearby) !== undefined)) found.add(digits);
    }
  }
  return found;
}

/** Keeps the length, so that characters and their boxes stay in step. */
function mask(text: string, numbers: Set<string>): string {
  return text.replace(CARD_SHAPE, (number) => {
    let left = digitsOf(number).length;
    return numbers.has(digitsOf(number))
      ? number.replace(/\d/g, (digit) => (left-- > SHOWN_DIGITS ? "*" : digit))
      : number;
  });
}

/** For what a person types. `isAboutCard` says that the place where it is typed already means a card. */
export function maskText(text: string, isAboutCard = false): string {
  return mask(text, findCardNumbers([...(isAboutCard ? ["card"] : []), ...text.split("\n")], new Set()));
}

export function maskDocument(found: FoundDocument): FoundDocument {
  const { reading, sheets, invoiceXml } = found;
  const { fields, items } = reading;
  const identifiers = [fields.number, fields.taxId, ...items.flatMap(({ lot, code }) => [lot, code])];
  const known = [
    ...identifiers.map((field) => field?.value ?? ""),
    ...sheets.flatMap(({ barcodes }) => barcodes.map(({ text }) => text)),
  ];
  const numbers = findCardNumbers(
    reading.lines.map(({ text }) => text),
    new Set(known.map(digitsOf)),
  );
  for (const [, number = ""] of invoiceXml?.matchAll(XML_CARD_NUMBER) ?? []) numbers.add(number);
  if (numbers.size === 0) return found;
  return {
    reading: maskReading(reading, numbers),
    sheets: sheets.map((sheet) => maskSheet(sheet, numbers)),
    invoiceXml: invoiceXml && mask(invoiceXml, numbers),
  };
}

/** Where UBL and CII invoices hold a card's number. */
const XML_CARD_NUMBER = /(?:PrimaryAccountNumberID>|FinancialCard>\s*<[\w:]*ID>)\s*(\d{13,19})\s*</g;

function maskReading(reading: Reading, numbers: Set<string>): Reading {
  const hide = (text: string) => mask(text, numbers);
  const masked = mapFields(reading, (field) => ({
    ...field,
    value: hide(field.value),
    text: hide(field.text),
    runnersUp: field.runnersUp?.filter(({ value }) => hide(value) === value && hide(field.value) === field.value),
  }));
  return {
    ...masked,
    lines: reading.lines.map((line) => ({ ...line, text: hide(line.text) })),
    pairs: reading.pairs.map(({ key, value }) => ({ key: hide(key), value: hide(value) })),
  };
}

function maskSheet(sheet: Sheet, numbers: Set<string>): Sheet {
  const lines = sheet.lines.map((line) => {
    const text = mask(line.text, numbers);
    const masked = [...text];
    const characters = line.characters.map((character, index) =>
      masked[index] === "*" ? { ...character, text: "*", runnersUp: undefined } : character,
    );
    return { ...line, text, characters };
  });
  return { ...sheet, lines };
}
