import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { COMMAND_EVENT } from "../../src/domain/commands.ts";
import { chromiumTest, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import { opened } from "./gestures.ts";
import { CAFE, receipt } from "./papers.ts";

chromiumTest("a passphrase locks the library, and the recovery key opens it", async () => {
  const desk = await openDesk({ slips: [receipt("Secret Shop")], at: "/settings/privacy" });
  const { page } = desk;
  const choose = async (passphrase: string) => {
    await page.getByLabel("New passphrase").fill(passphrase);
    await page.getByLabel("Once more").fill(passphrase);
    await desk.press("Enter");
  };
  await desk.button("Set a passphrase").click();
  await choose("correct horse");
  const recoveryKey = (await page.locator(".recovery-key").textContent())!;
  await desk.press("Escape");
  await page.getByLabel("I have put it somewhere safe").click();
  await expectAccessible(page);
  await desk.button("Done").click();

  await desk.go("/inbox");
  await desk.sees("Secret Shop");
  await desk.button("Lock").click();
  await page.getByLabel("Passphrase").fill("wrong horse");
  await desk.press("Enter");
  await desk.sees("That is not this library's passphrase");
  expect(await page.content()).not.toContain("Secret Shop");
  await expectAccessible(page);
  await desk.button("I forgot it").click();
  await desk.box("Recovery key").fill(recoveryKey);
  await choose("battery staple");
  await desk.sees("Secret Shop");

  await desk.restart();
  await page.getByLabel("Passphrase").fill("battery staple");
  await desk.press("Enter");
  await desk.sees("Secret Shop");
});

chromiumTest("a backup goes to the chosen folder, is checked, and restores as a new library", async () => {
  const desk = await openDesk({ slips: [receipt("Kept Shop")] });
  const { page, dialog } = desk;
  mkdirSync(join(desk.home, "Stick"));
  await desk.button("Choose a folder").click();
  await desk.sees("Keep confirmed records for");
  await desk.button("Choose a folder").click();
  await dialog.locator(".choices button").first().click();
  await desk.button("Stick").click();
  await dialog.getByText(join(desk.home, "Stick")).waitFor();
  await expectAccessible(page);
  await desk.button("Use this folder").click();
  await page.locator(".notice").getByText("Stick").waitFor();
  await desk.button("Back up now").click();
  await desk.sees("Backed up");
  expect(readdirSync(join(desk.home, "Stick"))).not.toEqual([]);
  await desk.button("Check now").click();
  await desk.sees("All is as it was stored. Originals: 1.");

  const before = desk.library.folder;
  await desk.button("Restore").first().click();
  await desk.button("Restore", dialog).click();
  await desk.sees("Restored as a new library");
  await desk.sees("Kept Shop");
  expect(desk.library.folder).not.toBe(before);
});

chromiumTest("language and theme are kept over a restart, and menu commands are obeyed", async () => {
  const desk = await openDesk({ slips: [CAFE], locale: "ko-KR" });
  const { page } = desk;
  await desk.sees("검토 시작");
  await page.evaluate((name) => dispatchEvent(new CustomEvent(name, { detail: "settings" })), COMMAND_EVENT);
  await desk.select("언어").selectOption("de");
  await page.getByRole("radio", { name: "Dunkel" }).click();
  await eventually(() => desk.api("GET", "/preferences")).toEqual({ language: "de", theme: "dark" });
  await desk.restart("/review/1");
  expect(await desk.box("Datum").inputValue()).toBe("4. März 2026");
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe("dark");
});

chromiumTest.each(["light", "dark"] as const)(
  "no screen has a serious axe finding in the %s theme",
  async (colorScheme) => {
    const desk = await openDesk({ slips: [CAFE, receipt("Sure Shop")], colorScheme, at: "/review/1" });
    const { page } = desk;
    await opened(page, 1);
    await expectAccessible(page);
    const visit = async (links: string) => {
      for (const link of await page.locator(links).all()) {
        await link.click();
        await page.locator(".screen").waitFor();
        await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "hidden" });
        await expectAccessible(page);
      }
    };
    await desk.api("POST", "/documents/confirm", { ids: [2] });
    await visit(".sidebar a");
    await visit(".tabs a");
  },
);
