// Chinese capital amounts (大写金额): the second printed copy of a total, in characters that are hard to alter.
import { type Amount, absolute, fromMinor, isNegative, toMinor } from "./money.ts";

const DIGITS = "零壹贰叁肆伍陆柒捌玖";
const PLACES = ["", "拾", "佰", "仟"];
const SECTIONS = ["", "万", "亿"];
const VARIANTS: Record<string, string> = {
  貳: "贰",
  弍: "贰",
  參: "叁",
  参: "叁",
  叄: "叁",
  陸: "陆",
  億: "亿",
  萬: "万",
  圓: "元",
  圆: "元",
  正: "整",
  負: "负",
  〇: "零",
};
const FEN_PER_UNIT: Record<string, number> = { 元: 100, 角: 10, 分: 1 };

function wholeInCapitals(digits: string): string {
  let words = "";
  let isZeroOwed = false;
  for (const [index, digit] of [...digits].entries()) {
    const place = digits.length - 1 - index;
    if (digit === "0") isZeroOwed = true;
    else {
      words += `${isZeroOwed ? "零" : ""}${DIGITS[Number(digit)]}${PLACES[place % 4]}`;
      isZeroOwed = false;
    }
    if (place % 4 === 0 && /[1-9]/.test(digits.slice(Math.max(0, index - 3), index + 1))) words += SECTIONS[place / 4];
  }
  return words;
}

/** For amounts under a million million: 1005.30 gives 壹仟零伍元叁角. */
export function toCapitalNumerals(amount: Amount): string {
  const fenInAll = toMinor(absolute(amount), 2);
  const [yuan, jiao, fen] = [fenInAll / 100n, Number((fenInAll / 10n) % 10n), Number(fenInAll % 10n)];
  const sign = isNegative(amount) ? "负" : "";
  const whole = yuan > 0n ? `${wholeInCapitals(String(yuan))}元` : "";
  if (!jiao && !fen) return `${sign}${whole || "零元"}整`;
  const tenths = jiao ? `${DIGITS[jiao]}角` : whole && "零";
  return `${sign}${whole}${tenths}${fen ? `${DIGITS[fen]}分` : ""}`;
}

/** Finds and reads the capital amount in a text, which may hold a label and figures as well. */
export function parseCapitalNumerals(text: string): Amount | undefined {
  const plain = [...text.replace(/\s/g, "")].map((character) => VARIANTS[character] ?? character).join("");
  const words = /[零壹贰叁肆伍陆柒捌玖拾][零壹贰叁肆伍陆柒捌玖拾佰仟万亿元角分]*[元角分]/.exec(plain)?.[0];
  if (!words || /[壹贰叁肆伍陆柒捌玖]{2}/.test(words)) return undefined;
  let [fen, sections, section, digit] = [0, 0, 0, 0];
  for (const character of words) {
    const unit = FEN_PER_UNIT[character];
    if (DIGITS.includes(character)) digit = DIGITS.indexOf(character);
    else if (PLACES.includes(character)) {
      // A bare 拾 is ten, but a form's preprinted 仟 or 佰 with no digit before it is nothing.
      const isBareTen = character === "拾" && section + sections === 0 && !words.includes("零拾");
      [section, digit] = [section + (digit || Number(isBareTen)) * 10 ** PLACES.indexOf(character), 0];
    } else if (unit) [fen, sections, section, digit] = [fen + (sections + section + digit) * unit, 0, 0, 0];
    else [sections, section, digit] = [sections + (section + digit) * 10_000 ** SECTIONS.indexOf(character), 0, 0];
  }
  return fromMinor(plain.includes("负") ? -fen : fen, 2);
}
