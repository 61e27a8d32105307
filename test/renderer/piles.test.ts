import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { chromiumTest, type Desk, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import { slipFile } from "../support/slips.ts";
import { focusedName, opened } from "./gestures.ts";
import { doubtful, receipt } from "./papers.ts";

const listed = async (desk: Desk, query = {}) =>
  (await desk.api("POST", "/documents/list", { sort: "added", ...query })).documents;

chromiumTest(
  "new suppliers in doubt come first, Enter steps through them, and each can be given a category",
  async () => {
    const ready = (name: string, total: string) =>
      receipt(name, { merchant: doubtful(name), total }, { status: "ready" });
    const desk = await openDesk({ slips: [receipt("Clear Shop"), ready("8akery", "1.00"), ready("Gar4ge", "2.00")] });
    const { page, press } = desk;
    await desk.button("Confirm ready").click();
    await eventually(() => focusedName(page)).toBe("8akery");
    await desk.select("Category, Clear Shop").selectOption("usual");
    await desk.select("Category, Clear Shop").selectOption({ label: "Office supplies" });
    await expectAccessible(page);
    await desk.box("8akery").fill("Bakery");
    await press("Enter");
    expect(await focusedName(page)).toBe("Gar4ge");
    await page.keyboard.type("Garage");
    await press("Enter");
    await desk.sees("3 documents confirmed");

    await desk.add([slipFile(receipt("Clear Shop", { total: "7.00" }))]);
    const { id } = (await desk.api("GET", "/categories")).find(({ name }: any) => name === "Office supplies");
    expect((await listed(desk)).map(({ merchant, categoryId }: any) => [merchant, categoryId])).toEqual([
      ["Clear Shop", id],
      ["Bakery", null],
      ["Garage", null],
      ["Clear Shop", id],
    ]);
  },
);

chromiumTest(
  "the pile of duplicates is settled pair by pair by keyboard, with differing figures outlined",
  async () => {
    const ticket = (text: string) => receipt("Tram", { total: "2.40" }, { text });
    const copy = (text: string) => receipt("Twin Store", { number: "A-100" }, { text });
    const desk = await openDesk({
      slips: [ticket("655448"), ticket("655449"), copy("one"), copy("two")],
      at: "/charts",
    });
    const { page, press, dialog } = desk;
    await desk.sees("4 possible duplicates are counted.");
    await desk.go("/inbox/duplicates");
    await page.getByRole("row", { name: /Tram/ }).first().click();
    await eventually(() => dialog.locator(".mark").count()).toBe(2);
    await press("3");
    await opened(page, 3);
    await eventually(() => dialog.locator(".sheet image").count()).toBe(2);
    expect(await dialog.locator(".mark").count()).toBe(0);
    await press("2");
    await desk.sees("No duplicates");
    expect((await listed(desk, { isTrashed: true })).map(({ id }: any) => id)).toEqual([4]);
  },
);

chromiumTest("Enter shows a missing date once before it confirms", async () => {
  const undated = {
    fields: { merchant: doubtful("Kiosk"), currency: "USD", total: "3.00" },
    status: "review",
  } as const;
  const desk = await openDesk({ slips: [undated], at: "/review/1" });
  await eventually(() => focusedName(desk.page)).toBe("Supplier");
  await desk.press("Enter");
  expect(await focusedName(desk.page)).toBe("Date");
  expect((await desk.document(1)).status).toBe("review");
  await desk.press("Enter");
  await eventually(async () => (await desk.document(1)).status).toBe("confirmed");
});

chromiumTest(
  "a document that cannot be confirmed comes back, and Undo is offered only for the latest change",
  async () => {
    const slips = ["Cafe", "Garage"].map((name) => receipt(name, { total: doubtful("9.00") }));
    const desk = await openDesk({ slips, at: "/review/1" });
    const { page, press } = desk;
    await opened(page, 1);
    const json = { code: "diskFull", message: "The disk is full." };
    await page.route("**/documents/confirm", (route) => route.fulfill({ status: 507, json }), { times: 1 });
    await press("Enter");
    await desk.sees("The disk is full.");
    await opened(page, 1);

    await press("Enter");
    await opened(page, 2);
    await desk.button("Undo").hover();
    await page.keyboard.type("8.00");
    await press("Tab");
    await desk.button("Undo").waitFor({ state: "hidden" });
  },
);

chromiumTest(
  "a document opened from the export's preview leads back there, and the export says what it lacks",
  async () => {
    const slips = ["Cafe", "Garage"].map((name) => receipt(name, { total: doubtful("9.00") }));
    const desk = await openDesk({ slips, at: "/export" });
    await desk.page.locator(".finding summary").click();
    await desk.page.getByRole("link", { name: "Cafe" }).click();
    await opened(desk.page, 1);
    await desk.press("Enter");
    await desk.button("Export 1 document").click();
    await desk.dialog.getByText("1 document is left out").waitFor();
  },
);

chromiumTest("a picked folder keeps its order, and leaves out hidden folders", async () => {
  const desk = await openDesk();
  const folder = join(desk.home, "March");
  mkdirSync(join(folder, ".thumbnails"), { recursive: true });
  const names = ["1.jpg", "2.jpg", "9.jpg", "10.jpg", "11.jpg"];
  for (const name of [...names, ".thumbnails/1.jpg"]) writeFileSync(join(folder, name), slipFile(receipt(name)).buffer);
  await desk.page.locator("input[webkitdirectory]").setInputFiles(folder);
  await desk.sees("5 files added.");
  await eventually(async () => (await listed(desk)).map(({ fileName }: any) => fileName)).toEqual(names);
});

chromiumTest("the window asks before closing over a note that is being typed", async () => {
  const desk = await openDesk({ slips: [receipt("Cafe")], at: "/review/1" });
  const isHeld = () => desk.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await desk.box("Note").fill("Lunch");
  expect(await isHeld()).toBe(true);
  await desk.press("Tab");
  await eventually(isHeld).toBe(false);
});
