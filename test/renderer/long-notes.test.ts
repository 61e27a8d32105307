import { expect } from "vitest";
import { changeDelivery } from "../../src/goods-in/changes.ts";
import { getDelivery } from "../../src/goods-in/record.ts";
import { chromiumTest, type Desk, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import type { Slip } from "../support/slips.ts";
import { focusedName } from "./gestures.ts";
import { doubtful, receipt } from "./papers.ts";

function note(number: string, lines: number, lacking?: number): Slip {
  const items = Array.from({ length: lines }, (_, index) => ({
    name: `Product ${index + 1}`,
    lot: `K${index + 1}`,
    quantity: "10",
    ...(index !== lacking && { expiry: "2099-05" }),
  }));
  return { kind: "shippingNote", status: "review", fields: { merchant: "Nord Pharma", number }, items };
}

async function checkAs(desk: Desk, path: string) {
  await desk.go(path);
  await desk.button("Clerk", desk.dialog).click();
  await desk.page.locator("[data-slot-button]:focus").waitFor();
  await desk.page.locator(".sheet image").waitFor();
}

chromiumTest("a long grid draws few rows, and the keys still reach every one", async () => {
  const items = Array.from({ length: 120 }, (_, index) => ({
    name: `Part ${index + 1}`,
    total: [60, 90].includes(index + 1) ? doubtful("1.00") : "1.00",
  }));
  const desk = await openDesk({ slips: [receipt("Parts", { total: doubtful("120.00") }, { items })], at: "/review/1" });
  const { page, press } = desk;
  await eventually(() => focusedName(page)).toBe("Total");
  expect(await page.locator("[data-slot$='.name']").count()).toBeLessThan(40);
  await expectAccessible(page);
  const steps = { Tab: [60, 90], "Shift+Tab": [60], ArrowDown: [61, 62], ArrowUp: [61] };
  for (const [key, rows] of Object.entries(steps)) {
    for (const row of rows) {
      await press(key);
      expect(await focusedName(page)).toBe(`Amount, item ${row}`);
    }
  }
  await press("Alt+x");
  await eventually(() => desk.box("Item, item 61").inputValue()).toBe("Part 62");
  expect(await focusedName(page)).toBe("Amount, item 61");
  await press("Alt+i");
  await eventually(() => focusedName(page)).toBe("Item, item 120");
});

chromiumTest("goods-in goes to far lines, stops to type what was not read, and leads to the next note", async () => {
  const desk = await openDesk({ slips: [note("LS-1001", 30, 24), note("LS-2002", 1)] });
  const { page, press } = desk;
  const link = page.getByRole("link", { name: /Goods-in/ });
  expect(await link.innerText()).toBe("Goods-in");
  await desk.api("PUT", "/goods-in/staff", { name: "Clerk", isOnList: true });
  await eventually(() => link.innerText()).toMatch(/2$/);
  for (const [index, line] of getDelivery(desk.library, 1).lines.entries()) {
    for (const name of [0, 24].includes(index) ? [] : (["lot", "expiry"] as const))
      changeDelivery(desk.library, 1, "Clerk", { op: "confirm", line: line.line, name, value: line[name] });
  }
  await checkAs(desk, "/goods-in/1");
  expect(await page.locator("[data-line]").count()).toBeLessThan(12);
  for (const done of [57, 58, 59]) {
    await page.locator('[aria-pressed="false"]:focus').waitFor();
    await press("Enter");
    await desk.sees(`${done} of 60 values confirmed`);
  }
  await page.getByRole("region", { name: "25. Product 25" }).locator("input:focus").waitFor();
  await page.keyboard.type("2098-01", { delay: 40 });
  await press("Enter");
  await page.locator("[data-sign]:focus").waitFor();
  await press("Enter");
  await desk.button("Sign off as Clerk").click();
  await eventually(() => focusedName(page)).toBe("Next delivery");
  expect(getDelivery(desk.library, 1).lines[24]!.expiry).toBe("2098-01");
  await press("Enter");
  await desk.sees("0 of 2 values confirmed");
});
