// What each kind of cell looks like, and the field that its print makes.

import { type DateOrder, dateReadings, type IsoDate, isoDate } from "../../../domain/dates.ts";
import type { Field, ItemFieldName } from "../../../domain/document.ts";
import { DRUG_APPROVAL, isValidGtin } from "../../../domain/identifiers.ts";
import { monthNamed } from "../../text/lexicon.ts";
import { glyphsOf, letterCount, overlaps, printedText, type Span } from "../../text/print.ts";
import { type Figure, type Figures, plainNumber } from "../figures.ts";
import { doubted, fieldOf, proven, withRunnersUp } from "../paper.ts";
import { wordsField } from "../words.ts";
import type { Content } from "./headings.ts";

export const STRENGTH = /(?:每.装?)?\d+(?:\.\d+)?\s*(?:[mμuk]?g|ml|l|iu|%|万?单位|[片粒丸袋支贴板瓶克]|毫[克升])/i;
const NUMERIC: Content[] = ["quantity", "unitPrice", "total", "discount", "taxRate"];
const LOOK_ALIKES = ["0ODQ", "1Il", "5S", "8B", "2Z", "6G"];
/** No sum vouches for a lot or an expiry, so every character must be read this surely. */
const SURE_CHARACTER = 0.97;
const LOOK_ALIKE_DOUBT = 0.005;
/** A year on a medicine's label lies in this range; it tells `01/28` from `28/01`. */
const [FIRST_YEAR, LAST_YEAR] = [2000, 2060];

/** A date, or a month as packs print it: `2028-05`, `05/28`, `202805`, `MAY 28`. */
export function packDate(printed: string, order: DateOrder = "dmy"): IsoDate | undefined {
  const text = printed
    .normalize("NFKC")
    .replace(/(?<=[\d./-])[Oo]|[Oo](?=\d)/g, "0")
    .replace(/(?<=\d)[lI]|[lI](?=\d)/g, "1")
    .trim();
  const [, first = "", second = ""] =
    /^(\d{1,2}|\p{L}{3,9})[ ./-]*(?<=\D)(\d\d)$/u.exec(text) ?? /^(20\d\d)(\d\d)$/.exec(text) ?? [];
  const month = monthNamed(first.replace(/\d/g, "")) ?? Number(first);
  const isYearFirst = first.length === 4 ? /\d/.test(first) : month > 12 || (order === "ymd" && Number(second) <= 12);
  const short = isYearFirst
    ? isoDate(2000 + (Number(first) % 100), Number(second))
    : isoDate(2000 + Number(second), month);
  const readings = dateReadings(text, monthNamed);
  const date = short ?? readings[order] ?? readings.ymd ?? readings.dmy ?? readings.mdy;
  const year = Number(date?.slice(0, 4));
  return year >= FIRST_YEAR && year <= LAST_YEAR ? date : undefined;
}

export const isNumeric = (content: Content): boolean => NUMERIC.includes(content);

const isSpeltDate = (text: string) => /\d\s*[./年-]\s*\d|\p{L}{3}.*\d/u.test(text) && packDate(text) !== undefined;

/** From -1 to 1. */
export function suits(content: Content, text: string): number {
  const yes = (test: boolean, otherwise = -0.5) => (test ? 1 : otherwise);
  switch (content) {
    case "made":
    case "expiry":
      return isSpeltDate(text) && !/^\w{5,} \d{2}[./]/.test(text) ? 1 : packDate(text) ? 0.6 : -1;
    case "lot":
      return isSpeltDate(text) || isSpeltDate(text.split(" ")[0] ?? "")
        ? -0.3
        : yes(/^(?=.*\d)[A-Z\d][A-Z\d/-]{3,15}$/i.test(text), -0.6);
    case "unknown":
      return isSpeltDate(text) ? 0.3 : 0;
    case "approval":
      return yes(/^(?:国药|.{1,2}械|PL ?\d|[HZSJ]C?\d{8})/.test(text), /准字|\d{8}/.test(text) ? 0.2 : -0.5);
    case "manufacturer":
    case "holder":
      return yes(
        /.{2}(?:公司|[药总]厂|集团|药业|制药|Ltd\.?|GmbH|AG|Inc\.?|plc)$/i.test(text) && !/公司.{5}/.test(text),
        letterCount(text) > 3 ? -0.1 : -0.6,
      );
    case "strength":
      return yes(STRENGTH.exec(text)?.index === 0, STRENGTH.test(text) ? 0.1 : -0.5);
    case "form":
      return yes(/^\p{Script=Han}{0,5}[剂片囊丸]$/u.test(text), /\d/.test(text) ? -0.6 : 0);
    case "unit":
      return yes(/^[盒瓶袋支箱包件个板桶罐套]$/.test(text), text.length <= 4 && !/\d/.test(text) ? 0.3 : -0.6);
    case "name":
      return letterCount(text) >= 2 ? 0.5 - (/公司|国药准字/.test(text) ? 0.6 : 0) : -0.6;
    default:
      return NUMERIC.includes(content)
        ? yes(!/^20\d\d[01]\d[0-3]\d$/.test(text) && /^\W{0,2}\d(?:[\d.,]| (?=\d{3}\b))*\D{0,4}$/.test(text), -0.8)
        : 0;
  }
}

/** What else the text could be, where the recogniser wavered between look-alikes. */
function lookAlikesOf(spans: Span[]): string[] {
  const characters = spans
    .flatMap(glyphsOf)
    .map(({ character }) => character)
    .filter(({ text }) => text !== " ");

  return characters.flatMap(({ text, runnersUp = [] }, index) => {
    const alike = LOOK_ALIKES.find((group) => group.includes(text)) ?? "";
    const others = runnersUp.filter(
      (other) => other.confidence >= (alike.includes(other.text) ? LOOK_ALIKE_DOUBT : 1 - SURE_CHARACTER),
    );
    return others.map((other) =>
      characters.map((character, at) => (at === index ? other.text : character.text)).join(""),
    );
  });
}

function lotField(spans: Span[]): Field {
  const read = printedText(spans)
    .normalize("NFKC")
    .replace(/\s|^[/|]|[/|,;]$/g, "");
  if (spans.every(({ row }) => row.sheet.source === "digital")) return fieldOf(spans, read);
  // Makers avoid the letters that pass for digits, so one that is read beside a digit is more likely the digit.
  const field = fieldOf(
    spans,
    read.replace(/(?<=\d)[OoIl]|[OoIl](?=\d)/g, (letter) => (/o/i.test(letter) ? "0" : "1")),
  );
  const others = [read, ...lookAlikesOf(spans)]
    .filter((value) => value !== field.value)
    .map((value) => ({ value, boxes: field.boxes }));
  if (others.length > 0) return doubted(withRunnersUp(field, others), "twoReadings");
  const isWellFormed = /^[A-HJ-NP-Z\d][A-HJ-NP-Z\d/-]{2,18}[A-HJ-NP-Z\d]$/.test(field.value);
  return field.confidence < SURE_CHARACTER || !isWellFormed ? doubted(field, "unclearPrint") : field;
}

function dateField(spans: Span[], order: DateOrder | undefined): Field | undefined {
  const text = printedText(spans);
  if (!/\d.*\d/.test(text) || /个月|months?/i.test(text)) return undefined;
  const value = packDate(text, order);
  const field = fieldOf(spans, value);
  if (!value) return doubted(field, "unclearPrint");
  if (!order && packDate(text, "mdy") !== value) return doubted(field, "dateOrderUnknown");
  const others = lookAlikesOf(spans)
    .flatMap((other) => packDate(other, order) ?? [])
    .filter((other) => other !== value);
  if (others.length > 0)
    return doubted(
      withRunnersUp(
        field,
        others.map((other) => ({ value: other, boxes: field.boxes })),
      ),
      "twoReadings",
    );
  const digits = spans.flatMap(glyphsOf).filter(({ character }) => /[\d\p{L}]/u.test(character.text));
  return digits.some(({ character }) => character.confidence < SURE_CHARACTER)
    ? doubted(field, "unclearPrint")
    : { ...field, state: "likely", reason: "clearPrint" };
}

/** The number in a cell, which may have been cut from a longer one. */
export function figureIn(spans: Span[], { byRow }: Figures): Figure | undefined {
  return spans.flatMap(
    (span) =>
      byRow[span.row.index]?.filter(
        (figure) => overlaps(figure, span) && (figure.form !== "code" || figure.value.length < 9),
      ) ?? [],
  )[0];
}

export function cellField(
  name: ItemFieldName,
  spans: Span[],
  figures: Figures,
  order: DateOrder | undefined,
): Field | undefined {
  // Print under a seal may be unreadable, and is still there to be looked at.
  if (name === "lot") return /\d|[A-Z\uFFFD]{2}/.test(printedText(spans)) ? lotField(spans) : undefined;
  if (!/[\p{L}\d]/u.test(printedText(spans))) return undefined;
  if (name === "made" || name === "expiry") return dateField(spans, order);
  if (NUMERIC.includes(name)) {
    const figure = figureIn(spans, figures);
    const isCount = name === "quantity" || name === "taxRate";
    const sign = figure?.form === "percent" ? figure.row.text.indexOf("%", figure.end) + 1 : undefined;
    return (
      figure && fieldOf([{ ...figure, end: sign ?? figure.end }], isCount ? plainNumber(figure.value) : figure.value)
    );
  }
  const field = name === "code" || name === "approval" ? fieldOf(spans) : wordsField(spans);
  if (name === "code" && isValidGtin(field.value) && field.value.length > 8) return proven(field, "checkDigit");
  const [, number] = /^(?:国药.{0,2}|.{0,2}准字|国.准.)\s?([A-Z]{1,2}\d{8})$/.exec(field.value) ?? [];
  if (name === "approval" && number) return { ...field, value: `国药准字${number}` };
  const isMalformed =
    name === "approval" && field.value.includes("国药") && DRUG_APPROVAL.exec(field.value)?.[0] !== field.value;
  // "10m*30" has lost the letter that tells millilitres from milligrams.
  const isCut = name === "strength" && /\dm(?=[*×x/:]\s?\d+(?![\d.]| ?c?m))/.test(field.value);
  return isMalformed || isCut ? doubted(field, "unclearPrint") : field;
}
