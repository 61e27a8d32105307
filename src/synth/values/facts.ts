// Every value that a document can print outside its tables.

import { toCapitalNumerals } from "../../domain/capital-numerals.ts";
import { addDays, type IsoDate } from "../../domain/dates.ts";
import { isValidIban, isValidTaxId, withCheckDigit } from "../../domain/identifiers.ts";
import { fromMinor } from "../../domain/money.ts";
import { sum } from "../../domain/statistics.ts";
import type { Role } from "../../domain/wordings.ts";
import type { Schema } from "../schema.ts";
import { type Habits, SIGN_REACH, twoDigits } from "./habits.ts";
import { plain, rateFact, sampleRateForm } from "./rows.ts";
import { nearest, type Sale } from "./sale.ts";
import type { Fact, Facts } from "./types.ts";

const NUMBERS = [
  "####",
  "######",
  "%#######",
  "00#####",
  "@@########",
  "YYYY-####",
  "YYYYMMDD-##-####",
  "@@-YYYY-#####",
  "@@@YYMMDD####",
  "INV-#####",
  "##/####",
  "@###/YY/####",
  "%-######",
];
const OTHER_NUMBERS = [
  "%",
  "%#",
  "%#",
  "0#",
  "%##",
  "####",
  "######",
  "%#######",
  "@#####",
  "@@-####",
  "000#########",
  "##-####",
];
const TITLES: Record<Schema["kind"], Role> = {
  receipt: "receiptTitle",
  invoice: "invoiceTitle",
  shippingNote: "shippingNoteTitle",
  form: "formTitle",
  other: "otherTitle",
};
const UNCHECKED_TAX_IDS = ["US", "CA", "MY", "ID"];

const labelled = (fact: Fact, ...roles: Role[]): Fact => ({ ...fact, roles });
const decoy = (fact: Fact, ...roles: Role[]): Fact => ({ ...fact, class: "other", roles });

/** Some schemes have no check digit for some numbers, so a number may have to be drawn again. */
function checked(habits: Habits, pattern: string, isValid: (id: string) => boolean): string {
  for (;;) {
    const id = withCheckDigit(habits.fill(pattern), isValid);
    if (id) return id;
  }
}

function taxId(habits: Habits): string {
  const { code, taxId: pattern } = habits.country;
  return UNCHECKED_TAX_IDS.includes(code)
    ? habits.fill(pattern)
    : checked(habits, pattern, (id) => isValidTaxId(id, code));
}

function timeOfDay(habits: Habits): Fact {
  const { random } = habits;
  const hour = random.integer(7, 23);
  const rest = `:${twoDigits(random.integer(0, 59))}${random.chance(0.5) ? `:${twoDigits(random.integer(0, 59))}` : ""}`;
  const isTwelveHour = habits.isIn(["en"]) && random.chance(0.55);
  const text = isTwelveHour
    ? `${hour % 12 || 12}${rest}${random.pick([" ", " ", ""])}${hour < 12 ? "AM" : "PM"}`
    : twoDigits(hour) + rest;
  return { text, class: "time", value: twoDigits(hour) + rest, isFigure: true };
}

/** A till may break the shop's name over two lines, or space out its first word. */
function signboard(name: string, { kind }: Schema, { random }: Habits): string {
  const [first = "", ...rest] = name.split(" ");
  if (kind !== "receipt" || random.chance(0.76)) return name;
  if (random.chance(0.3)) return [...(first.length < 8 ? first : [first]), ...rest].join(" ");
  const at = random.integer(0, Math.max(0, rest.length - 1));
  return [[first, ...rest.slice(0, at)].join(" "), rest.slice(at).join(" ")].join("\n").trim();
}

function headFacts(schema: Schema, sale: Sale, date: IsoDate, habits: Habits) {
  const { random } = habits;
  const merchant = habits.name(random.pick(schema.sale.sellers));
  const address = (name: string): Fact => {
    const lines = habits.name("{address}").split(" // ");
    const text = lines.join(random.chance(0.25) ? ", " : "\n");
    return { text, class: name, value: text.replaceAll("\n", " ") };
  };
  const once = (make: () => Fact) => {
    let fact: Fact | undefined;
    return () => (fact ??= make());
  };
  const time = once(() => labelled(timeOfDay(habits), "time"));
  const day = () => labelled(habits.date(date, "date"), "date");
  const isRefundTitled = sale.isRefund && schema.kind !== "shippingNote";
  const numberForm = random.pick(NUMBERS).replace("INV", "\\I\\N\\V");
  return {
    title: () => plain(habits.wording(isRefundTitled ? "refundTitle" : TITLES[schema.kind]), "title"),
    merchant: () =>
      labelled({ text: signboard(merchant, schema, habits), class: "merchant", value: merchant }, "merchant"),
    tradeName: () =>
      plain(
        merchant
          .split(" ")
          .slice(0, random.pick([1, 1, 2]))
          .join(random.pick([" ", "\n"])),
        "tradeName",
      ),
    currency: () => sale.isPriced && { text: habits.country.currency, class: "currency" },
    address: once(() => labelled(address("address"), "address")),
    phone: once(() => labelled(plain(habits.fill(habits.country.phone), "phone"), "phone")),
    taxId: once(() => labelled(plain(taxId(habits), "taxId"), "taxId")),
    website: () => {
      const name =
        merchant
          .toLowerCase()
          .replace(/[^a-z]/g, "")
          .slice(0, 14) || habits.fill("@@@@@").toLowerCase();
      return plain(
        `${random.pick(["www.", "www.", "info@"])}${name}.${random.pick(["com", habits.country.code.toLowerCase().replace("gb", "co.uk")])}`,
      );
    },
    iban: () => ({
      ...plain(checked(habits, `${habits.country.code}#? #### #### #### #### ##`, isValidIban)),
      label: "IBAN",
    }),
    buyer: once(() => labelled(plain(habits.name(random.pick(schema.sale.buyers)), "buyer"), "buyer")),
    buyerAddress: once(() => labelled(address("buyerAddress"), "buyerAddress", "address")),
    buyerTaxId: () => labelled(plain(taxId(habits)), "taxId"),
    number: once(() =>
      labelled(
        plain(habits.fill(habits.date(date, "", numberForm).text), "number"),
        "number",
        "number",
        "number",
        TITLES[schema.kind],
      ),
    ),
    date: day,
    time,
    dateTime: () => ({ ...day(), after: time() }),
    dueDate: once(() =>
      labelled(habits.date(addDays(date, random.pick([7, 10, 14, 30, 30, 60])), "dueDate"), "dueDate"),
    ),
    paymentMethod: () => {
      const role = sale.cash !== undefined ? "cash" : schema.kind === "invoice" ? "transfer" : "card";
      return { text: habits.wording(role), class: "paymentMethod", roles: ["paymentMethod"] };
    },
    cardNumber: () =>
      sale.cash === undefined &&
      labelled(plain(habits.fill("[************|XXXXXXXXXXXX|**** **** **** |%###-##**-****-]####")), "card"),
    person: () =>
      labelled(plain(habits.name(habits.isIn(["zh", "ko"]) ? "{person}" : "[{first}|{first}|{person}]")), "staff"),
    otherDate: () =>
      decoy(habits.date(addDays(date, random.pick([-30, -9, -3, -1, 7, 14, 30, 90, 365])), ""), "otherDate"),
    otherNumber: () => labelled(plain(habits.fill(random.pick(OTHER_NUMBERS))), "otherNumber"),
  } satisfies Partial<Facts>;
}

function taxFacts(sale: Sale, habits: Habits) {
  const { random } = habits;
  const { taxes, isTaxIncluded, tax } = sale;
  const isKorean = habits.isIn(["ko"]);
  const rateForm = random.pick(["", "", "@ ", "("]) + sampleRateForm(habits).replace(/n0$/, "n0%");
  const rate = (percent: number, row: number) => ({
    ...rateFact(habits, percent, "tax.rate", rateForm.replace(/\(.*/, "$&)")),
    row,
  });
  const isByRate = !isKorean && random.chance(taxes.length > 1 ? 0.8 : habits.isIn(["US"]) ? 0.2 : 0.6);
  const lines = (...roles: Role[]): Fact[] => {
    if (!isByRate)
      return taxes.length > 0
        ? [labelled(habits.amount(tax, "tax"), ...roles, ...(isKorean ? [] : ["taxTotal" as const]))]
        : [];
    const label = habits.wording(random.pick(roles));
    return taxes.map(({ rate: percent, amount }, row) => ({
      ...habits.amount(amount, "tax.amount"),
      row,
      label: habits.isIn(["CA"]) ? (row ? "PST" : "GST") : label,
      inLabel: rate(percent, row),
    }));
  };
  const net = sum(taxes.slice(0, habits.isIn(["CA"]) ? 1 : undefined).map((row) => row.net));
  return {
    net: () => taxes.length > 0 && labelled(habits.amount(net, "net"), "net"),
    taxableNets: () =>
      taxes.map(({ rate: percent, net }, row) => ({
        ...labelled(habits.amount(net, "tax.net"), percent ? "net" : "exempt"),
        row,
        inLabel: isKorean || !percent ? undefined : rate(percent, row),
      })),
    taxAdded: () => !isTaxIncluded && lines("tax", "tax", "tax"),
    taxIncluded: () => isTaxIncluded && lines("tax", habits.isIn(["ko", "zh"]) ? "tax" : "taxIncluded"),
    taxTotal: () => isByRate && taxes.length > 1 && labelled(habits.amount(tax, "tax"), "taxTotal"),
  } satisfies Partial<Facts>;
}

function sumFacts(sale: Sale, habits: Habits) {
  const { random } = habits;
  const { subtotal, discount, service, rounding, tip, total, cash, deposit } = sale;
  const printsZeros = random.chance(habits.isIn(["MY", "ko"]) ? 0.4 : 0.05);
  const sum = (minor: number, name: string, ...roles: Role[]) => labelled(habits.amount(minor, name), ...roles);
  const withPercent = (fact: Fact, minor: number): Fact =>
    minor > 0 && random.chance(0.35)
      ? { ...fact, inLabel: plain(`${Math.round((200 * minor) / subtotal) / 2}%`) }
      : fact;
  // Several groups may offer to print the payment, and the first does.
  const printed = new Set<string>();
  const isFirst = (name: string) => !printed.has(name) && !!printed.add(name);
  // Once a plain "Total" has named an earlier sum, the sum to pay needs a stronger word.
  let isTotalTaken = false;
  const earlierTotal = (minor: number, name: string) => {
    isTotalTaken = true;
    return sum(minor, name, "total");
  };
  return {
    subtotal: () =>
      subtotal !== total && random.chance(habits.isIn(["ko"]) ? 0.7 : 0.12)
        ? earlierTotal(subtotal, "subtotal")
        : sum(subtotal, "subtotal", "subtotal"),
    discount: () =>
      (discount > 0 || printsZeros) &&
      withPercent(sum(random.chance(0.6) ? 0 - discount : discount, "discount", "discount"), discount),
    service: () => service > 0 && withPercent(sum(service, "service", "service"), service),
    beforeRounding: () => rounding !== 0 && earlierTotal(total - tip - rounding, "other"),
    rounding: () => (rounding !== 0 || (printsZeros && habits.isIn(["MY"]))) && sum(rounding, "rounding", "rounding"),
    beforeTip: () => tip > 0 && sum(total - tip, "other", "total", "subtotal"),
    tip: () => tip > 0 && sum(tip, "tip", "tip"),
    total: () =>
      labelled(
        habits.amount(total, "total", SIGN_REACH.total),
        ...(isTotalTaken ? ["totalDue" as const] : (["total", "total", "totalDue"] as const)),
      ),
    totalInWords: () =>
      habits.isIn(["zh"]) && labelled(plain(toCapitalNumerals(fromMinor(total, 2)), "amountInWords"), "amountInWords"),
    cash: () => cash !== undefined && isFirst("cash") && sum(cash, "tendered", "cash", "cash", "tendered"),
    card: () =>
      cash === undefined &&
      (isFirst("card") || random.chance(0.3)) && {
        ...sum(random.chance(0.08) ? -total : total, "tendered", "card", "card", "card", "tendered"),
        value: undefined,
      },
    change: () =>
      (cash !== undefined || printsZeros) && isFirst("change") && sum((cash ?? total) - total, "change", "change"),
    deposit: () => deposit > 0 && sum(random.pick([deposit, -deposit]), "other", "deposit"),
    balance: () => (deposit > 0 || random.chance(0.1)) && sum(deposit > 0 ? total - deposit : 0, "other", "balance"),
    otherAmount: () => sum(nearest(Math.abs(total) * random.between(0.02, 1.6)), "other", "otherAmount"),
    carriedForward: () => sum(subtotal, "other", "carriedForward"),
    suggestedTips: () =>
      random
        .pick([
          [15, 18, 20],
          [18, 20, 22],
          [18, 20],
          [15, 20, 25],
        ])
        .map((percent) => {
          const suggested = nearest((subtotal * percent) / 100);
          const fact = { ...habits.amount(suggested, "other"), label: `${percent}%` };
          return printsZeros || total % 3 === 0
            ? { ...fact, after: plain(`${habits.wording("total")} ${habits.amount(total + suggested, "").text}`) }
            : fact;
        }),
  } satisfies Partial<Facts>;
}

export function sampleFacts(schema: Schema, sale: Sale, date: IsoDate, habits: Habits): Facts {
  const money = { ...taxFacts(sale, habits), ...sumFacts(sale, habits) };
  if (!sale.isPriced) for (const type of Object.keys(money)) Object.assign(money, { [type]: () => undefined });
  const pieces = sum(sale.lines.map(({ quantity }) => (quantity % 1000 ? 1 : quantity / 1000)));
  return {
    ...headFacts(schema, sale, date, habits),
    ...money,
    itemCount: () => labelled({ ...plain(String(pieces)), isFigure: true }, "itemCount"),
  };
}
