// Draws the pictures in docs/images, from generated documents only.
//   node scripts/desk/screenshots.js
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { inScratchFolder } from "../../dist/bench/library/scratch.js";
import { packagePath } from "../../dist/paths.js";
import { atDesk, counterfoil, setUp } from "./browser.js";

const OUT = packagePath("docs", "images");
const BATCHES = { receipt: 10, restaurant: 3, invoice: 2 };

async function shoot({ page, served, go }) {
  async function save(name) {
    await page.waitForFunction(() => !document.querySelector(".thumbnail:empty, .sheet:not(:has(image)), .spin"));
    await page.waitForTimeout(500);
    await sharp(await page.screenshot())
      .png({ palette: true, effort: 10 })
      .toFile(join(OUT, `${name}.png`));
  }
  const list = async (query) => (await served.json("/api/documents/list", query)).documents;

  await page.locator("tbody tr").first().waitFor();
  await save("inbox");

  // The usual case is a receipt that reads nearly right, whichever that is with today's models.
  const receipts = await Promise.all(
    (await list({ kinds: ["receipt"], sort: "added" }))
      .filter(({ date, total }) => date && total)
      .sort((a, b) => a.doubts - b.doubts)
      .map(({ id }) => served.json(`/api/documents/${id}`)),
  );
  const hasDoubt = ({ status, fields }) =>
    status === "review" && [fields.date, fields.total].some(({ state }) => state === "doubtful");
  const fits = ({ status, items }) => status === "ready" && items.length > 2 && items.length < 7;
  const receipt = receipts.find(hasDoubt) ?? receipts.find(fits) ?? receipts[0];
  await go(`/review/${receipt.id}`);
  await page.locator(".sheet").first().waitFor();
  if (!hasDoubt(receipt)) await page.locator("[data-slot=total]").focus();
  await save("review");

  const [note] = await list({ kinds: ["shippingNote"] });
  await page.emulateMedia({ colorScheme: "dark" });
  await go(`/review/${note.id}`);
  await page.locator("[data-slot$='.lot']").first().focus();
  await save("shipping-note");

  await page.emulateMedia({ colorScheme: "light" });
  await go(`/goods-in/${note.id}`);
  await page.getByRole("textbox", { name: "Add a name" }).fill("Clerk");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.locator("[data-slot-button]:focus").waitFor();
  await page.locator(".check .snippet image").first().waitFor();
  await page.keyboard.press("Enter");
  await save("goods-in");
}

await inScratchFolder(async (scratch) => {
  const library = join(scratch, "library");
  setUp(library, { name: "Example Ltd" });
  const inputs = Object.entries(BATCHES).map(([schema, count]) => {
    const out = join(scratch, schema);
    counterfoil(
      "synth",
      "--schema",
      schema,
      "--locale",
      "en-GB,en-US",
      "--count",
      String(count),
      "--clean",
      "--seed",
      "3",
      "--out",
      out,
    );
    return join(out, "images");
  });
  counterfoil("import", ...inputs, packagePath("assets", "samples", "shipping-note.jpg"), "--library", library);
  mkdirSync(OUT, { recursive: true });
  await atDesk(library, { locale: "en-GB" }, shoot);
});
