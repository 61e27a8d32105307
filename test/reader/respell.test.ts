import fc from "fast-check";
import { expect, test } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { Respeller } from "../../src/reader/ocr/built-in/respell.ts";
import { loadSpelling, spellingOf } from "../../src/reader/ocr/built-in/spelling.ts";
import { decodeSteps, topSteps } from "../../src/reader/ocr/ctc.ts";
import { spellingTable } from "../../src/training-data/spelling-table.ts";

const ALPHABET = ["", ..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .:批号有效期斯"];
const shipped = new Respeller(ALPHABET, loadSpelling(packagePath("models", "spelling.bin")));

/** Each place is a sure character, or a pair of the likelier and the other reading. "" is a blank. */
function read(places, respeller = shipped, odds = 0.6) {
  const rows = places.flatMap((place) => [typeof place === "string" ? [place, place] : place, ["", ""]]);
  const scores = new Float32Array(rows.length * ALPHABET.length);
  for (const [step, [likelier, other]] of rows.entries()) {
    scores[step * ALPHABET.length + ALPHABET.indexOf(likelier)] += odds;
    scores[step * ALPHABET.length + ALPHABET.indexOf(other)] += 1 - odds;
  }
  const steps = topSteps(scores, ALPHABET.length, 4);
  respeller.respell(steps);
  const characters = decodeSteps(steps, ALPHABET, rows.length);
  return { characters, text: characters.map(({ text }) => text).join("") };
}

test("spelling settles a wavering letter, a dropped one and a digit in a word", () => {
  expect(read([..."Unl", ["l", "i"], ..."mited"]).text).toBe("Unlimited");
  expect(read([..."Bot", ["", "t"], ..."les"]).text).toBe("Bottles");
  expect(read([..."COFFEE SH", ["0", "O"], "P"]).text).toBe("COFFEE SHOP");
  expect(read([..."有效", ["斯", "期"]]).text).toBe("有效期");
});

test("what spelling chose stays in doubt, with what was seen as its runner-up", () => {
  expect(read([..."Unl", ["l", "i"], ..."mited"]).characters[3]).toMatchObject({
    text: "i",
    confidence: expect.closeTo(0.6),
    runnersUp: [{ text: "l", confidence: expect.closeTo(0.4) }],
  });
});

test("a letter that is plainly seen stands, however odd the word", () => {
  expect(read([..."Unl", ["l", "i"], ..."mited"], shipped, 0.99).text).toBe("Unllmited");
});

test("a code with two digits is never respelt, alone or among Chinese words", () => {
  const character = fc.constantFrom(..."ABCDEILOSTl0158");
  const digit = fc.constantFrom(..."0123456789");
  fc.assert(
    fc.property(
      fc.array(fc.tuple(character, character), { maxLength: 6 }),
      fc.tuple(digit, digit),
      fc.constantFrom("LOT ", "批号:"),
      (unsure, digits, label) => {
        const seen = label + unsure.map(([likelier]) => likelier).join("") + digits.join("");
        expect(read([...label, ...unsure, ...digits]).text).toBe(seen);
      },
    ),
    { seed: 1 },
  );
});

test("the table follows the words that it was counted from", () => {
  const trainedOn = (word) =>
    new Respeller(ALPHABET, spellingOf(spellingTable({ latin: [[[word], 1]], hangul: [], han: [] })));
  expect(read([..."ab", ["c", "d"]], trainedOn("abd")).text).toBe("abd");
  expect(read([..."ab", ["d", "c"]], trainedOn("abc")).text).toBe("abc");
});
