import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startScanner } from "../capture/escl-server.ts";
import { chromiumTest, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import { slipFile } from "../support/slips.ts";

const filesOf = (desk: any) => desk.library.sql("SELECT name, source FROM files").all();

chromiumTest("a scanner is added by its address, jams, keeps its pages and is remembered", async () => {
  const scanner = await startScanner({ sheets: 5, faultAfter: 2 });
  onTestFinished(async () => void (await scanner.close()));
  const desk = await openDesk();
  const { page } = desk;
  const openDialog = async () => {
    await desk.button("Add documents").click();
    await page.getByRole("menuitem", { name: /Scan/ }).click();
  };
  await openDialog();
  await desk.box("Or its IP address").fill(`127.0.0.1:${scanner.port}`);
  await desk.press("Enter");
  await page.getByLabel("Paper").selectOption("feeder");
  await desk.button("Scan", page.getByRole("dialog")).click();
  await desk.sees(/jammed.*2 pages were added/);
  await expectAccessible(page);
  expect(filesOf(desk)).toEqual([{ name: expect.stringMatching(/^Scan .*\.pdf$/), source: "scan" }]);

  await desk.restart();
  await openDialog();
  await eventually(() => page.getByLabel("Paper").inputValue()).toBe("feeder");
});

chromiumTest("a watched folder brings in what arrived while the app was closed", async () => {
  const desk = await openDesk({ at: "/settings/folders" });
  const folder = join(desk.home, "Scans");
  mkdirSync(folder);
  const choose = async (...steps: (string | RegExp)[]) => {
    await desk.button("Watch a folder").click();
    const dialog = desk.page.getByRole("dialog");
    for (const step of steps) await desk.button(step, dialog).click();
    await dialog.locator("[type=submit]").click();
  };
  await choose(/counterfoil-test/);
  await desk.sees("Everything in this folder would be taken for a document");
  await choose(/counterfoil-test/, "Scans");
  await desk.sees("Watching");
  await expectAccessible(desk.page);

  await desk.stop();
  writeFileSync(join(folder, "taxi.jpg"), slipFile({ fields: { merchant: "Quay Cabs" } }).buffer);
  await desk.restart();
  await desk.sees("Quay Cabs");
  expect(filesOf(desk)).toEqual([{ name: "taxi.jpg", source: "watch" }]);
});
