// The recogniser reads each character alone. The page as a whole says which script a doubtful one is in.
import { type Character, type Line, UNREADABLE } from "../../../domain/sheet.ts";
import { makeLine } from "../ctc.ts";

type Script = "han" | "hangul" | "foreign" | "common";

function scriptOf(text: string): Script {
  if (text < "\u3400") return "common";
  return text === UNREADABLE ? "foreign" : text < "\uAC00" ? "han" : "hangul";
}

const SURE = 0.9;
/** With fewer sure characters than this, a script is not taken to be on the page. */
const LEAST_SURE_CHARACTERS = 4;
/** Han and Hangul share a page, but the one that is this much rarer is mostly the other misread. */
const RARE_SHARE = 0.1;
/** How much less likely a character is for being in a script that the page does not have. */
const STRANGER = 0.03;

function scriptsOn(lines: Line[]): Set<Script> {
  const counts = { han: 0, hangul: 0, foreign: 0, common: 0 };
  for (const { characters } of lines)
    for (const { text, confidence } of characters) if (confidence >= SURE) counts[scriptOf(text)]++;
  const least = Math.max(LEAST_SURE_CHARACTERS, RARE_SHARE * Math.max(counts.han, counts.hangul));
  return new Set([
    "common" as const,
    ...(["han", "hangul", "foreign"] as const).filter((script) => counts[script] >= least),
  ]);
}

function settle(character: Character, scripts: Set<Script>): Character {
  const isKnown = (text: string) => scripts.has(scriptOf(text));
  const readings = [{ text: character.text, confidence: character.confidence }, ...(character.runnersUp ?? [])];
  if (readings.every(({ text }) => isKnown(text))) return character;
  const lost = readings.reduce(
    (sum, { text, confidence }) => sum + (isKnown(text) ? 0 : (1 - STRANGER) * confidence),
    0,
  );
  const [best, ...runnersUp] = readings
    .map(({ text, confidence }) => ({
      text,
      confidence: (confidence * (isKnown(text) ? 1 : STRANGER)) / (1 - lost / 2),
    }))
    .sort((a, b) => b.confidence - a.confidence);
  // With nothing else to take its place, the character stands as it was read.
  return best?.text === character.text ? character : { ...character, ...best, runnersUp };
}

export function settleScripts(lines: Line[]): Line[] {
  const scripts = scriptsOn(lines);
  return lines.map((line) => {
    const characters = line.characters.map((character) => settle(character, scripts));
    const isSame = characters.every((character, i) => character === line.characters[i]);
    return isSame
      ? line
      : makeLine(
          line.quad,
          characters.filter(({ text }) => text !== ""),
        );
  });
}
