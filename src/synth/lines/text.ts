// What a training line says: short runs of words and figures, as business paper has them.
import { UNREADABLE } from "../../domain/sheet.ts";
import type { Random } from "../random.ts";
import { amount, code, dateParts, figure, fillPattern, measure } from "./figures.ts";

/** One character as it is printed, and as it should be read. */
export interface Mark {
  print: string;
  label: string;
}

export type LineScript = "latin" | "hangul" | "han" | "foreign";

/** Lists of words or phrases, each with its weight. The alphabet belongs among them, so that no character is rare. */
export type WordLists = Record<Exclude<LineScript, "foreign">, (readonly [words: readonly string[], weight: number])[]>;

const BRACKETS = ["()", "()", "()", "[]", "<>", "**", '""', "--", "{}"];
const CLOSERS = [..."::::::..,,,!#?;*/", " :", " :", " #", "'s", "®", "...", " -", " &", " %", " =", " +", " |"];
const FULL_WIDTH: Record<string, string> = {
  "(": "（",
  ")": "）",
  ":": "：",
  ",": "，",
  ";": "；",
  "¥": "￥",
  "!": "！",
};

/** Short lines train fastest, and a convolution sees no further than a few characters anyway. */
const MOST_CHARACTERS = { latin: 22, hangul: 14, han: 12 };

const span = (first: number, last: number) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));
const FOREIGN_ALPHABETS = [
  { letters: span(0x410, 0x42f), joins: 1 },
  { letters: span(0x430, 0x44f), joins: 1 },
  { letters: span(0x391, 0x3a1) + span(0x3a3, 0x3a9), joins: 1 },
  { letters: span(0x3b1, 0x3c9), joins: 1 },
  { letters: span(0x5d0, 0x5ea), joins: 1 },
  { letters: span(0x627, 0x63a) + span(0x641, 0x64a), joins: 2 },
  { letters: span(0x915, 0x939), joins: 1 },
  { letters: span(0xe01, 0xe2e), joins: 1 },
  { letters: span(0x3042, 0x3093), joins: 1 },
  { letters: span(0x30a2, 0x30f3), joins: 1 },
];
/** Cyrillic and Greek letters that are drawn exactly as Latin ones are: no reader could tell them apart. */
const [TWINS, LATIN_TWINS] = ["АВЕКМНОРСТХаеорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧονμ", "ABEKMHOPCTXaeopcyxABEZHIKMNOPTYXovμ"];

function recase(text: string, style: number): string {
  if (style < 0.42) return text.replaceAll("ß", "SS").toUpperCase().replaceAll("Μ", "μ");
  if (style < 0.75)
    return text.toLowerCase().replace(/(?<![\p{L}'])\p{Script=Latin}/gu, (letter) => letter.toUpperCase());
  return style < 0.85 ? text.toLowerCase() : text;
}

function punctuate(text: string, random: Random): string {
  if (random.chance(0.06)) return [...random.pick(BRACKETS)].join(text);
  return random.chance(0.2) ? text + random.pick(CLOSERS) : text;
}

function latinText(word: () => string, random: Random): string {
  if (random.chance(0.24)) return random.chance(0.8) ? figure(random) : `${figure(random)} ${figure(random)}`;
  const style = random.next();
  const part = () => (random.chance(0.22) ? figure(random) : punctuate(recase(word(), style), random));
  return Array.from({ length: random.integer(1, 3) }, part).join(random.chance(0.93) ? " " : random.pick("/-.:&"));
}

function eastAsianText(script: "hangul" | "han", word: () => string, random: Random): string {
  const [year, month, day, money] = script === "han" ? "年月日元" : "년월일원";
  const dated = () =>
    dateParts(random)
      .map((part, i) => part + [year, month, day][i])
      .join("");
  const packSize = () =>
    `${random.integer(1, 500)}${random.pick(["ml", "ml", "mg", "g", "L"])}${random.pick("*×:x/")}${random.integer(1, 48)}`;
  const priced = () => random.pick(script === "han" ? ["¥", "¥ "] : ["₩", "₩ "]) + amount(random).replace(/^\D+/, "");
  const mixed = [
    amount,
    code,
    measure,
    packSize,
    priced,
    dated,
    () => amount(random) + money,
    () => fillPattern("AAA", random),
  ];
  const spaced = () => [...word()].slice(0, 5).join(" ");
  const part = () => {
    if (random.chance(0.2)) return random.pick(mixed)(random);
    if (random.chance(0.05)) return spaced();
    if (script === "han" && random.chance(0.04)) return random.pick([`【${word()}】`, `${word()}、`, `${word()}。`]);
    return random.chance(0.7) ? punctuate(word(), random) : word();
  };
  let text = part();
  for (let more = random.integer(1, 4); more > 0; more--) {
    text += (random.chance(script === "han" ? 0.1 : 0.5) ? " " : "") + part();
  }
  return text;
}

function foreignMarks(random: Random): Mark[] {
  const { letters, joins } = random.pick(FOREIGN_ALPHABETS);
  return Array.from({ length: random.integer(3, 12) }, (_, i): Mark => {
    if (i % 5 === 3 && random.chance(0.5)) return { print: " ", label: " " };
    const print = Array.from({ length: joins }, () => random.pick(letters)).join("");
    return { print, label: LATIN_TWINS[TWINS.indexOf(print)] ?? UNREADABLE };
  }).filter((mark, i, all) => mark.label !== " " || i < all.length - 1);
}

export function lineText(script: LineScript, lists: WordLists, random: Random): Mark[] {
  if (script === "foreign") return foreignMarks(random);
  const word = () => random.pick(random.weighted(lists[script]));
  const whole = script === "latin" ? latinText(word, random) : eastAsianText(script, word, random);
  const start = random.chance(0.5) ? 0 : random.integer(0, Math.max(0, whole.length - MOST_CHARACTERS[script]));
  const text = whole
    .slice(start, start + MOST_CHARACTERS[script])
    .replace(/\s+/g, " ")
    .trim();
  const isFullWidth = script === "han" && random.chance(0.6);
  return [...text].map((label) => ({ label, print: (isFullWidth && FULL_WIDTH[label]) || label }));
}
