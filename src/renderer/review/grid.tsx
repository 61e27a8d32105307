import { t } from "i18next";
import { Columns3, Plus } from "lucide-react";
import { type CSSProperties, useEffect, useState } from "react";
import { ITEM_FIELD_NAMES, type ItemFieldName, TAX_FIELD_NAMES } from "../../domain/document.ts";
import { isAmount, sum } from "../../domain/money.ts";
import type { CellName, TableName } from "../../domain/stored.ts";
import { formatDecimal } from "../i18n/format.ts";
import { showValue } from "../i18n/values.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { useKeys } from "../ui/keys.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { focusSlot } from "./focus.ts";
import { type GridProps, GridRows } from "./grid-rows.tsx";
import { REVIEW_KEYS } from "./keys.ts";
import { Section } from "./section.tsx";
import { useReview } from "./session.ts";
import { type AnyRow, cellLabel, itemColumns, kindOfValue } from "./slots.ts";
import { SumWarnings, useLiveFigures } from "./sums.tsx";

const SUMMED: CellName[] = ["total", "net", "amount"];
/** Columns of prose may be cut short. All others are as wide as their longest value: half a lot number is a trap. */
const PROSE: CellName[] = ["name", "brand", "manufacturer", "holder"];
const PROSE_WIDTH = 20;

/** In characters, of which a Chinese or Korean one counts twice. */
function columnWidth(rows: AnyRow[], name: CellName): number {
  const texts = rows.map(({ cells }) => showValue(kindOfValue(name), cells[name]?.value ?? ""));
  const longest = Math.max(3, ...texts.map((text) => text.replace(/[\u1100-\uffdc]/g, "..").length));
  return PROSE.includes(name) ? Math.min(longest, PROSE_WIDTH) : longest;
}

function Totals({ table, columns }: Omit<GridProps, "newRowId">) {
  const rows: readonly Partial<Record<CellName, { value: string }>>[] = useLiveFigures()[table];
  const total = (name: CellName) => sum(rows.map((row) => row[name]?.value ?? "").filter(isAmount));
  return (
    <tfoot>
      <tr>
        <th scope="row">{t("review.sum")}</th>
        {columns.slice(1).map((name) => (
          <td key={name} className="amount">
            {SUMMED.includes(name) && formatDecimal(total(name))}
          </td>
        ))}
      </tr>
    </tfoot>
  );
}

function Grid(grid: GridProps) {
  const { table, columns } = grid;
  const rows: AnyRow[] = useReview().document[table];
  if (rows.length === 0) return null;
  return (
    <div className="grid-scroller">
      <table className="grid" aria-label={t(`review.${table}`)} aria-rowcount={rows.length + 1}>
        <thead>
          <tr>
            {columns.map((name) => (
              <th
                key={name}
                scope="col"
                data-name={name}
                data-kind={kindOfValue(name)}
                style={{ "--length": columnWidth(rows, name) } as CSSProperties}
              >
                {cellLabel(name)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <GridRows {...grid} />
        {rows.length > 1 && <Totals table={table} columns={columns} />}
      </table>
    </div>
  );
}

/** Adds a row at the end and puts the caret in it. Tab then walks along that row, since all of it is to be typed. */
function useNewRow(table: TableName, firstColumn: CellName) {
  const { document, session } = useReview();
  const [position, setPosition] = useState<number>();
  const newRowId = position === undefined ? undefined : document[table][position]?.id;
  useEffect(() => {
    if (newRowId !== undefined) focusSlot(`${newRowId}.${firstColumn}`);
  }, [newRowId, firstColumn]);

  function addRow() {
    setPosition(document[table].length);
    session.apply({ op: "addRow", table });
  }
  return { newRowId, addRow };
}

export function TaxGrid() {
  const { newRowId, addRow } = useNewRow("taxes", "rate");
  const add = (
    <Button look="quiet" isSmall icon={Plus} onClick={addRow}>
      {t("review.addRate")}
    </Button>
  );
  return (
    <Section title={t("review.taxes")} actions={add}>
      <Grid table="taxes" columns={TAX_FIELD_NAMES} newRowId={newRowId} />
      <SumWarnings about={({ name }) => name.startsWith("tax")} />
    </Section>
  );
}

export function ItemGrid() {
  const { document } = useReview();
  const [added, setAdded] = useState<ItemFieldName[]>([]);
  const { newRowId, addRow } = useNewRow("items", "name");
  const columns = itemColumns(document, added);
  const hidden = ITEM_FIELD_NAMES.filter((name) => !columns.includes(name));
  useKeys({ [REVIEW_KEYS.addItem]: addRow });
  const actions = (
    <>
      <Button look="quiet" isSmall icon={Plus} onClick={addRow}>
        {t("review.addItem")}
      </Button>
      {document.items.length > 0 && hidden.length > 0 && (
        <Menu trigger={<IconButton isSmall icon={Columns3} label={t("review.addColumn")} />}>
          {hidden.map((name) => (
            <MenuItem key={name} onClick={() => setAdded([...added, name])}>
              {cellLabel(name)}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
  return (
    <Section title={t("review.items")} actions={actions}>
      <Grid table="items" columns={columns} newRowId={newRowId} />
      <SumWarnings about={({ name }) => name === "quantityTimesPrice" || name.startsWith("items")} />
    </Section>
  );
}
