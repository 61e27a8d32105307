// The rows of a sale's item table and tax table, as printed.
import { addDays, type IsoDate } from "../../domain/dates.ts";
import { isValidGtin, withCheckDigit } from "../../domain/identifiers.ts";
import { fromMinor } from "../../domain/money.ts";
import type { Schema } from "../schema.ts";
import { type Habits, SIGN_REACH } from "./habits.ts";
import { nearest, type Sale, type SaleLine } from "./sale.ts";
import type { Fact, ItemType, Row } from "./types.ts";

/** A cell is made only when its column is printed. */
export type ItemCells = Record<ItemType, (line: SaleLine, row: number) => Fact | undefined | false>;

export const plain = (text: string, name = "other"): Fact => ({ text, class: name, value: text });

const LOTS = [
  "YYMM##",
  "YYMM###",
  "YYYYMMDD",
  "YYMMDD",
  "YYMMDD##",
  "@YYMM##",
  "@@####",
  "@#####",
  "########",
  "YY@###@",
  "#YYMM##-%",
  "@@@###",
  "0#####",
];
const CODES = ["gtin", "gtin", "######", "####", "@@-####", "@###-##", "0###########", "%#######"];

/** As a till does with a name that is too long for it. */
function abbreviated(name: string, { random }: Habits): string {
  const short = name.replace(/\p{sc=Latin}{5,}( ?)/gu, (word, space: string) => {
    if (random.chance(0.5)) return word;
    const cut = random.chance(0.5) ? word.slice(0, random.integer(3, 5)) : word.replace(/(?<=.)[aeiou]/gi, "").trim();
    return cut + (random.chance(0.4) ? "." : space);
  });
  return short.slice(0, 22).trim();
}

export function rateFact(habits: Habits, rate: number, name: string, form: string): Fact {
  const figure = habits.figure(form.includes("0") && rate === Number(rate.toFixed(2)) ? rate.toFixed(2) : String(rate));
  return { text: form.replace(/n0?/, figure), class: name, value: String(rate), isFigure: true };
}

export function sampleRateForm({ random }: Habits): string {
  return random.pick(["n%", "n%", "n%", "n0%", "n %", "n0 %", "n0"]);
}

function taxLetters({ country, random }: Habits): string[] {
  if (country.code === "MY")
    return random.pick([
      ["SR", "ZR"],
      ["S", "Z"],
      ["SR", "ZRL"],
    ]);
  if (country.code === "US") return [random.pick(["T", "X", "F", "N", "TX"])];
  return [...random.pick(["ABC", "ABC", "BAC", "123"])];
}

export class Rows {
  readonly items: ItemCells;
  readonly taxes: Row[];

  constructor(settings: Schema["sale"], sale: Sale, date: IsoDate, habits: Habits) {
    const letters = taxLetters(habits);
    const letterOf = (rate: number) => letters[sale.taxes.findIndex((tax) => tax.rate === rate)] ?? letters[0] ?? "";
    const rateForm = sampleRateForm(habits);
    this.items = {
      ...goodsCells(settings, sale, habits),
      ...medicineCells(date, habits),
      "item.taxRate": ({ rate }) => sale.taxes.length > 0 && rateFact(habits, rate, "item.taxRate", rateForm),
      "item.taxLetter": ({ rate }) => sale.taxes.length > 0 && plain(letterOf(rate)),
    };
    this.taxes = sale.taxes.map(({ rate, net, amount }) => ({
      "tax.letter": plain(letterOf(rate)),
      "tax.rate": rateFact(habits, rate, "tax.rate", rateForm),
      "tax.net": habits.amount(net, "tax.net", SIGN_REACH.items),
      "tax.amount": habits.amount(amount, "tax.amount", SIGN_REACH.items),
      "tax.gross": habits.amount(net + amount, "tax.gross", SIGN_REACH.items),
    }));
  }
}

function goodsCells(settings: Schema["sale"], sale: Sale, habits: Habits) {
  const { random } = habits;
  const money = (minor: number, name: string) => sale.isPriced && habits.amount(minor, name, SIGN_REACH.items);
  const quantityPlaces = random.pick([0, 0, 0, 0, 0, 0, 0, 2, habits.places > 0 ? 3 : 0]);
  const morePricePlaces = settings.discountsInTotals && habits.places > 0 ? random.pick([0, 0, 0, 0, 1, 2]) : 0;
  const times = random.pick(["x", "x", "X", "@", "*"]);
  const code = random.pick(CODES);
  const positionForm = random.pick([1, 1, 1, 2, 3]);
  const showsPercent = settings.discountsInTotals && random.chance(0.6);
  const starsExempt = habits.isIn(["ko"]) && random.chance(0.6);
  const isAbbreviated = random.chance(settings.chances.abbreviated ?? 0);
  const quantityForm = settings.discountsInTotals ? "n" : random.pick(["n", "n", "n", "n", "n", "n", "nx", "nX", "xn"]);
  const optionChance = random.chance(settings.chances.options ?? 0) ? random.between(0.2, 0.8) : 0;
  const bullet = random.pick(["", "", "", "- ", "+ ", "> ", "* ", "1 "]);
  const hasSections = random.chance(settings.chances.sections ?? 0);
  const option = () => bullet + habits.name(random.pick(["{option}", ...settings.goods]));
  const quantity = ({ quantity }: SaleLine): Fact => {
    const value = quantity % 1000 ? fromMinor(quantity, 3) : (quantity / 1000).toFixed(quantityPlaces);
    return { text: quantityForm.replace("n", habits.figure(value)), class: "item.quantity", value, isFigure: true };
  };
  const unitPrice = ({ price }: SaleLine) =>
    sale.isPriced &&
    habits.amount(price * 10 ** morePricePlaces, "item.unitPrice", SIGN_REACH.items, habits.places + morePricePlaces);
  const isSingle = (line: SaleLine) => line.quantity === 1000;
  return {
    "item.name": (line) => {
      const name = line.isBottleDeposit
        ? habits.name("[Pfand|Pfand|Einwegpfand|Mehrwegpfand]")
        : habits.name(random.pick(settings.goods));
      const text = isAbbreviated ? abbreviated(name, habits) : name.replaceAll(" // ", "\n");
      return plain(starsExempt && line.rate === 0 ? `*${text}` : text, "item.name");
    },
    "item.brand": () => plain(habits.name("{brand}"), "item.brand"),
    "item.code": () => {
      const text = code === "gtin" ? withCheckDigit(habits.fill("%###########?"), isValidGtin) : habits.fill(code);
      return { ...plain(text ?? "", "item.code"), isFigure: true };
    },
    "item.quantity": quantity,
    "item.unit": (line) => plain(line.quantity % 1000 ? "kg" : habits.fill("{unit}"), "item.unit"),
    "item.unitPrice": unitPrice,
    "item.discount": ({ discount, discountPercent }) => {
      const fact = discount > 0 && money(settings.discountsInTotals ? discount : -discount, "item.discount");
      return fact && showsPercent
        ? { text: `${discountPercent}%`, class: fact.class, value: fact.value, isFigure: true }
        : fact;
    },
    "item.total": ({ total }) => money(total, "item.total"),
    "item.position": (_, row) => plain(String(row + 1).padStart(positionForm, "0")),
    "item.at": () => quantityForm === "n" && plain(times),
    "item.count": (line) => !isSingle(line) && quantity(line),
    "item.times": (line) => !isSingle(line) && quantityForm === "n" && plain(times),
    "item.each": (line) => !isSingle(line) && unitPrice(line),
    "item.tax": ({ total, rate }) =>
      sale.taxes.length > 0 && money(nearest((total * rate) / (sale.isTaxIncluded ? 100 + rate : 100)), "other"),
    "item.option": () =>
      random.chance(optionChance) && plain(Array.from({ length: random.pick([1, 1, 1, 2, 3]) }, option).join("\n")),
    "item.section": (_, row) => hasSections && (row === 0 || random.chance(0.3)) && plain(habits.name("{department}")),
    "item.saving": ({ discount }) => discount > 0 && plain(habits.wording("discount")),
    "item.ordered": (line) => ({
      ...quantity({ ...line, quantity: line.quantity + random.pick([0, 0, 0, 2000]) }),
      class: "other",
    }),
  } satisfies Partial<ItemCells>;
}

function medicineCells(date: IsoDate, habits: Habits) {
  const { random } = habits;
  const isChinese = habits.isIn(["zh"]);
  const dayForm = isChinese
    ? random.pick(["YYYY-MM-DD", "YYYY-MM-DD", "YYYYMMDD", "YYYY.MM.DD", "YYYY/MM/DD", habits.dateForm])
    : habits.dateForm;
  const monthForm = random.pick(
    isChinese
      ? ["YYYY-MM", "YYYY.MM", "YYYY/MM", "YYYY年MM月", "YYYYMM"]
      : ["MM/YYYY", "MM.YYYY", "YYYY-MM", "MM/YY", "MMM YYYY"],
  );
  const expiryForm = random.chance(isChinese ? 0.3 : 0.6) ? monthForm : dayForm;
  const madeOn: IsoDate[] = [];
  const made = (row: number) => (madeOn[row] ??= addDays(date, -random.integer(20, 400)));
  const makers: string[] = [];
  const maker = (row: number) => (makers[row] ??= habits.fill("{maker}"));
  const approval = isChinese
    ? `${random.chance(0.85) ? "国药准字" : ""}[H|H|Z]20######`
    : habits.isIn(["de"])
      ? "%####.00.00"
      : "PL #####/0###";
  return {
    "item.form": () => plain(habits.fill("{form}"), "item.form"),
    "item.strength": () => plain(habits.fill("{strength}"), "item.strength"),
    "item.manufacturer": (_, row) => plain(maker(row), "item.manufacturer"),
    "item.holder": (_, row) => plain(random.chance(0.8) ? maker(row) : habits.fill("{maker}"), "item.holder"),
    "item.approval": () => plain(habits.fill(approval), "item.approval"),
    "item.lot": (_, row) => ({
      ...plain(habits.fill(habits.date(made(row), "", random.pick(LOTS)).text), "item.lot"),
      isFigure: true,
    }),
    "item.made": (_, row) => habits.date(made(row), "item.made", dayForm),
    "item.expiry": (_, row) =>
      habits.date(addDays(made(row), random.pick([546, 729, 729, 1094, 1825])), "item.expiry", expiryForm),
  } satisfies Partial<ItemCells>;
}
