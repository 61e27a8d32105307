import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished } from "vitest";
import { loadPurchases } from "../../src/export/purchases.ts";
import { GGUF_HEADER } from "../llm/pages.ts";
import { chromiumTest, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import { scratchFolder, setVariable } from "../support/scratch.ts";

const GGUF = process.env.COUNTERFOIL_TEST_GGUF;
const FUEL = {
  fields: { merchant: "Moor Garage", date: "2026-03-25", currency: "GBP", total: "64.20" },
  text: "Number plate AB12CDE",
};

chromiumTest(
  "a download shows its progress and pauses, and a damaged model leaves reading alone",
  async () => {
    const hub = createServer((_, response) => response.write(Buffer.alloc(3_000_000)));
    await new Promise<void>((resolve) => hub.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => hub.close().closeAllConnections());
    setVariable("HF_ENDPOINT", `http://127.0.0.1:${(hub.address() as AddressInfo).port}`);
    setVariable("COUNTERFOIL_MODELS", scratchFolder());
    const desk = await openDesk({
      at: "/settings/models",
      slips: [{ fields: { merchant: "A" }, text: "9.99", status: "review" }],
    });
    await desk.sees("None is installed");
    await desk.button("Download", desk.page.locator(".choices > *", { hasText: "Qwen3.5 2B" })).click();
    await desk.page.getByRole("progressbar", { name: "Qwen3.5 2B" }).waitFor();
    await desk.button("Pause").click();
    await desk.button("Go on").waitFor();

    mkdirSync(join(desk.home, "Stick"));
    for (const name of ["a.gguf", "b.gguf"]) writeFileSync(join(desk.home, "Stick", name), GGUF_HEADER);
    await desk.button("Add from a folder").click();
    const dialog = desk.page.getByRole("dialog");
    for (const step of [/counterfoil-test/, "Stick"]) await desk.button(step, dialog).click();
    await desk.sees(join(desk.home, "Stick"));
    await dialog.locator("[type=submit]").click();
    await desk.button("b.gguf").click();
    // The damage shows only once a worker has loaded llama.cpp, and that worker gives way to all else on the machine.
    await desk.page.getByText(/b\.gguf is damaged/).waitFor({ timeout: 240_000 });
    await desk.page.getByText(/b\.gguf is damaged/).scrollIntoViewIfNeeded();
    await expectAccessible(desk.page);
    await desk.add([{ name: "b.jpg", buffer: Buffer.from(JSON.stringify(FUEL)) }]);
    expect((await desk.api("GET", "/documents/2")).fields.total.value).toBe("64.20");
  },
  300_000,
);

describe.skipIf(!GGUF)("with a real language model", () => {
  chromiumTest("an own field is suggested in the background, and is exported only once it is taken", async () => {
    const models = scratchFolder();
    mkdirSync(join(models, "language"));
    symlinkSync(GGUF!, join(models, "language", "test.gguf"));
    setVariable("COUNTERFOIL_MODELS", models);
    const desk = await openDesk({ at: "/settings/lists", slips: [FUEL] });
    const card = desk.page.getByRole("region", { name: "Your own fields" });
    await desk.box("Name", card).fill("Number plate");
    await desk.press("Enter");
    await card.getByRole("cell", { name: "Number plate", exact: true }).waitFor();

    await desk.go("/review/1");
    await desk.button("Use").waitFor({ timeout: 100_000 });
    await desk.button("Use").scrollIntoViewIfNeeded();
    await expectAccessible(desk.page);
    const exported = () => [...loadPurchases(desk.library, [1])].map(({ own }) => own?.["Number plate"]);
    expect(exported()).toEqual([null]);
    const { own } = await desk.api("GET", "/documents/1/suggestions");
    await desk.button("Use").click();
    await eventually(exported).toEqual([own[1]]);
    await eventually(() => desk.box("Number plate").inputValue()).toBe(own[1]);
  });
});
