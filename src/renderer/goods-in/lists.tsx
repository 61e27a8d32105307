import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { CalendarClock, PackageCheck, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { acceptedOf, STOCK_ENDS, type StockEnd } from "../../domain/goods-in.ts";
import { act } from "../api/act.ts";
import { call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { runCommand } from "../app/commands.ts";
import { FigureInput } from "../exports/figure-input.tsx";
import { useFirstRows } from "../exports/first-rows.tsx";
import { formatDate, formatDecimal, formatNumber } from "../i18n/format.ts";
import { Button } from "../ui/button.tsx";
import { Badge, EmptyState, Loaded } from "../ui/feedback.tsx";
import { Checkbox } from "../ui/inputs.tsx";
import { toast } from "../ui/toast.tsx";
import { resultText, ShelfBadge, StateBadge } from "./badges.tsx";
import { asChecker, deliveriesQuery, routes, useSetup } from "./desk.ts";

type Column<Row> = [title: string, cell: (row: Row) => ReactNode, className?: string];

function List<Row>({ rows, columns, empty }: { rows: Row[]; columns: Column<Row>[]; empty: ReactNode }) {
  const [shown, more] = useFirstRows(rows);
  if (rows.length === 0) return empty;
  return (
    <div className="card goods-list">
      <table className="table">
        <thead>
          <tr>
            {columns.map(([title, , className]) =>
              title ? (
                <th key={title} className={className === "amount" ? className : undefined}>
                  {title}
                </th>
              ) : (
                <td key={title} />
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {[...shown.entries()].map(([position, row]) => (
            <tr key={position}>
              {columns.map(([title, cell, className]) => (
                <td key={title} className={className}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}

function DeliveryLink({ id, supplier, detail }: { id: number; supplier: string | null; detail?: (string | null)[] }) {
  return (
    <>
      <Link to={`/goods-in/${id}`} className="document-link">
        {supplier ?? t("exports.unnamed", { id })}
      </Link>
      <small className="muted">{detail?.filter(Boolean).join(" · ")}</small>
    </>
  );
}

const day = (date: string | null) => formatDate(date ?? "");

export function DeliveriesTab() {
  const deliveries = useQuery(deliveriesQuery);
  const empty = (
    <EmptyState icon={PackageCheck} title={t("goods-in.empty.title")} text={t("goods-in.empty.text")}>
      <Button look="primary" onClick={() => runCommand("addFiles")}>
        {t("goods-in.empty.add")}
      </Button>
    </EmptyState>
  );
  return (
    <Loaded query={deliveries}>
      {(rows) => (
        <List
          rows={rows}
          empty={empty}
          columns={[
            [t("common.fields.date"), ({ date }) => day(date), "nowrap muted"],
            [t("goods-in.fields.supplier"), (row) => <DeliveryLink {...row} />],
            [t("goods-in.fields.number"), ({ number }) => number],
            [t("goods-in.lines"), ({ lineCount }) => formatNumber(lineCount), "amount"],
            [t("goods-in.fields.checker"), ({ checker }) => checker],
            [
              t("goods-in.fields.state"),
              ({ state, held }) => (
                <div className="row">
                  <StateBadge state={state} />
                  {held > 0 && <Badge tone="bad">{resultText("onHold")}</Badge>}
                </div>
              ),
            ],
          ]}
        />
      )}
    </Loaded>
  );
}

export function RecallResults({ lot }: { lot: string }) {
  const hits = useQuery({
    queryKey: ["goods-in", "recall", lot],
    queryFn: () => call(routes.recall.$get({ query: { lot } })),
  });
  return (
    <Loaded query={hits}>
      {(rows) => (
        <>
          {rows.length > 0 && (
            <p role="status">{t("goods-in.recall.found", { count: new Set(rows.map(({ id }) => id)).size })}</p>
          )}
          <List
            rows={rows}
            empty={
              <EmptyState icon={SearchX} title={t("goods-in.recall.none", { lot })} text={t("goods-in.recall.text")} />
            }
            columns={[
              [
                t("goods-in.fields.lot"),
                ({ found, line }) => (
                  <>
                    <span className="lot">{found}</span>
                    {line && line.lot !== found && (
                      <small className="muted">{t("goods-in.recall.recordedAs", { lot: line.lot ?? "–" })}</small>
                    )}
                  </>
                ),
              ],
              [
                t("goods-in.recall.match"),
                ({ closeness }) => (
                  <Badge tone={closeness === "same" ? "bad" : "doubt"}>
                    {t(`goods-in.recall.closeness.${closeness}`)}
                  </Badge>
                ),
              ],
              [
                t("goods-in.fields.name"),
                ({ line }) => (
                  <>
                    {line?.name}
                    <small className="muted">{line?.strength}</small>
                  </>
                ),
              ],
              [t("goods-in.fields.expiry"), ({ line }) => day(line?.expiry ?? null), "nowrap"],
              [t("goods-in.fields.delivered"), ({ line }) => formatDecimal(line?.delivered ?? ""), "amount"],
              [
                t("goods-in.fields.accepted"),
                ({ line, state }) => line && state !== "open" && formatDecimal(acceptedOf(line) ?? ""),
                "amount",
              ],
              [t("goods-in.delivery"), (row) => <DeliveryLink {...row} detail={[day(row.date), row.number]} />],
              [
                t("goods-in.fields.state"),
                ({ state, line }) => (
                  <div className="row wrap">
                    <StateBadge state={state} />
                    {line?.result && line.result !== "accepted" && <Badge>{resultText(line.result)}</Badge>}
                    {line?.stock && <Badge>{t(`goods-in.ends.${line.stock}`)}</Badge>}
                  </div>
                ),
              ],
            ]}
          />
        </>
      )}
    </Loaded>
  );
}

async function endStock(id: number, line: number, stock: StockEnd | null): Promise<void> {
  const saved = await asChecker((by) =>
    act(() => routes.deliveries[":id"].stock.$put({ ...byId(id), json: { by, line, stock } })),
  );
  if (saved && stock)
    toast(t(`goods-in.ends.${stock}`), { label: t("common.undo"), run: () => endStock(id, line, null) });
}

export function ExpiryTab() {
  const [isEnded, setEnded] = useState(false);
  const shortDays = useSetup()?.shortDays;
  const stock = useQuery({
    queryKey: ["goods-in", "expiry", isEnded],
    queryFn: () => call(routes.expiry.$get({ query: { ended: String(isEnded) } })),
  });
  const actions = ({ id, line, stock: end }: { id: number; line: number; stock: StockEnd | null }) => (
    <div className="row">
      {end && <Badge>{t(`goods-in.ends.${end}`)}</Badge>}
      {(end ? [null] : STOCK_ENDS).map((to) => (
        <Button key={to} isSmall onClick={() => endStock(id, line, to)}>
          {t(`goods-in.ends.${to ?? "back"}`)}
        </Button>
      ))}
    </div>
  );
  return (
    <>
      <div className="row wrap short-days">
        <Checkbox label={t("goods-in.showEnded")} checked={isEnded} onChange={setEnded} />
        <span className="grow" />
        <span className="muted">{t("goods-in.shortDays")}</span>
        <FigureInput
          aria-label={t("goods-in.shortDays")}
          value={String(shortDays ?? "")}
          onSave={(days) => act(() => routes["short-days"].$put({ json: { days: Math.round(Number(days)) } }))}
        />
      </div>
      <Loaded query={stock}>
        {(rows) => (
          <List
            rows={rows}
            empty={<EmptyState icon={CalendarClock} title={t("goods-in.noStock")} />}
            columns={[
              [
                t("goods-in.fields.expiry"),
                ({ expiry, isConfirmed }) => (
                  <>
                    <div className="row">
                      {day(expiry)} <ShelfBadge expiry={expiry} />
                    </div>
                    {!isConfirmed && <small className="muted">{t("goods-in.unconfirmed")}</small>}
                  </>
                ),
                "nowrap",
              ],
              [
                t("goods-in.fields.name"),
                ({ name, strength, result }) => (
                  <>
                    {name} {result === "onHold" && <Badge tone="bad">{resultText(result)}</Badge>}
                    <small className="muted">{strength}</small>
                  </>
                ),
              ],
              [t("goods-in.fields.lot"), ({ lot }) => lot, "lot"],
              [t("common.itemFields.quantity"), ({ quantity }) => formatDecimal(quantity ?? ""), "amount"],
              [t("goods-in.delivery"), (row) => <DeliveryLink {...row} detail={[day(row.date), row.number]} />],
              ["", actions],
            ]}
          />
        )}
      </Loaded>
    </>
  );
}
