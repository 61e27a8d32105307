// Labels for real pages that have no word annotations: from their known values, and from the sums that prove themselves.
import { amountReadings } from "../../domain/amounts.ts";
import type { Field, Reading } from "../../domain/document.ts";
import { boundsOf, centreOf } from "../../domain/geometry.ts";
import type { Token } from "../../reader/layout/tokens.ts";
import { LABELS, type Label } from "../../reader/layout/types.ts";
import { contains } from "../../reader/ocr/rects.ts";
import { keyOf } from "../../reader/text/lexicon.ts";
import { boxesOf } from "../../reader/text/print.ts";

/** A row of a `truth.jsonl`. */
export interface KnownValues {
  fields?: Partial<Record<string, string>>;
  items?: { name?: string; total?: string }[];
  /** The merchant is a trade name, which the print may give at greater length. */
  shortMerchant?: boolean;
  /** A second name that is as good, such as that of the company behind the shop. */
  otherMerchant?: string;
}

const MOST_ERRORS = 0.25;
const ITEM_LABELS = LABELS.filter((label) => label.startsWith("item."));
const PROVABLE = ["subtotal", "discount", "service", "tip", "rounding", "tax", "total", "tendered", "change"] as const;
/** One figure is often printed under several of these. */
const SAME_SUM: Label[] = ["total", "subtotal", "tendered"];

const ALSO: Partial<Record<Label, Label[]>> = { tax: ["tax", "tax.amount"], discount: ["discount", "item.discount"] };

const spelt = (text: string) => [...text].map(keyOf).join("");

/** What each token may still be. Every claim narrows it. */
export class Claims {
  readonly allowed: (readonly Label[])[];
  /** The item that a token is part of. */
  readonly items = new Map<number, number>();
  readonly #tokens: Token[];
  readonly #keys: string[];

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
    this.#keys = tokens.map(({ text }) => spelt(text));
    this.allowed = tokens.map(() => LABELS);
  }

  /** An earlier claim stands against a later one. */
  #narrow(index: number, keep: (label: Label) => boolean): void {
    const left = this.allowed[index]?.filter(keep) ?? [];
    if (left.length > 0) this.allowed[index] = left;
  }

  #claim(indexes: number[], ...labels: Label[]): void {
    for (const index of indexes) this.#narrow(index, (label) => labels.includes(label));
  }

  #denyOthers(isSpared: (token: Token, index: number) => boolean, ...labels: Label[]): void {
    for (const [index, token] of this.#tokens.entries())
      if (!isSpared(token, index)) this.#narrow(index, (label) => !labels.includes(label));
  }

  /** The runs of tokens that spell the text nearly, the nearest first. */
  #find(text: string, from = 0): number[][] {
    const wanted = spelt(text);
    const found: { run: number[]; errors: number }[] = [];
    for (let start = from; start < this.#keys.length && wanted.length > 1; start++) {
      let costs = Array.from({ length: wanted.length + 1 }, (_, i) => i);
      for (
        let end = start;
        this.#keys[start] && end < this.#keys.length && Math.min(...costs) <= MOST_ERRORS * wanted.length;
        end++
      ) {
        for (const key of this.#keys[end] ?? "") {
          const next = [(costs[0] ?? 0) + 1];
          for (let i = 0; i < wanted.length; i++)
            next.push(
              Math.min((costs[i] ?? 0) + Number(wanted[i] !== key), (costs[i + 1] ?? 0) + 1, (next[i] ?? 0) + 1),
            );
          costs = next;
        }
        const errors = costs.at(-1) ?? 0;
        if (errors <= MOST_ERRORS * wanted.length)
          found.push({ run: Array.from({ length: end - start + 1 }, (_, i) => start + i), errors });
      }
    }
    return found.sort((a, b) => a.errors - b.errors).map(({ run }) => run);
  }

  #hasValue({ text }: Token, value: string): boolean {
    const readings = Object.values(amountReadings(text.replace(/[A-Z]$/, "")) ?? {});
    return readings.some((reading) => Math.abs(Number(reading)) === Math.abs(Number(value)));
  }

  #tokensIn(field: Field | undefined): number[] {
    const places = field?.boxes.map(({ page, quad }) => ({ page, rect: boundsOf(quad) })) ?? [];
    return [...this.#tokens.keys()].filter((index) => {
      const [box] = places.length > 0 ? boxesOf(this.#tokens.slice(index, index + 1)) : [];
      return box && places.some(({ page, rect }) => page === box.page && contains(rect, centreOf(box.quad)));
    });
  }

  #rowOf = (index: number | undefined) => this.#tokens[index ?? -1]?.row.index ?? Number.NaN;

  #claimItems(items: NonNullable<KnownValues["items"]>): void {
    const claimed = new Set<number>();
    let [from, isWhole] = [0, true];
    for (const [row, { name = "", total = "" }] of items.entries()) {
      const totalOf = (run: number[]) =>
        [0, 1, -1]
          .map((step) =>
            this.#tokens.findLastIndex(
              (token, index) =>
                !claimed.has(index) && token.row.index === this.#rowOf(run[0]) + step && this.#hasValue(token, total),
            ),
          )
          .find((index) => index >= 0);
      const run = this.#find(name, from).find((one) => totalOf(one) !== undefined);
      const amount = run && totalOf(run);
      if (!run || amount === undefined) {
        isWhole = false;
        continue;
      }
      const lead = (run[0] ?? 0) - 1;
      const count =
        this.#rowOf(lead) === this.#rowOf(run[0]) && /^\d\d?[xX]?$/.test(this.#tokens[lead]?.text ?? "") ? [lead] : [];
      this.#claim(run, "item.name");
      this.#claim([amount], "item.total");
      this.#claim(count, "item.quantity");
      for (const index of [...run, amount, ...count]) this.items.set(index, row);
      claimed.add(amount);
      from = (run.at(-1) ?? 0) + 1;
    }
    const rows = new Set([...this.items.keys()].map(this.#rowOf));
    if (isWhole) this.#denyOthers((token) => rows.has(token.row.index), "item.name", "item.total");
  }

  addKnown({ fields = {}, items, shortMerchant, otherMerchant = "" }: KnownValues): void {
    for (const label of ["merchant", "address", "buyer"] as const) {
      const runs = this.#find(fields[label] ?? "");
      // Of the places that name it, the highest on the page.
      const highest = Math.min(...runs.map((run) => run.at(-1) ?? 0));
      const best = runs.find((run) => !shortMerchant || (run[0] ?? 0) <= highest);
      if (!best) continue;
      this.#claim(best, label);
      const near = new Set([...runs, ...(label === "merchant" ? this.#find(otherMerchant) : [])].flat());
      const rows = new Set([...near].map(this.#rowOf));
      this.#denyOthers((token, index) => near.has(index) || (!!shortMerchant && rows.has(token.row.index)), label);
    }
    for (const label of ["total", "tax"] as const) {
      const value = fields[label];
      if (value && this.#tokens.some((token) => this.#hasValue(token, value)))
        this.#denyOthers((token) => this.#hasValue(token, value), label);
    }
    if (items?.length) this.#claimItems(items);
  }

  addProven({ fields, items, taxes, checks }: Reading): void {
    if (fields.total?.state !== "proven") return;
    for (const name of PROVABLE) {
      const field = fields[name];
      if (field?.state !== "proven") continue;
      const isRepeated = SAME_SUM.includes(name) && field.value === fields.total.value;
      const labels = ALSO[name] ?? (isRepeated && name !== "total" ? SAME_SUM : [name]);
      this.#claim(this.#tokensIn(field), ...labels);
    }
    for (const row of taxes.filter(({ amount }) => amount?.state === "proven")) {
      this.#claim(this.#tokensIn(row.amount), "tax.amount", "tax");
      this.#claim(this.#tokensIn(row.rate), "tax.rate");
    }
    if (this.items.size > 0 || !checks.some(({ name, passed }) => passed && name.startsWith("itemsSum"))) return;
    const cells = items.flatMap((item, row) =>
      Object.entries(item).map(([name, field]) => ({
        row,
        label: `item.${name}` as Label,
        indexes: this.#tokensIn(field),
      })),
    );
    const rows = new Set(cells.flatMap(({ indexes }) => indexes.map(this.#rowOf)));
    const [first, last] = [Math.min(...rows) - 2, Math.max(...rows) + 2];
    // Sums prove no name. One is believed beside its amount, or where no row between the items is left to choose from.
    const isSolid = items.length > 1 && rows.size === last - first - 3;
    for (const { row, label, indexes } of cells) {
      const amountRow = this.#rowOf(this.#tokensIn(items[row]?.total)[0]);
      for (const index of indexes.filter((one) => label !== "item.name" || isSolid || this.#rowOf(one) === amountRow)) {
        const mayBeCode = label === "item.name" && index === indexes[0] && /\d/.test(this.#tokens[index]?.text ?? "");
        this.#claim([index], label, ...(mayBeCode ? (["item.code", "other"] as const) : []));
        this.items.set(index, row);
      }
    }
    this.#denyOthers(({ row }) => row.index >= first && row.index <= last, ...ITEM_LABELS);
  }
}
