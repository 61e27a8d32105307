import { expect } from "vitest";
import { chromiumTest, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import { slipFile } from "../support/slips.ts";
import { focusedName, onScreen, opened } from "./gestures.ts";
import { CAFE, receipt } from "./papers.ts";

chromiumTest("clicking a word or dragging a box fills the field, however the page is zoomed and turned", async () => {
  const desk = await openDesk({ slips: [CAFE], at: "/review/1" });
  const { page } = desk;
  const words = await desk.api("GET", "/documents/1/words");
  const quadOf = (text: string) => words.findLast((word: any) => word.text === text).quad;
  const width = async () => (await page.locator(".sheet").boundingBox())!.width;
  await opened(page, 1);

  const fitted = await width();
  await desk.press("Alt+Minus");
  expect(await width()).toBeLessThan(fitted);
  await desk.box("Total").focus();
  const [x, y] = quadOf("12.00")[0];
  await eventually(async () => {
    await page.mouse.click(...(await onScreen(page, x + 10, y + 10)));
    return desk.box("Total").inputValue();
  }).toBe("12.00");
  await eventually(async () => (await desk.document(1)).fields.total).toMatchObject({
    state: "typed",
    boxes: [{ quad: quadOf("12.00") }],
  });

  await desk.press("Alt+r");
  await page.locator('.sheet > g[transform="rotate(90)"]').waitFor();
  await desk.box("Supplier").focus();
  const [[left, top], [right, bottom]] = [quadOf("The")[0], quadOf("Ltd")[2]];
  await page.mouse.move(...(await onScreen(page, left - 3, top - 3)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, right + 3, bottom + 3)), { steps: 3 });
  await page.mouse.up();
  await eventually(async () => (await desk.document(1)).fields.merchant.value).toBe("The Corner Cafe Ltd");

  await desk.box("Amount, item 1").click();
  await page.keyboard.type("9");
  await desk.press("ArrowDown", "ArrowUp");
  await eventually(async () => (await desk.document(1)).items[0].cells.total.value).toBe("9");
  await desk.button("As read").click();
  await eventually(() => desk.box("Amount, item 1").inputValue()).toBe("6.00");
  await desk.press("Escape");
  const [subtotalX, subtotalY] = quadOf("10.00")[0];
  await page.mouse.click(...(await onScreen(page, subtotalX + 10, subtotalY + 10)));
  expect(await focusedName(page)).toBe("Subtotal");
  await desk.sees("The sums on the document agree with it.");
});

chromiumTest("a document is booked, and split with a private share and exact tax", async () => {
  const desk = await openDesk({ slips: [{ ...CAFE, fields: { ...CAFE.fields, total: "12.00" } }], at: "/review/1" });
  const { page, dialog } = desk;
  await desk.select("Category").selectOption("new");
  await dialog.getByLabel("Name").fill("Meals");
  await desk.press("Enter");
  await dialog.waitFor({ state: "hidden" });
  await desk.select("Paid from").selectOption({ label: "Cash" });
  await desk.button("Add amount").click();
  await page.getByRole("menuitem", { name: "Tip" }).click();
  await page.getByRole("menu").waitFor({ state: "hidden" });
  expect(await focusedName(page)).toBe("Tip");

  await desk.press("Alt+s");
  await dialog.getByLabel("Private").click();
  await desk.box("By amount").fill("13");
  await desk.sees("The parts are 1.00 more than the whole.");
  await dialog.getByRole("radio", { name: "By item" }).click();
  await desk.select("Bread").selectOption({ label: "1 · Private" });
  await expectAccessible(page);
  await desk.button("Save").click();
  await eventually(() => desk.document(1)).toMatchObject({
    paidFromId: expect.any(Number),
    confirmedAt: null,
    shares: [
      { isPrivate: true, net: "4.00", tax: "0.80", gross: "4.80" },
      { isPrivate: false, categoryId: 1, net: "6.00", tax: "1.20", gross: "7.20" },
    ],
  });

  // The box follows the stored document, so it is ticked a moment after the click.
  await page.getByLabel("Do not book").click();
  await eventually(() => page.getByLabel("Do not book").isChecked()).toBe(true);
  await desk.select("Kind").selectOption("invoice");
  await eventually(() => desk.document(1)).toMatchObject({ doNotBook: true, kind: "invoice" });
  await desk.press("Alt+h");
  await dialog.getByText("Meals", { exact: true }).waitFor();
  await expectAccessible(page);
});

chromiumTest("pages are reordered, cut and joined, and a slip is attached", async () => {
  const slips = [receipt("Hotel", {}, { backs: ["second", "third"] }), receipt("Card slip", { date: "2026-01-01" })];
  const desk = await openDesk({ slips, at: "/review/1" });
  const { page, dialog } = desk;
  const pagesOf = async (id: number) => (await desk.document(id)).sheets.map(({ number }: any) => number);
  await desk.button("Arrange pages").click();
  await desk.button("Move page 3 earlier").click();
  await desk.button("Cut after page 2").click();
  await expectAccessible(page);
  await desk.button("Make 2 documents").click();
  await eventually(() => pagesOf(1)).toEqual([1, 3]);
  expect(await pagesOf(3)).toEqual([2]);

  await desk.button("Arrange pages").click();
  await desk.button("Add another document’s pages").click();
  await dialog.getByRole("searchbox").fill("second");
  await eventually(() => dialog.locator(".choices button").count()).toBe(1);
  await dialog.locator(".choices button").click();
  await eventually(() => pagesOf(1)).toEqual([1, 3, 2]);

  await desk.go("/review/2");
  await opened(page, 2);
  await desk.button("More").click();
  await page.getByRole("menuitem", { name: "Attach to another document" }).click();
  await desk.button(/Hotel/, dialog).click();
  await desk.button("Open").click();
  await desk.sees("Attached: Card slip");
});

chromiumTest("duplicates are shown side by side, and none goes unasked", async () => {
  const copy = (text: string) => receipt("Twin Store", { number: "A-100", time: "10:15" }, { text });
  const desk = await openDesk();
  await desk.add(["one", "two", "three"].map((name) => slipFile(copy(name), `${name}.jpg`)));
  await desk.go("/review/1");
  const { page, dialog } = desk;
  await desk.button("Compare").click();
  await eventually(() => dialog.locator(".sheet image").count()).toBe(2);
  await expectAccessible(page);
  const other = dialog.getByRole("region", { name: "The other", exact: true });
  const remaining = (await other.textContent())!.includes("two.jpg") ? "three.jpg" : "two.jpg";
  await desk.button("Move to trash", other).click();
  await other.getByText(remaining).waitFor();
  await desk.button("They differ: keep both").click();
  await dialog.waitFor({ state: "hidden" });
  expect((await desk.api("GET", "/status")).open.counts).toMatchObject({ all: 2, trash: 1, duplicates: 0 });
});
