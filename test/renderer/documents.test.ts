import type { Page } from "playwright-core";
import { expect } from "vitest";
import { chromiumTest, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import { addDocument } from "../support/library.ts";
import { slipFile } from "../support/slips.ts";
import { opened } from "./gestures.ts";
import { receipt } from "./papers.ts";

const SLIPS = [
  receipt("Alpha <b>Tools</b>", { total: "30.00", tax: "5.00", date: "2026-01-10" }, { text: "hammer" }),
  receipt("햇살약국", { total: "9000", currency: "KRW" }),
  receipt("Beta Books", { total: "8.50", date: "2026-03-01" }),
];
const listed = (page: Page) => eventually(() => page.locator(".document-list tbody b").allTextContents());

chromiumTest("documents are searched, filtered, sorted and edited in bulk", async () => {
  const desk = await openDesk({ slips: SLIPS });
  const { page, press } = desk;
  await desk.sees("Latest");
  await press("Control+f");
  await page.getByRole("searchbox").waitFor();
  await page.keyboard.type("hamm");
  await listed(page).toEqual(["Alpha <b>Tools</b>"]);
  await press("Enter");
  await opened(page, 1);
  await press("Escape");
  await listed(page).toEqual(["Alpha <b>Tools</b>"]);
  await page.getByRole("searchbox").fill("약국");
  await listed(page).toEqual(["햇살약국"]);
  await page.getByRole("searchbox").fill("nowhere");
  await desk.button("Show all").click();

  await desk.button("Filters").click();
  await desk.box("Total up to").fill("100");
  await desk.button("Total").click();
  await listed(page).toEqual(["Beta Books", "Alpha <b>Tools</b>"]);
  await press("Control+a");
  await desk.sees("2 selected");
  await expectAccessible(page);
  await desk.button("Edit").click();
  await desk.box("Account").fill("6815");
  await expectAccessible(page);
  await press("Enter");
  await desk.sees("2 documents changed");
  const accounts = await Promise.all([1, 2, 3].map(async (id) => (await desk.document(id)).account));
  expect(accounts).toEqual(["6815", null, "6815"]);
});

chromiumTest("a long list draws only the rows in sight, and comes back to where it was left", async () => {
  const desk = await openDesk({ at: "/documents" });
  const { page } = desk;
  desk.library.write(() => {
    for (let n = 1; n <= 300; n++) addDocument(desk.library, { merchant: `Shop ${n}`, total: `${n}.00` });
  });
  await desk.sees("300 documents");
  await page.locator("tbody").evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
  await page.getByText("Shop 1", { exact: true }).waitFor();
  expect(await page.getByRole("row").count()).toBeLessThan(30);
  await page.getByText("Shop 2", { exact: true }).click();
  await opened(page, 2);
  await desk.sees("299 of 300");
  await desk.button("Back to the list").click();
  await page.locator("tr[aria-current]").getByText("Shop 2", { exact: true }).waitFor();
});

chromiumTest("the trash restores, and erasing a confirmed record takes an override", async () => {
  const desk = await openDesk({ slips: SLIPS, at: "/documents" });
  const { page, press } = desk;
  await desk.api("POST", "/documents/confirm", { ids: [1] });
  await listed(page).toHaveLength(3);
  await press("ArrowDown", "Space", "ArrowDown", "Space", "ArrowDown", "Space", "Delete");
  await desk.sees("3 documents moved to the trash");

  await page.getByRole("link", { name: "Trash" }).click();
  await page.getByRole("checkbox", { name: "Beta Books" }).click();
  await desk.button("Restore").click();
  await listed(page).toHaveLength(2);
  await desk.button("Empty the trash").click();
  await desk.button("Erase for good").click();
  await desk.sees(/1 confirmed record must be kept until/);
  await expectAccessible(page);
  expect(await desk.button("Erase for good").isDisabled()).toBe(true);
  await page.getByLabel("Erase in spite of the keep-until date").click();
  await desk.button("Erase for good").click();
  await desk.sees("The trash is empty");
  expect(await desk.api("POST", "/documents/ids", {})).toEqual([3]);
});

chromiumTest("spending is charted one currency at a time", async () => {
  const desk = await openDesk({ slips: SLIPS, at: "/charts" });
  const { page } = desk;
  await page.getByRole("img", { name: "Jan 2026: $30.00; Feb 2026: $0.00; Mar 2026: $8.50" }).waitFor();
  expect(await page.locator(".figures dd").allTextContents()).toEqual(["$38.50", "$5.00", "2"]);
  await expectAccessible(page);
  await page.getByRole("radio", { name: "KRW" }).click();
  expect(await page.locator(".figures dd").first().textContent()).toBe("₩9,000");
  await desk.button(/No category/).click();
  await listed(page).toEqual(["햇살약국"]);
});

chromiumTest("what a correction teaches is shown, can be edited, and reaches the next document", async () => {
  const misread = (total: string) => receipt("8ETA B00KS", { total, phone: "020 7946 0123" });
  const desk = await openDesk({ slips: [misread("1.00")], at: "/review/1" });
  const { page } = desk;
  await desk.box("Supplier").fill("Beta Books");
  await desk.press("Enter");
  await desk.sees("Nothing to review");
  await page.getByRole("link", { name: "Suppliers" }).click();
  await desk.sees("79460123");
  await desk.box("Account").fill("6820");
  await desk.press("Enter");
  await expectAccessible(page);
  await eventually(() => desk.api("GET", "/suppliers")).toMatchObject([{ name: "Beta Books", account: "6820" }]);

  await desk.add([slipFile(misread("2.00"))]);
  await desk.go("/review/2");
  await opened(page, 2);
  expect(await desk.box("Supplier").inputValue()).toBe("Beta Books");
  expect(await desk.box("Account").inputValue()).toBe("6820");
});
