// Counts the keys and clicks that make a labelled set right, by pressing them in the real page. The reviewer knows the
// truth, and retypes a wrong value whole unless it is a runner-up.
//   node scripts/desk/keystrokes.js SET_DIR [--items] [--country US --currency USD] [--keep DIR]
import { cpSync, existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { inScratchFolder } from "../../dist/bench/library/scratch.js";
import { atDesk, counterfoil, setUp } from "./browser.js";

const {
  values: flags,
  positionals: [set],
} = parseArgs({
  allowPositionals: true,
  options: {
    items: { type: "boolean" },
    country: { type: "string" },
    currency: { type: "string" },
    keep: { type: "string" },
  },
});
const truths = readFileSync(join(set, "truth.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const count = { documents: 0, opened: 0, wrongValues: 0, wrongInReady: 0, keys: 0, clicks: 0, leftWrong: 0 };

const fold = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

function isRight(name, value, wanted, truth) {
  if (!value) return false;
  if (/^-?\d+(\.\d+)?$/.test(wanted)) return Number(value) === Number(wanted);
  return name === "merchant" && truth.shortMerchant ? fold(value).includes(fold(wanted)) : fold(value) === fold(wanted);
}

/** Pairs each true item with a row: first those that agree in name and amount, then in either. */
function pairItems(rows, truth) {
  const [spare, missing, pairs] = [[...rows], [...(truth.items ?? [])], []];
  for (const agreeing of [["name", "total"], ["total"], ["name"]]) {
    for (const item of [...missing]) {
      const row = spare.find(({ cells }) =>
        agreeing.every((name) => item[name] && isRight(name, cells[name]?.value, item[name], truth)),
      );
      if (row) pairs.push([...spare.splice(spare.indexOf(row), 1), ...missing.splice(missing.indexOf(item), 1)]);
    }
  }
  return { spare, missing, pairs };
}

function faultsOf(document, truth) {
  const wrongIn = (cells, values, prefix) =>
    Object.entries(values).flatMap(([name, wanted]) => {
      if (isRight(name, cells[name]?.value, wanted, truth)) return [];
      const runnerUp = cells[name]?.runnersUp?.findIndex(({ value }) => isRight(name, value, wanted, truth)) ?? -1;
      return { slot: prefix + name, wanted, runnerUp };
    });
  const { spare, missing, pairs } = flags.items
    ? pairItems(document.items, truth)
    : { spare: [], missing: [], pairs: [] };
  const values = [
    ...wrongIn(document.fields, truth.fields, ""),
    ...pairs.flatMap(([row, item]) => wrongIn(row.cells, item, `${row.id}.`)),
  ];
  return { values, spare, missing, total: values.length + spare.length + missing.length };
}

async function review({ page, served, go }) {
  function press(key) {
    count.keys++;
    return page.keyboard.press(key);
  }
  function click(locator) {
    count.clicks++;
    return locator.click();
  }
  function type(text) {
    count.keys += [...text].length;
    return page.keyboard.type(text);
  }
  const slotsFocusedAndInDoubt = () =>
    page.$$eval("input:focus, input[data-doubt]", (inputs) =>
      inputs.map((input) => [input.dataset.slot, input.matches(":focus")]),
    );

  async function reach(slot) {
    const slots = await slotsFocusedAndInDoubt();
    const here = slots.findIndex(([, isFocused]) => isFocused);
    if (slots[here]?.[0] === slot) return;
    await (slots[here + 1]?.[0] === slot ? press("Tab") : click(page.locator(`[data-slot="${slot}"]`)));
  }

  async function mend({ values, spare, missing }) {
    for (const { slot, wanted, runnerUp } of values) {
      await reach(slot);
      for (let turn = 0; turn <= runnerUp; turn++) await press("F2");
      if (runnerUp < 0) await type(wanted);
    }
    for (const row of spare) {
      await reach(`${row.id}.name`);
      await press("Alt+x");
      await page.locator(`[data-slot="${row.id}.name"]`).waitFor({ state: "detached" });
    }
    for (const { name, total } of missing) {
      const rows = await page.locator("[data-slot$='.name']").count();
      await press("Alt+i");
      await page.locator("[data-slot$='.name']").nth(rows).and(page.locator(":focus")).waitFor();
      await type(name);
      if (total) await click(page.locator("[data-new-row] [data-slot$='.total']")).then(() => type(total));
    }
  }

  const faults = async (id) => {
    const document = await served.json(`/api/documents/${id}`);
    return {
      document,
      ...faultsOf(
        document,
        truths.find(({ file }) => basename(file) === basename(document.fileName)),
      ),
    };
  };
  const idsOf = (...statuses) => served.json("/api/documents/ids", { statuses, sort: "added" });

  await page.getByRole("heading", { name: "Inbox" }).waitFor();
  count.documents = (await idsOf()).length;
  // Enter opens the first, and each document that is confirmed opens the next. One that is ready takes a click.
  count.keys++;
  for (const id of [...(await idsOf("review")), ...(await idsOf("ready"))]) {
    const { document, ...found } = await faults(id);
    if (document.status === "ready" && found.total === 0) continue;
    if (document.status === "ready")
      [count.clicks, count.wrongInReady] = [count.clicks + 1, count.wrongInReady + found.total];
    await go(`/review/${id}`);
    await page.locator(`.review[data-document="${id}"]`).waitFor();
    await mend(found);
    // With Control, Enter does not stop at doubts that the reviewer has seen to be right.
    await press("Control+Enter");
    await page.locator(`.review[data-document="${id}"]`).waitFor({ state: "detached" });
    [count.opened, count.wrongValues] = [count.opened + 1, count.wrongValues + found.total];
  }
  await go("/inbox");
  if ((await idsOf("ready")).length > 0) {
    await click(page.getByRole("button", { name: "Confirm ready" }));
    const focused = await page.locator(".dialog :focus").evaluate((element) => element.tagName);
    await press(focused === "INPUT" ? "Control+Enter" : "Enter");
    await page.locator(".dialog").waitFor({ state: "detached" });
  }
  for (const id of await idsOf()) count.leftWrong += (await faults(id)).total;
  count.leftUnconfirmed = (await idsOf("review", "ready")).length;
}

await inScratchFolder(async (scratch) => {
  const folder = join(scratch, "library");
  if (!existsSync(flags.keep ?? folder)) {
    setUp(flags.keep ?? folder, { country: flags.country, currency: flags.currency });
    counterfoil("import", ...new Set(truths.map(({ file }) => join(set, file))), "--library", flags.keep ?? folder);
  }
  if (flags.keep) cpSync(flags.keep, folder, { recursive: true });
  await atDesk(folder, {}, review);
  console.log(JSON.stringify(count, null, 2));
});
