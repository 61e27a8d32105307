// Scores the tax per rate in `read --format jsonl`, on standard input, against tax-rates.json. Those are model-labelled
// rates and amounts for Softmatic's German receipts and for invoices from invoice2data and the ZUGFeRD corpus.
import { readFileSync } from "node:fs";

const labels = JSON.parse(readFileSync(new URL("tax-rates.json", import.meta.url), "utf8"));
const count = { documents: 0, right: 0, read: 0, labelled: 0 };
for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const { file, taxes = [] } = JSON.parse(line);
  const wanted = labels[file.split(/[\\/]/).at(-1)];
  if (!wanted) continue;
  const charged = taxes.filter(({ amount }) => Number(amount?.value) !== 0);
  const right = charged.filter(({ rate, amount }) => amount && wanted[rate?.value] === amount.value).length;
  if (right < Math.max(charged.length, Object.keys(wanted).length)) console.error(`${file} differs`);
  count.documents++;
  count.right += right;
  count.read += charged.length;
  count.labelled += Object.keys(wanted).length;
}
console.log(JSON.stringify({ ...count, f1: Number(((2 * count.right) / (count.read + count.labelled)).toFixed(3)) }));
