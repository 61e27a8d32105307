import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, it } from "vitest";
import { csvCell, csvRow, defuseFormula } from "../../src/domain/csv.ts";

it.each(["=1+1", "+49 30 1234", "-2+3", "@SUM(A1)", " =1", "\tx", "＝1"])("keeps %j from running", (text) => {
  expect(defuseFormula(text)).toBe(`'${text}`);
});

it("leaves negative amounts and plain names alone", () => {
  expect(["-24.99", "Müller", "a=b"].map(csvCell)).toEqual(["-24.99", "Müller", "a=b"]);
});

it("writes rows that a CSV parser reads back", () => {
  const cells = fc.array(fc.string({ unit: fc.constantFrom(...'a=-1 ,;"\n\r\t한') }), { minLength: 2 });
  fc.assert(
    fc.property(cells, fc.constantFrom(",", ";", "\t"), (row, delimiter) => {
      expect(parse(csvRow(row, delimiter), { delimiter })).toEqual([row.map(defuseFormula)]);
    }),
    { seed: 1 },
  );
});
