// A grid's rows. Of a long one, only those in sight or one key away from the caret are drawn.

import { t } from "i18next";
import { X } from "lucide-react";
import { memo, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import type { CellName, TableName } from "../../domain/stored.ts";
import { Button } from "../ui/button.tsx";
import { handleKeys } from "../ui/keys.tsx";
import { useInSight } from "../ui/use-in-sight.ts";
import { focusConfirm, focusNeighbour } from "./focus.ts";
import { REVIEW_KEYS } from "./keys.ts";
import { useReview, useSession } from "./session.ts";
import { cellSlot, isStop } from "./slots.ts";
import { ValueInput } from "./value-input.tsx";

export interface GridProps {
  table: TableName;
  columns: readonly CellName[];
  newRowId: number | undefined;
}

interface RowProps extends GridProps {
  id: number;
  index: number;
  isNeeded: boolean;
}

const MOST_DRAWN_WHOLE = 40;

const Row = memo(({ table, columns, newRowId, id, index, isNeeded }: RowProps) => {
  const { document, session } = useReview();
  const { isInSight, ref } = useInSight();
  const remove = () => session.apply({ op: "removeRow", row: id });

  function removeByKey({ target, repeat }: KeyboardEvent) {
    if (repeat) return;
    if (!(target instanceof HTMLElement && focusNeighbour(target, 1))) focusConfirm();
    remove();
  }

  if (!isNeeded && !isInSight) return <tr ref={ref} />;
  return (
    <tr
      ref={ref}
      aria-rowindex={index + 2}
      data-new-row={id === newRowId || undefined}
      onKeyDown={({ nativeEvent }) => handleKeys({ [REVIEW_KEYS.removeRow]: removeByKey }, nativeEvent)}
    >
      {columns.map((name) => (
        <td key={name}>
          <ValueInput slot={cellSlot(document, table, index, name)} />
        </td>
      ))}
      <td>
        <Button
          look="quiet"
          isSmall
          icon={X}
          className="icon-button"
          tabIndex={-1}
          aria-label={t(`review.removeRow.${table}`, { number: index + 1 })}
          onClick={remove}
        />
      </td>
    </tr>
  );
});

/** The keys find their way by what is on the page, so every row that one of them can lead to must be there. */
function useNeededRows({ table, columns }: GridProps): number[] {
  const { document, session } = useReview();
  const rows = document[table];
  const stops = useMemo(
    () =>
      rows.flatMap((_, index) =>
        columns
          .map((name) => ({ index, slot: cellSlot(document, table, index, name) }))
          .filter(({ slot }) => isStop(slot)),
      ),
    [document, rows, table, columns],
  );
  return useSession(
    useShallow(({ activeKey }) => {
      if (rows.length <= MOST_DRAWN_WHOLE) return [...rows.keys()];
      const at = rows.findIndex(({ id }) => activeKey?.startsWith(`${id}.`));
      const reachable = [
        stops[0],
        stops.at(-1),
        stops.find(({ slot }) => !session.visited.has(slot.key)),
        stops.find(({ index }) => index > at),
        stops.findLast(({ index }) => index < at),
      ].map((stop) => stop?.index ?? 0);
      return [0, rows.length - 1, at - 1, at, at + 1, ...reachable];
    }),
  );
}

export function GridRows(grid: GridProps) {
  const rows = useReview().document[grid.table];
  const needed = useNeededRows(grid);
  return (
    <tbody>
      {rows.map(({ id }, index) => (
        <Row key={id} {...grid} id={id} index={index} isNeeded={needed.includes(index)} />
      ))}
    </tbody>
  );
}
