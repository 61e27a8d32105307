import { useVirtualizer } from "@tanstack/react-virtual";
import { t } from "i18next";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type CSSProperties, type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { clamp } from "../../domain/statistics.ts";
import type { DocumentQuery } from "../../domain/stored.ts";
import { queries } from "../api/client.ts";
import { actOnDocuments, idsQuery } from "../api/documents.ts";
import { useCategories } from "../api/lists.ts";
import { openDocument } from "../review/trail.ts";
import { Loaded } from "../ui/feedback.tsx";
import { useKeys } from "../ui/keys.tsx";
import { toastFailure } from "../ui/toast.tsx";
import { BulkBar } from "./bulk-bar.tsx";
import { LIST_KEYS } from "./keys.ts";
import { DocumentCells } from "./row.tsx";
import { titleOf } from "./status.tsx";
import { useRows } from "./use-rows.ts";

const ROW_HEIGHT = 54;

/** Where a list was when a document was opened from it, to which coming back returns. */
let left: { queryText: string; cursor: number; firstInSight: number } | undefined;

type Order = Pick<DocumentQuery, "sort" | "isDescending">;

interface ListProps {
  query: DocumentQuery;
  onSort: (order: Order) => void;
  onErase?: (ids: number[]) => void;
  empty: ReactNode;
}

function SortHeader({ sort, label, query, onSort }: Omit<ListProps, "empty"> & { sort: Order["sort"]; label: string }) {
  const isSorted = query.sort === sort;
  const Arrow = query.isDescending ? ArrowDown : ArrowUp;
  return (
    <th data-sort={sort} aria-sort={isSorted ? (query.isDescending ? "descending" : "ascending") : undefined}>
      <button
        type="button"
        className="row"
        onClick={() => onSort({ sort, isDescending: isSorted && !query.isDescending })}
      >
        {label}
        {isSorted && <Arrow />}
      </button>
    </th>
  );
}

/** Documents of any number, with sorting, selection and the keyboard. */
export function DocumentList({ query, onSort, onErase, empty }: ListProps) {
  const scroller = useRef<HTMLTableSectionElement>(null);
  const queryText = JSON.stringify(query);
  const [before] = useState(left?.queryText === queryText ? left : undefined);
  const [firstInSight, setFirstInSight] = useState(before?.firstInSight ?? 0);
  const [cursor, setCursor] = useState(before?.cursor ?? -1);
  const [selected, setSelected] = useState<ReadonlySet<number>>(new Set());
  const categories = useCategories();
  const rows = useRows(query, firstInSight);
  const { total = 0, offset = 0, documents = [] } = rows.data ?? {};
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    initialOffset: firstInSight * ROW_HEIGHT,
    overscan: 4,
    onChange: ({ range }) => setFirstInSight(range?.startIndex ?? 0),
  });

  // What is no longer listed must not stay selected, out of sight.
  const [shownQuery, setShownQuery] = useState(queryText);
  if (shownQuery !== queryText) {
    setShownQuery(queryText);
    setSelected(new Set());
    setCursor(-1);
    setFirstInSight(0);
  }

  useEffect(() => {
    if (queryText !== left?.queryText) scroller.current?.scrollTo(0, 0);
    left = undefined;
  }, [queryText]);

  function open(id: number, index: number) {
    left = { queryText, cursor: index, firstInSight };
    openDocument(id, query);
  }

  const current = documents[cursor - offset];
  const selectRange = (from: number, to: number) =>
    queries
      .fetchQuery(idsQuery({ ...query, offset: from, limit: to - from + 1 }))
      .then((ids) => setSelected(new Set([...selected, ...ids])), toastFailure);
  const selectAll = () => total > 0 && selectRange(0, total - 1);

  function toggle(id: number) {
    const changed = new Set(selected);
    if (!changed.delete(id)) changed.add(id);
    setSelected(changed);
  }

  function moveCursor(step: number) {
    const index = clamp(cursor + step, 0, Math.max(0, total - 1));
    setCursor(index);
    scroller.current?.focus();
    virtualizer.scrollToIndex(index);
  }

  function onClick(event: MouseEvent, id: number, index: number) {
    const isTick = event.target instanceof Element && event.target.closest(".tick");
    setCursor(index);
    if (event.shiftKey && cursor >= 0) selectRange(Math.min(cursor, index), Math.max(cursor, index));
    else if (isTick || event.ctrlKey || event.metaKey) toggle(id);
    else open(id, index);
  }

  async function trash() {
    const ids = selected.size > 0 ? [...selected] : current ? [current.id] : [];
    if (ids.length > 0 && !query.isTrashed && (await actOnDocuments("trash", ids))) setSelected(new Set());
  }

  const isOn = (selector: string, { target }: KeyboardEvent) => target instanceof Element && target.matches(selector);
  useKeys({
    [LIST_KEYS.down]: (event) => !isOn("select, [type=radio]", event) && moveCursor(1),
    [LIST_KEYS.up]: (event) => !isOn("select, [type=radio]", event) && moveCursor(-1),
    [LIST_KEYS.open]: (event) => {
      const document = current ?? documents[0];
      return (
        isOn("body, tbody, [data-search], [type=radio]", event) &&
        !rows.isPlaceholderData &&
        document &&
        open(document.id, current ? cursor : 0)
      );
    },
    [LIST_KEYS.select]: (event) => isOn("tbody", event) && current && toggle(current.id),
    [LIST_KEYS.selectAll]: (event) => !isOn("input:not([type=checkbox], [type=radio])", event) && selectAll(),
    [LIST_KEYS.trash]: ({ repeat }) => repeat || trash(),
    Escape: () => selected.size > 0 && setSelected(new Set()),
  });

  const header = (sort: Order["sort"], label: string) => <SortHeader {...{ sort, label, query, onSort }} />;
  if (total === 0)
    return (
      <div className="document-list card">
        <Loaded query={rows}>{() => empty}</Loaded>
      </div>
    );
  return (
    <div className="document-list card">
      <table aria-label={t("documents.title")} aria-rowcount={total + 1}>
        <thead>
          <tr>
            <td>
              <label className="tick">
                <input
                  type="checkbox"
                  aria-label={t("documents.keys.selectAll")}
                  checked={selected.size >= total}
                  onChange={({ target }) => (target.checked ? selectAll() : setSelected(new Set()))}
                />
              </label>
            </td>
            {header("merchant", t("common.fields.merchant"))}
            {header("date", t("common.fields.date"))}
            <th className="category">{t("common.category")}</th>
            {header("total", t("common.fields.total"))}
            {header("status", t("common.status"))}
          </tr>
        </thead>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the arrow keys */}
        <tbody ref={scroller} tabIndex={0} style={{ "--height": `${virtualizer.getTotalSize()}px` } as CSSProperties}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const document = documents[index - offset];
            if (!document) return null;
            const { id, categoryId } = document;
            return (
              <tr
                key={id}
                style={{ top: start, height: ROW_HEIGHT }}
                aria-rowindex={index + 2}
                aria-current={index === cursor || undefined}
                data-selected={selected.has(id) || undefined}
                onClick={(event) => onClick(event, id, index)}
              >
                <td className="tick">
                  <input
                    type="checkbox"
                    tabIndex={-1}
                    aria-label={titleOf(document)}
                    checked={selected.has(id)}
                    readOnly
                    onMouseDown={(event) => event.preventDefault()}
                  />
                </td>
                <DocumentCells
                  document={document}
                  category={categories.find((category) => category.id === categoryId)?.name}
                />
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="unseen" aria-live="polite">
        {current && titleOf(current)}
      </p>
      {selected.size > 0 ? (
        <BulkBar ids={[...selected]} onErase={onErase} onDone={() => setSelected(new Set())} />
      ) : (
        <p className="list-foot row muted small">{t("documents.count", { count: total })}</p>
      )}
    </div>
  );
}
