import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { chromiumTest, type Desk, eventually, expectAccessible, openDesk } from "../support/desk.ts";
import { slipFile } from "../support/slips.ts";
import { drop, paste } from "./gestures.ts";
import { receipt } from "./papers.ts";

const fileNames = ({ library }: Desk) =>
  library
    .sql<any>("SELECT name FROM files ORDER BY id")
    .all()
    .map(({ name }) => name);

chromiumTest("first run asks whose books these are, and each client's library is kept apart", async () => {
  const desk = await openDesk({ business: null });
  const { page } = desk;
  await desk.box("Business name").fill("Harbour Bakery");
  await desk.select("Country").selectOption({ label: "Germany" });
  await desk.select("Currency").selectOption("EUR");
  await expectAccessible(page);
  await desk.button("Start").click();
  await desk.sees("Drop your receipts here");
  await expectAccessible(page);
  expect((await desk.api("GET", "/status")).open.business).toEqual({
    name: "Harbour Bakery",
    country: "DE",
    currency: "EUR",
  });
  await drop(page, [slipFile(receipt("Flour Mill"))]);
  await desk.sees("1 document");

  await desk.button("Harbour Bakery").click();
  await desk.box("New library’s name").fill("Second Client");
  await expectAccessible(page);
  await desk.press("Enter");
  await desk.button("Skip").click();
  await desk.sees("Drop your receipts here");
  expect(await page.getByText("Flour Mill").count()).toBe(0);
  await desk.button("Second Client").click();
  await desk.button(/Harbour Bakery/, desk.dialog).click();
  await desk.sees("Flour Mill");
});

chromiumTest("paper comes in by paste, picker, dropped folder and camera", async () => {
  const desk = await openDesk({ permissions: ["camera"] });
  const { page } = desk;
  const chooser = page.waitForEvent("filechooser");
  await desk.button("Choose files").click();
  await (await chooser).setFiles([slipFile(receipt("Picked"))]);
  await desk.sees("1 file added.");
  await paste(page, [slipFile(receipt("Picked")), slipFile(receipt("Pasted"))]);
  await desk.sees("1 file added. 1 file was already in the library.");

  const folder = join(desk.home, "March");
  mkdirSync(join(folder, "week 2"), { recursive: true });
  for (const name of ["10.jpg", "2.jpg", "week 2/3.jpg", ".DS_Store"])
    writeFileSync(join(folder, name), slipFile(receipt(name)).buffer);
  const devTools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    if (type === "drop") await desk.sees("Drop to add");
    await devTools.send("Input.dispatchDragEvent", {
      type,
      x: 500,
      y: 400,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await desk.sees("3 files added.");

  await desk.button("Add documents").click();
  await page.getByRole("menuitem", { name: "Use the camera" }).click();
  await desk.button("Take photo").click();
  await eventually(() => fileNames(desk)).toEqual([
    "Picked.jpg",
    "Pasted.jpg",
    "2.jpg",
    "10.jpg",
    "3.jpg",
    expect.stringMatching(/^camera .*\.jpg$/),
  ]);
});

chromiumTest("a paused queue survives a restart, and a file that fails stays in the inbox with its cause", async () => {
  const desk = await openDesk();
  const { page } = desk;
  await desk.api("PUT", "/queue", { isPaused: true });
  await desk.sees("Drop your receipts here");
  const files = [
    { name: "torn.jpg", buffer: Buffer.from("torn") },
    slipFile(receipt("Bank", {}, { password: "1234" })),
    slipFile(receipt("Fine")),
  ];
  await drop(page, files);
  await desk.sees("3 files added.");
  await desk.restart();
  await desk.sees("0 of 3 read");
  await desk.button("Resume reading").click();
  await desk.sees("The picture is damaged or cut off.");
  await page.getByRole("row", { name: /Fine/ }).waitFor();
  await expectAccessible(page);

  await page.getByLabel("Password").fill("1234");
  await desk.press("Enter");
  await page.getByRole("row", { name: /Bank/ }).waitFor();
  await desk.button("Dismiss torn.jpg").click();
  await page.getByText("torn.jpg").waitFor({ state: "hidden" });
  await desk.button("Undo").click();
  await desk.sees("torn.jpg");
});

chromiumTest(
  "ready documents are confirmed in bulk, without duplicates, each new supplier's name shown once",
  async () => {
    const twin = (text: string) => receipt("Twin Store", { number: "A-100", total: "5.00" }, { text });
    const slips = [
      receipt("8akery"),
      receipt("8akery", { date: "2026-05-05", total: "3.10" }),
      twin("one"),
      twin("two"),
    ];
    const desk = await openDesk({ slips });
    await desk.button("Confirm ready").click();
    await desk.sees("2 possible duplicates are left out.");
    expect(await desk.dialog.getByRole("textbox").count()).toBe(1);
    await desk.dialog.locator(".snippet image").waitFor();
    await expectAccessible(desk.page);
    await desk.box("8akery").fill("Bakery");
    await desk.press("Enter");
    await desk.sees("2 documents confirmed");
    const { documents } = await desk.api("POST", "/documents/list", { sort: "added" });
    expect(documents.map(({ merchant, status }: any) => `${merchant} ${status}`)).toEqual([
      "Bakery confirmed",
      "Bakery confirmed",
      "Twin Store ready",
      "Twin Store ready",
    ]);
  },
);
