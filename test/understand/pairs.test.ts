import { expect, test } from "vitest";
import { read } from "./printed.ts";

const pairsIn = async (text: string) =>
  Object.fromEntries((await read(text, { without: "layout" })).pairs.map(({ key, value }) => [key, value]));

test("labels with no colon stand over their values, side by side", async () => {
  const pairs = await pairsIn(`
Sender                  Date
Ines Varga              May 4, 2026
Company                 Fax Number
Oakfield Mills          555-0142`);
  expect(pairs).toEqual({
    Sender: "Ines Varga",
    Date: "May 4, 2026",
    Company: "Oakfield Mills",
    "Fax Number": "555-0142",
  });
});

test("a wrapped heading has the whole of its column", async () => {
  const pairs = await pairsIn(`
NAME OF
ACCOUNT
Oakfield Mills
Harbour Stores
Lind Bakery`);
  expect(pairs).toEqual({ "NAME OF ACCOUNT": "Oakfield Mills Harbour Stores Lind Bakery" });
});

test("a list beside a label ends at the next label", async () => {
  const pairs = await pairsIn(`
Copies to:   I. Varga
             T. Okafor
Subject:     Spring samples`);
  expect(pairs).toEqual({ "Copies to:": "I. Varga T. Okafor", "Subject:": "Spring samples" });
});

test("a cross belongs to the choice that it marks", async () => {
  expect(await pairsIn("Urgent          X Routine          Later")).toMatchObject({ Routine: "X" });
});
