import { t } from "i18next";
import { HandCoins, Link2, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { useFirstRows } from "../exports/first-rows.tsx";
import { DocumentLink } from "../exports/preview.tsx";
import { formatDate, formatMoment, formatMoney, formatNumber } from "../i18n/format.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Badge } from "../ui/feedback.tsx";
import { Card } from "../ui/layout.tsx";
import { PickLines } from "./match-dialog.tsx";
import type { Line, Overview, Receipt } from "./overview.ts";

function ReceiptTable<Entry extends Receipt>({
  receipts,
  last,
}: {
  receipts: Entry[];
  last: (receipt: Entry) => ReactNode;
}) {
  const [shown, more] = useFirstRows(receipts);
  return (
    <>
      <table className="table">
        <thead>
          <tr>
            <th>{t("common.fields.date")}</th>
            <th>{t("common.fields.merchant")}</th>
            <th>{t("common.fields.number")}</th>
            <th className="amount">{t("common.fields.total")}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {shown.map((receipt) => (
            <tr key={receipt.id}>
              <td className="nowrap muted">{formatDate(receipt.date ?? "")}</td>
              <td>
                <DocumentLink {...receipt} />
              </td>
              <td className="muted">{receipt.number}</td>
              <td className="amount">{formatMoney(receipt.total ?? "", receipt.currency)}</td>
              <td className="amount">{last(receipt)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

export function Receipts({ receipts, lines }: { receipts: Receipt[]; lines: Line[] }) {
  const [picking, setPicking] = useState<Receipt>();
  if (receipts.length === 0) return null;
  return (
    <div className="card bank-list">
      <ReceiptTable
        receipts={receipts}
        last={(receipt) => (
          <IconButton isSmall icon={Link2} label={t("banking.findLine")} onClick={() => setPicking(receipt)} />
        )}
      />
      {picking && <PickLines receipt={picking} lines={lines} onClose={() => setPicking(undefined)} />}
    </div>
  );
}

export function Debts({ debts }: Pick<Overview, "debts">) {
  return debts.map(({ employee, currency, total, documents }) => {
    const repay = () =>
      act(
        () => api.bank.repayments.$post({ json: { documentIds: documents.map(({ id }) => id) } }),
        t("banking.done.repaid"),
      );
    return (
      <Card
        key={`${currency} ${employee}`}
        title={t("banking.owed", { employee, amount: formatMoney(total, currency) })}
        description={t("banking.owedText")}
        actions={
          <Button icon={HandCoins} onClick={repay}>
            {t("banking.repaid")}
          </Button>
        }
      >
        <ReceiptTable
          receipts={documents}
          last={({ owed, isDoubtful }) => (
            <>
              {isDoubtful && <Badge tone="doubt">{t("banking.inDoubt")}</Badge>} <b>{formatMoney(owed, currency)}</b>
            </>
          )}
        />
      </Card>
    );
  });
}

export function Statements({ statements }: Pick<Overview, "statements">) {
  if (statements.length === 0) return null;
  const remove = (id: number) => act(() => api.bank.statements[":id"].$delete(byId(id)), t("banking.done.removed"));
  return (
    <div className="card bank-list">
      <table className="table">
        <thead>
          <tr>
            <th>{t("exports.columnNames.file")}</th>
            <th>{t("exports.period")}</th>
            <th className="amount">{t("banking.lines")}</th>
            <th>{t("banking.imported")}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {statements.map(({ id, name, from, to, lineCount, importedAt }) => (
            <tr key={id}>
              <td>{name}</td>
              <td>{`${formatDate(from)} – ${formatDate(to)}`}</td>
              <td className="amount">{formatNumber(lineCount)}</td>
              <td className="muted">{formatMoment(importedAt)}</td>
              <td className="amount">
                <IconButton isSmall icon={Trash2} label={t("common.remove")} onClick={() => remove(id)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
