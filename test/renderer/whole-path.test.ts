import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { createReader } from "../../src/reader/reader.ts";
import { chromiumTest, eventually, openDesk } from "../support/desk.ts";
import { drop } from "./gestures.ts";

chromiumTest("a dropped receipt is read by real OCR, corrected, and exported so after a restart", async () => {
  const desk = await openDesk({ reader: () => createReader({ workers: 1 }), business: null });
  const { page } = desk;
  await desk.button("Skip").click();
  await desk.sees("Drop your receipts here");
  await drop(page, [{ name: "receipt.jpg", buffer: readFileSync(packagePath("assets", "samples", "receipt.jpg")) }]);
  await page.getByRole("progressbar").waitFor();
  await page
    .getByRole("region", { name: "Latest" })
    .getByRole("button", { name: /23\.20/ })
    .click({ timeout: 100_000 });

  await page.locator(".sheet image").waitFor();
  expect(await desk.box("Total").inputValue()).toBe("23.20");
  await desk.box("Supplier").fill("Orgo & Sons");
  await desk.press("Control+Enter");
  await eventually(() => desk.library.sql("SELECT merchant, status FROM current_documents").all()).toEqual([
    { merchant: "Orgo & Sons", status: "confirmed" },
  ]);

  await desk.restart("/review/1");
  expect(await desk.box("Supplier").inputValue()).toBe("Orgo & Sons");

  await page.getByRole("link", { name: "Export" }).click();
  await page.getByLabel("Format").selectOption("csv");
  const [download] = await Promise.all([page.waitForEvent("download"), desk.button("Export 1 document").click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/Orgo & Sons.*23\.20/);
});

chromiumTest("Try a sample queues the shipped samples", async () => {
  const desk = await openDesk();
  await desk.api("PUT", "/queue", { isPaused: true });
  await desk.button("Try a sample").click();
  await desk.page.getByRole("region", { name: "Latest" }).getByText("receipt.jpg").waitFor();
});
