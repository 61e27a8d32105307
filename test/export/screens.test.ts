import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect } from "vitest";
import { chromiumTest, expectAccessible, openDesk } from "../support/desk.ts";
import type { Slip } from "../support/slips.ts";
import { AT_19, datevFields, records } from "./books.ts";

const slip = (merchant: string, total: string, fields = {}, extras = {}): Slip => ({
  fields: { merchant, total, date: "2026-03-04", currency: "EUR", ...fields },
  ...extras,
});
const SLIPS = [
  slip("Papier Nord", "119.00", { number: "RE 2026.14" }, { ...AT_19, kind: "invoice" }),
  slip("Trattoria Roma", "62.00"),
  slip("Oak Hardware", "40.00", { currency: "USD" }),
  slip("Smudged Kiosk", "9.00", {}, { status: "review" }),
];
const business = { country: "DE", currency: "EUR" };

chromiumTest("an export is previewed, completed with a rate, saved, and remembered", async () => {
  const desk = await openDesk({ slips: SLIPS, business, at: "/export" });
  const { page } = desk;
  const save = async (name: string) => {
    const [download] = await Promise.all([page.waitForEvent("download"), desk.button(name).first().click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  };
  await page.getByLabel("Format").selectOption("datev");
  await desk.sees("2 documents are left out");
  await expectAccessible(page);
  await page.getByLabel(/^Rate for USD/).fill("0,9");
  await desk.press("Enter");
  await desk.button("Accounts and tax").click();
  await page.getByLabel("Adviser number").fill("29098");
  await desk.button("Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  const file = await save("Export 3 documents");
  expect(file.name).toMatch(/^EXTF_.*\.csv$/);
  const [header, , ...rows] = datevFields(file.bytes);
  expect([header![10], ...rows.map(([amount]) => amount)]).toEqual(["29098", "119,00", "62,00", "36,00"]);
  await desk.button("Done").click();
  expect((await save("Save again, unchanged")).bytes).toEqual(file.bytes);
  await page.getByLabel("Only what is new since last time").click();
  await desk.sees("There is nothing to export");
  await page.getByLabel("Format").selectOption("xero");
  expect(Object.keys(unzipSync((await save("Export 3 documents")).bytes))).toHaveLength(2);
  await desk.go("/review/1");
  await desk.sees(/^Exported as/);
});

chromiumTest("a statement is imported, matched with a tip, and what lacks a receipt is saved", async () => {
  const desk = await openDesk({ slips: SLIPS, business, at: "/bank" });
  const { page } = desk;
  const rows = [
    "Date,Description,Amount",
    "05/03/2026,PAPIER NORD,-119.00",
    "06/03/2026,TRATTORIA ROMA,-70.00",
    "07/03/2026,Wages,-2000.00",
    "08/03/2026,Taxi,-18.00",
  ];
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), desk.button("Import a statement").click()]);
  await chooser.setFiles({ name: "march.csv", mimeType: "text/csv", buffer: Buffer.from(rows.join("\n")) });
  await desk.sees("Choose the date order");
  await page.getByLabel("Date order").selectOption("dmy");
  await desk.sees("4 lines");
  await expectAccessible(page);
  await desk.button("Import").click();
  await desk.button("Match").click();
  await desk.sees("The sums differ by");
  await desk.button("Match", page.getByRole("dialog")).click();
  await desk.sees("Matched · 2");
  await desk.button("More", page.getByRole("row", { name: /Wages/ })).click();
  await page.getByRole("menuitem", { name: /Never for/ }).click();
  await desk.sees("Lacking a receipt · 1");
  await expectAccessible(page);
  await desk.button("Save list").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  expect(records(readFileSync(await download.path()), ";")).toMatchObject([{ Payee: "Taxi", Amount: "-18,00" }]);
});
