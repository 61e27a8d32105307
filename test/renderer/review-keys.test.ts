import { expect } from "vitest";
import { chromiumTest, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import { slipFile } from "../support/slips.ts";
import { focusedName, opened } from "./gestures.ts";
import { CAFE, doubtful, receipt } from "./papers.ts";

const GARAGE = receipt("Garage", { total: doubtful("40.00") });

chromiumTest("a pile is reviewed by keyboard alone, visiting only what is in doubt", async () => {
  const desk = await openDesk({ slips: [CAFE, receipt("Sure Shop"), GARAGE] });
  const { page, press } = desk;
  await page.getByRole("row", { name: /Corner Cafe/ }).waitFor();
  await press("Enter");
  await opened(page, 1);
  expect(await focusedName(page)).toBe("Date");
  await desk.sees("Day and month could be swapped.");
  await expectAccessible(page);

  await press("F2", "Tab");
  expect(await focusedName(page)).toBe("Total");
  await desk.sees("Off by 60.00.");
  await page.keyboard.type("12");
  await desk.sees("Sums agree");
  await press("Enter");
  await opened(page, 3);
  expect(await desk.document(1)).toMatchObject({
    status: "confirmed",
    fields: { date: { value: "2026-04-03", state: "typed" }, total: { value: "12", state: "typed" } },
  });

  await press("Control+z");
  await opened(page, 1);
  expect((await desk.document(1)).confirmedAt).toBeNull();
  await press("Enter");
  await opened(page, 3);
  await press("Tab");
  expect(await focusedName(page)).toBe("Confirm");
  await press("Enter");
  await desk.sees("Ready to confirm");
  expect((await desk.document(3)).fields.total.value).toBe("40.00");
  expect((await desk.api("GET", "/status")).open.counts).toMatchObject({ review: 0, ready: 1, confirmed: 2 });
});

chromiumTest("Enter after typing goes on to an unseen doubt, and a held key confirms one document", async () => {
  const desk = await openDesk({
    slips: [CAFE, GARAGE, receipt("Third", { total: doubtful("1.00") })],
    at: "/review/1",
  });
  const { page } = desk;
  await opened(page, 1);
  await page.keyboard.type("5/6");
  await desk.press("Enter");
  expect(await focusedName(page)).toBe("Total");
  await page.keyboard.down("Enter");
  await opened(page, 2);
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await desk.press("PageDown");
  await opened(page, 3);
  expect((await desk.document(1)).fields.date.value).toBe("2026-05-06");
  expect((await desk.document(2)).status).toBe("review");

  await desk.press("?");
  await desk.sees("Take another reading");
  await expectAccessible(page);
});

chromiumTest("what is typed is never lost: not when it is refused, nor when the core is down", async () => {
  const desk = await openDesk({ slips: [GARAGE], business: { country: "DE" }, at: "/review/1" });
  const { page } = desk;
  await opened(page, 1);
  await page.keyboard.type("12x5");
  await desk.press("Enter");
  await desk.sees("That is not a number.");
  expect((await desk.document(1)).status).toBe("review");

  await desk.box("Total").fill("1.234");
  await desk.press("ArrowUp");
  await eventually(async () => (await desk.document(1)).fields.total.value).toBe("1234");

  await desk.stop();
  await desk.box("Supplier").fill("Werkstatt");
  await desk.press("Enter");
  await desk.sees("Counterfoil is not answering.");
  expect(await desk.box("Supplier").inputValue()).toBe("Werkstatt");
});

chromiumTest("typing goes on undisturbed while files are read, and is saved on leaving", async () => {
  const desk = await openDesk({ slips: [GARAGE], at: "/review/1" });
  const { page } = desk;
  await opened(page, 1);
  await page.keyboard.type("4");
  await desk.api("POST", "/documents/reread", { ids: [1] });
  await desk.add([slipFile(CAFE)]);
  await desk.sees("1 of 2");
  await page.keyboard.type("1.50");
  await desk.press("Alt+n");
  await page.keyboard.type("Van");
  await desk.go("/documents");
  await eventually(() => desk.document(1)).toMatchObject({ note: "Van", fields: { total: { value: "41.50" } } });
});

chromiumTest("the grid is edited by keyboard, with live sums", async () => {
  const desk = await openDesk({ slips: [CAFE], at: "/review/1" });
  const { page, press } = desk;
  await opened(page, 1);
  await press("Alt+i");
  await eventually(() => focusedName(page)).toBe("Item, item 3");
  for (const text of ["Tea", "2", "1.50"]) {
    await page.keyboard.type(text);
    await press("Tab");
  }
  await page.keyboard.type("3");
  await page.getByRole("row", { name: "Sum 13.00" }).waitFor();
  await desk.sees("the subtotal is 10.00.");
  await press("ArrowUp");
  expect(await focusedName(page)).toBe("Amount, item 2");
  await page.keyboard.type("1");
  await press("ArrowUp", "Alt+x");
  const items = async () =>
    (await desk.document(1)).items.map(({ cells }: any) => [
      cells.name.value,
      cells.quantity?.value,
      cells.total.value,
    ]);
  await eventually(items).toEqual([
    ["Bread", undefined, "1"],
    ["Tea", "2", "3"],
  ]);
});

chromiumTest("a document is entered by hand, its supplier completed from those known", async () => {
  const desk = await openDesk({ slips: [receipt("Harbour Parking")] });
  const { page, press } = desk;
  await desk.api("POST", "/documents/confirm", { ids: [1] });
  await desk.button("Add documents").click();
  await page.getByRole("menuitem", { name: "Enter by hand" }).click();
  await opened(page, 2);
  await eventually(() => focusedName(page)).toBe("Supplier");
  await page.keyboard.type("har");
  await desk.button("Harbour Parking").waitFor();
  await press("F2", "Tab");
  for (const [name, text] of Object.entries({ Date: "1/2/2026", Currency: "eur", Total: "3,20" }))
    await desk.box(name).fill(text);
  await press("Enter");
  await eventually(() => desk.document(2)).toMatchObject({
    status: "confirmed",
    fields: {
      merchant: { value: "Harbour Parking" },
      date: { value: "2026-01-02" },
      currency: { value: "EUR" },
      total: { value: "3.20" },
    },
  });
});

chromiumTest("on a shipping note Tab stops at every lot and expiry that nothing proves", async () => {
  const items = [
    { name: "Aspirin", lot: "A0O1", expiry: { value: "2028-05", state: "proven" } },
    { name: "Gauze", lot: "B77", expiry: "2029-01-31" },
  ] as const;
  const desk = await openDesk({
    slips: [receipt("Wholesaler", {}, { kind: "shippingNote", status: "review", items: [...items] })],
    at: "/review/1",
  });
  await opened(desk.page, 1);
  for (const name of ["Lot, item 1", "Lot, item 2", "Expiry, item 2", "Confirm"]) {
    expect(await focusedName(desk.page)).toBe(name);
    await desk.press("Tab");
  }
});
