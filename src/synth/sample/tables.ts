// A table of items or of taxes. Its arrangement says which values share a printed row, a cell or a line.
import type { Role } from "../../domain/wordings.ts";
import type { Align, Cell, Entity, Font, Grid, Node, Run } from "../grid/nodes.ts";
import { columnName, type EntitySchema, type GroupSchema } from "../schema.ts";
import { plain } from "../values/rows.ts";
import type { Fact, ItemType, TaxType } from "../values/types.ts";
import { joinRuns, letterSpaced, runOf, runsOf, type Sampler, sampleEntities, sampleHeader } from "./sampler.ts";

type Table = NonNullable<GroupSchema["table"]>;

interface Column {
  entity: EntitySchema;
  facts: (Fact | undefined)[];
  heading?: Run;
  /** It stands under the value before it in its cell, not beside it. */
  isUnder: boolean;
}

/** Printed rows, of cells, of values. */
type Arrangement = Column[][][];

// biome-ignore format: a table
const HEADINGS: Partial<Record<ItemType | TaxType, Role>> = {
  "item.position": "itemPosition", "item.name": "itemName", "item.brand": "itemBrand", "item.code": "itemCode",
  "item.quantity": "itemQuantity", "item.ordered": "itemOther", "item.unit": "itemUnit", "item.unitPrice": "itemUnitPrice",
  "item.discount": "itemDiscount", "item.taxRate": "itemTaxRate", "item.tax": "taxColumn", "item.total": "itemTotal",
  "item.form": "itemForm", "item.strength": "itemStrength", "item.manufacturer": "itemManufacturer", "item.holder": "itemHolder",
  "item.approval": "itemApproval", "item.lot": "itemLot", "item.made": "itemMade", "item.expiry": "itemExpiry",
  "tax.rate": "taxRateColumn", "tax.net": "netColumn", "tax.amount": "taxColumn", "tax.gross": "grossColumn",
};
/** What two lots of one product have in common. */
const OF_THE_PRODUCT = /\.(name|brand|code|unit|form|strength|manufacturer|holder|approval)$/;
const AMOUNTS = /\.(quantity|ordered|count|each|unitPrice|discount|total|tax|net|amount|gross)$/;

function columnFacts(
  { sale, rows, habits }: Sampler,
  table: Table,
  { type, pattern, class: name }: EntitySchema,
): (Fact | undefined)[] {
  const cells = table.of === "taxes" ? rows.taxes : sale.lines;
  const facts: (Fact | undefined)[] = [];
  for (const row of cells.keys()) {
    const line = table.of === "items" ? sale.lines[row] : undefined;
    const isRepeated = line?.isSameProduct && OF_THE_PRODUCT.test(type ?? "");
    const own = () =>
      pattern
        ? plain(habits.fill(pattern))
        : line
          ? rows.items[type as ItemType]?.(line, row)
          : rows.taxes[row]?.[type as TaxType];
    const fact = isRepeated ? facts[row - 1] : own();
    facts.push(fact ? { ...fact, class: name ?? fact.class, row } : undefined);
  }
  return facts;
}

function arrange(sampler: Sampler, group: GroupSchema, table: Table): Arrangement {
  const { random } = sampler;
  const entities = sampleEntities(sampler, group);
  const column = (entity: EntitySchema | undefined, isUnder: boolean): Column[] => {
    const facts = entity ? columnFacts(sampler, table, entity) : [];
    return entity && facts.some(Boolean) ? [{ entity, facts, isUnder }] : [];
  };
  if (table.arrangements) {
    const named = (word: string) =>
      column(
        entities.find((entity) => columnName(entity) === word.replace("^", "")),
        word.startsWith("^"),
      );
    return [table.over ?? "", random.pick(table.arrangements), table.under ?? ""]
      .flatMap((text) => text.split("/"))
      .map((row) => row.split("|").map((cell) => (cell.match(/\^?\w+/g) ?? []).flatMap(named)));
  }
  const isStacking = random.chance(table.stacking);
  const cells: Column[][] = [];
  for (const entity of entities) {
    const last = cells.at(-1);
    const isUnder = isStacking && last?.length === 1 && random.chance(entity.stacks);
    const made = column(entity, isUnder);
    if (last && (isUnder || random.chance(entity.joins))) last.push(...made);
    else if (made.length > 0) cells.push(made);
  }
  const isTwoRows = isStacking && random.chance(0.3) && cells.some((cell) => cell[1]?.isUnder);
  if (!isTwoRows) return [cells];
  return [
    cells.map((cell) => cell.filter((one) => !one.isUnder)),
    cells.map((cell) => cell.filter((one) => one.isUnder)),
  ];
}

/** Drops the columns that are empty in every printed row. Cells are counted from the right, as a short row's first spans. */
function withoutEmptyColumns(arrangement: Arrangement): Arrangement {
  const rows = arrangement.filter((cells) => cells.some((cell) => cell.length > 0));
  const isUsed = (fromRight: number) => rows.some((cells) => cells.length > 1 && cells.at(-fromRight)?.length);
  return rows.map((cells) => (cells.length === 1 ? cells : cells.filter((_, index) => isUsed(cells.length - index))));
}

class TableBuilder {
  readonly rows: Cell[][] = [];
  readonly #sampler: Sampler;
  readonly #font: Font;
  readonly #arrangement: Arrangement;
  readonly #width: number;
  readonly #indents: boolean;
  readonly #aligns: { text: Align; figure: Align };

  constructor(sampler: Sampler, font: Font, arrangement: Arrangement, isCentred: boolean) {
    this.#sampler = sampler;
    this.#font = font;
    this.#indents = sampler.random.chance(0.75);
    this.#arrangement = arrangement;
    this.#width = Math.max(...arrangement.map((cells) => cells.length));
    this.#aligns = {
      text: isCentred ? "centre" : "left",
      figure: isCentred && sampler.random.chance(0.6) ? "centre" : "right",
    };
  }

  #alignOf(cell: Column[], index: number): Align {
    const [first] = cell;
    if (first?.entity.align) return first.entity.align[0] as Align;
    const isAmount = cell.every(
      ({ entity }) => AMOUNTS.test(entity.type ?? "") || /\.(times|at|taxLetter|unit)$/.test(entity.type ?? ""),
    );
    return isAmount && index > 0 ? this.#aligns.figure : this.#aligns.text;
  }

  #addRow(cells: Column[][], nodeOf: (cell: Column[], align: Align) => Node | undefined): Cell[] | undefined {
    const row = cells.map(
      (cell, index): Cell => ({
        node: nodeOf(cell, this.#alignOf(cell, index)),
        columns: index === 0 ? this.#width - cells.length + 1 : 1,
      }),
    );
    if (!row.some((cell) => cell.node)) return undefined;
    this.rows.push(row);
    return row;
  }

  addHeadings(): void {
    const { style, habits, random } = this.#sampler;
    const font = style.emboldened(this.#font, 0.4);
    const isCentred = random.chance(0.25);
    const stackedGap = random.pick(["\n", "\n", "/"]);
    for (const cells of this.#arrangement) {
      this.#addRow(cells, (cell, align) => {
        let runs: Run[] = [];
        for (const column of cell) {
          const { entity, isUnder } = column;
          const role = HEADINGS[entity.type as ItemType];
          const text = entity.header ?? sampleHeader(this.#sampler, entity.headers) ?? (role && habits.wording(role));
          if (!text || !random.chance(entity.headerProbability ?? 1)) continue;
          column.heading = runOf("question", letterSpaced(this.#sampler, text), font);
          const isSlashed = isUnder && stackedGap === "/" && runs.length > 0;
          if (isSlashed) column.heading.entity.text = `/${text}`;
          runs = joinRuns(runs, isSlashed ? "" : isUnder ? "\n" : " ", [column.heading]);
        }
        return runs.length > 0 ? style.text(runs, isCentred ? "centre" : align) : undefined;
      });
    }
  }

  /** `isMerged`: the product's own cells are those of the row above, made taller. */
  addRecord(record: number, isMerged: boolean, above: Cell[], labels: Map<Column, string>): Cell[] {
    const { style } = this.#sampler;
    const isShared = (cell: Column[]) =>
      isMerged && cell.length > 0 && cell.every(({ entity }) => OF_THE_PRODUCT.test(entity.type ?? ""));
    let first: Cell[] = [];
    for (const [line, cells] of this.#arrangement.entries()) {
      const row = this.#addRow(cells, (cell, align) => {
        let runs: Run[] = [];
        for (const column of cell) {
          const fact = column.facts[record];
          if (!fact) continue;
          const text = labels.get(column);
          const label = text ? [runOf("question", text, this.#font)] : [];
          const question: Entity | undefined = (label[0] ?? column.heading)?.entity;
          runs = joinRuns(
            runs,
            column.isUnder ? "\n" : " ",
            joinRuns(label, " ", runsOf(this.#sampler, fact, this.#font, question)),
          );
        }
        const isIndented =
          this.#indents && line > 0 && cell === cells[0] && /option|saving|count/.test(cell[0]?.entity.type ?? "");
        return runs.length > 0 ? style.text(runs, align, isIndented ? 1.2 * style.size : 0) : undefined;
      });
      if (!row || line > 0) continue;
      first = row.map((own, index) => (isShared(cells[index] ?? []) ? (above[index] ?? own) : own));
      for (const cell of first) if (!row.includes(cell)) cell.rows = (cell.rows ?? 1) + 1;
      this.rows[this.rows.length - 1] = row.filter((cell) => first.includes(cell));
    }
    return first;
  }

  addEmptyRow(): void {
    const spacer: Node = { kind: "picture", picture: "blank", width: 0, height: 1.3 * this.#font.size, align: "left" };
    this.rows.push(Array.from({ length: this.#width }, (_, index) => ({ node: index ? undefined : spacer })));
  }

  addTotalRow(table: Table): void {
    const { style, habits, sale, facts } = this.#sampler;
    const cells = this.#arrangement.find((row) => row.length === this.#width) ?? [];
    const label = runOf("question", letterSpaced(this.#sampler, habits.wording("total")), this.#font);
    const isWhole = sale.subtotal === sale.total;
    const sums: Record<string, () => ReturnType<typeof facts.total>> =
      table.of === "taxes"
        ? {
            "tax.amount": () => habits.amount(sale.tax, "tax"),
            "tax.net": facts.net,
            "tax.gross": () =>
              habits.amount(
                sale.taxes.reduce((sum, row) => sum + row.net + row.amount, 0),
                "other",
              ),
          }
        : {
            "item.quantity": facts.itemCount,
            "item.total": () => habits.amount(sale.subtotal, isWhole ? "total" : "subtotal"),
            "item.tax": () => habits.amount(sale.tax, "tax"),
          };
    this.#addRow(cells, (cell, align) => {
      if (cell === cells[0]) return style.text([label], align);
      const [fact] = cell.flatMap(({ entity }) => sums[entity.type ?? ""]?.() || []);
      return fact && style.text(runsOf(this.#sampler, fact, this.#font, label.entity), align);
    });
  }
}

/** With no heading above it, a lot or a date that shares a cell is printed with its own label. */
function inlineLabels({ habits }: Sampler, arrangement: Arrangement): Map<Column, string> {
  const labels = new Map<Column, string>();
  for (const column of arrangement.flat(2)) {
    const role = HEADINGS[column.entity.type as ItemType];
    if (role && !column.heading && /lot|made|expiry/.test(column.entity.type ?? ""))
      labels.set(column, habits.wording(role) + habits.colon);
  }
  return labels;
}

export function tableNode(sampler: Sampler, group: GroupSchema, table: Table, align: Align): Node | undefined {
  const { random, style, schema, sale, habits } = sampler;
  const arrangement = withoutEmptyColumns(arrange(sampler, group, table));
  if (arrangement.length === 0 || (table.of === "taxes" && !sale.isPriced)) return undefined;
  const look = random.weighted(group.tableStyles ?? schema.tableStyles);
  const isCentred = look === "grid" && random.chance(habits.isIn(["zh"]) ? 0.6 : 0.15);
  const builder = new TableBuilder(sampler, style.font(group.font), arrangement, isCentred);
  if (sampler.showsHeaders && random.chance(table.headerProbability)) builder.addHeadings();
  const headRows = builder.rows.length;
  const labels = inlineLabels(sampler, arrangement);
  const merges = look === "grid" && arrangement.length === 1 && random.chance(0.5);
  const breaks: number[] = [];
  let above: Cell[] = [];
  for (const record of (table.of === "taxes" ? sale.taxes : sale.lines).keys()) {
    breaks.push(builder.rows.length);
    above = builder.addRecord(
      record,
      merges && table.of === "items" && !!sale.lines[record]?.isSameProduct,
      above,
      labels,
    );
  }
  for (let count = random.integer(...table.emptyRows); count > 0; count--) {
    breaks.push(builder.rows.length);
    builder.addEmptyRow();
  }
  if (random.chance(table.totalRow)) {
    breaks.push(builder.rows.length);
    builder.addTotalRow(table);
  }
  const widest = arrangement.reduce((a, b) => (b.length > a.length ? b : a));
  const nameAt = widest.findIndex((cell) => cell.some(({ entity }) => entity.type === "item.name"));
  const flexible =
    table.of === "items" && (nameAt >= 0 && widest.length < 4 ? true : random.chance(0.5))
      ? Math.max(0, nameAt)
      : undefined;
  const share = random.between(...(group.width ?? [1, 1]));
  const grid: Grid = { kind: "grid", rows: builder.rows, align, share, flexible, gap: [style.columnGap, 0] };
  return style.ruled(grid, look, headRows, look === "grid" ? undefined : breaks);
}
