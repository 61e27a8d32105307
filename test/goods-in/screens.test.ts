import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect } from "vitest";
import { prepareZXingModule, writeBarcode } from "zxing-wasm/writer";
import { getDelivery } from "../../src/goods-in/record.ts";
import { packagePath } from "../../src/paths.ts";
import { createReader } from "../../src/reader/reader.ts";
import { records } from "../export/books.ts";
import { drop } from "../renderer/gestures.ts";
import { chromiumTest, type Desk, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import type { Slip } from "../support/slips.ts";

const GTIN = "04012345678901";

/** As a keyboard-wedge scanner types a code: Ctrl+] for the separator, and Enter twice for CR and LF. */
async function wedge({ page, press }: Desk, lot: string, expiry: string) {
  await page.keyboard.type(`01${GTIN}10${lot}`);
  await press("Control+]");
  await page.keyboard.type(`17${expiry.slice(2).replaceAll("-", "")}21/?`);
  await Promise.all([
    page.keyboard.down("Enter"),
    page.keyboard.up("Enter"),
    page.keyboard.down("Enter"),
    page.keyboard.up("Enter"),
  ]);
}

async function sayWho(desk: Desk) {
  await desk.box("Add a name").fill("Clerk");
  await desk.button("Add").click();
  await desk.page.locator("[data-slot-button]:focus").waitFor();
}

chromiumTest("from dropping a shipping note to finding its lot in a recall", async () => {
  const desk = await openDesk({ reader: () => createReader({ workers: 1 }), at: "/goods-in" });
  const { page } = desk;
  await desk.sees("No deliveries yet");
  await drop(page, [{ name: "note.jpg", buffer: readFileSync(packagePath("assets", "samples", "shipping-note.jpg")) }]);
  await page.getByRole("row").getByRole("link").click({ timeout: 100_000 });
  await sayWho(desk);
  const { lines } = getDelivery(desk.library, 1);
  expect(lines).toHaveLength(4);
  await eventually(() => page.locator(".check .snippet image").count()).toBe(8);
  await expectAccessible(page);

  await wedge(desk, lines[2]!.lot!, lines[2]!.expiry!);
  await desk.sees("2 of 8 values confirmed");
  expect(getDelivery(desk.library, 1).lines.map(({ lotCheck }) => lotCheck)).toEqual([null, null, "scan", null]);
  await page.waitForTimeout(200);
  for (let done = 3; done <= 8; done++) {
    await page.locator('[aria-pressed="false"]:focus').waitFor();
    await desk.press("Enter");
    await desk.sees(`${done} of 8 values confirmed`);
  }
  await page.locator("[data-sign]:focus").waitFor();
  await desk.press("Enter");
  await desk.button("Sign off as Clerk").click();
  await desk.button("Unlock").waitFor();
  expect((await page.pdf()).length).toBeGreaterThan(0);

  await desk.button("Deliveries").click();
  await page.getByText("Register", { exact: true }).click();
  await desk.button("Save list").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  expect(records(readFileSync(await download.path())).map(({ Lot }) => Lot)).toEqual(lines.map(({ lot }) => lot));

  await page.getByText("Recall", { exact: true }).click();
  await page.getByRole("searchbox").fill(lines[0]!.lot!.replace("8", "B"));
  await desk.sees("1 delivery may hold this lot");
  expect(await page.getByRole("row").last().innerText()).toMatch(/Look-alike[\s\S]*Signed/);
  await expectAccessible(page);
});

const NOTE: Slip = {
  kind: "shippingNote",
  status: "review",
  fields: { merchant: "Nord Pharma", number: "LS-1001", date: "2026-03-04" },
  items: [{ name: "Ibuprofen", lot: "K4O1", expiry: "2028-05", quantity: "10" }],
};

chromiumTest(
  "a scan into a text box leaves the box as it was, and a pack that differs waits for a decision",
  async () => {
    const desk = await openDesk({ slips: [NOTE], at: "/goods-in/1" });
    await sayWho(desk);
    await desk.box("Order number").fill("PO-7");
    await wedge(desk, "K401", "2028-05-31");
    await desk.sees("This pack differs from the note");
    expect(await desk.box("Order number").inputValue()).toBe("PO-7");
    await desk.button("Record the pack’s").click();
    await desk.sees("The note says K4O1");
    await eventually(() => getDelivery(desk.library, 1)).toMatchObject({
      orderNumber: "PO-7",
      lines: [{ lot: "K401" }],
    });
  },
);

chromiumTest("a DataMatrix held up to the camera confirms its line", async () => {
  const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("zxing-wasm/writer/zxing_writer.wasm"));
  prepareZXingModule({ overrides: { wasmBinary: wasmBinary as any } });
  const { image } = await writeBarcode(`(01)${GTIN}(10)K4O1(17)280500`, {
    format: "DataMatrix",
    options: "gs1",
    scale: 6,
  });
  const desk = await openDesk({ slips: [NOTE], at: "/goods-in/1" });
  await sayWho(desk);
  await desk.page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
      const context = Object.assign(canvas.getContext("2d")!, { fillStyle: "white" });
      setInterval(() => {
        context.fillRect(0, 0, 640, 480);
        context.drawImage(picture, 250, 170);
      }, 100);
      navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
    },
    [...new Uint8Array(await image!.arrayBuffer())],
  );
  await desk.button("Scan with the camera").click();
  await eventually(() => getDelivery(desk.library, 1).lines).toMatchObject([{ lotCheck: "scan", expiryCheck: "scan" }]);
});
