import { t } from "i18next";
import { Check, Ellipsis, Link2, Unlink2, X } from "lucide-react";
import { useState } from "react";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { useFirstRows } from "../exports/first-rows.tsx";
import { DocumentLink } from "../exports/preview.tsx";
import { formatDate, formatMoney } from "../i18n/format.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Badge } from "../ui/feedback.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { PickReceipts } from "./match-dialog.tsx";
import { isOpen, type Line, match, type Receipt } from "./overview.ts";

type Pick = (documents?: Receipt[]) => void;

function ReceiptText({ receipt, children }: { receipt: Receipt; children?: React.ReactNode }) {
  return (
    <div className="grow">
      <DocumentLink {...receipt} />
      <small className="muted">
        {formatDate(receipt.date ?? "")} · {formatMoney(receipt.total ?? "", receipt.currency)}
        {children}
      </small>
    </div>
  );
}

function Outcome({ line, pick }: { line: Line; pick: Pick }) {
  if (line.state === "missing") return <span className="muted">{t("banking.noReceipt")}</span>;
  if (line.state === "exempt")
    return <span className="muted">{t(line.isPayeeExempt ? "banking.payeeExempt" : "banking.tabs.exempt")}</span>;
  const reject = (documentId: number) =>
    act(() => api.bank.rejections.$post({ json: { lineId: line.id, documentId } }), t("banking.done.rejected"));
  return (
    <div className="bank-receipts">
      {line.documents.map((receipt) => (
        <ReceiptText key={receipt.id} receipt={receipt}>
          {Number(receipt.paid) !== Number(receipt.total) &&
            ` · ${t(`banking.paid.${line.difference ?? "converted"}`, { amount: formatMoney(receipt.paid, line.currency) })}`}
        </ReceiptText>
      ))}
      {line.suggestions.map((receipt) => (
        <div key={receipt.id} className="row">
          <ReceiptText receipt={receipt} />
          <Badge tone="doubt">{t(`banking.doubts.${receipt.doubt}`)}</Badge>
          <Button
            isSmall
            icon={Check}
            onClick={() => (receipt.doubt === "otherAmount" ? pick([receipt]) : match([line.id], [receipt.id]))}
          >
            {t("banking.match")}
          </Button>
          <IconButton isSmall icon={X} label={t("banking.reject")} onClick={() => reject(receipt.id)} />
        </div>
      ))}
    </div>
  );
}

function Actions({ line, pick }: { line: Line; pick: Pick }) {
  const routes = api.bank.lines[":id"];
  if (line.state === "matched") {
    return (
      <IconButton
        isSmall
        icon={Unlink2}
        label={t("banking.unmatch")}
        onClick={() => act(() => routes.match.$delete(byId(line.id)), t("banking.done.unmatched"))}
      />
    );
  }
  const needsReceipt = !isOpen(line);
  const mark = (byPayee: boolean) =>
    act(() => routes.need.$put({ ...byId(line.id), json: { needsReceipt, byPayee } }), t("banking.done.marked"));
  const word = needsReceipt ? "need" : "exempt";
  return (
    <>
      <IconButton isSmall icon={Link2} label={t("banking.findReceipt")} onClick={() => pick()} />
      <Menu trigger={<IconButton isSmall icon={Ellipsis} label={t("banking.moreActions")} />}>
        <MenuItem onClick={() => mark(false)}>{t(`banking.${word}.line`)}</MenuItem>
        {(!needsReceipt || line.isPayeeExempt) && (
          <MenuItem onClick={() => mark(true)}>
            {t(`banking.${word}.payee`, { payee: line.payee.slice(0, 40) })}
          </MenuItem>
        )}
      </Menu>
    </>
  );
}

export function Lines({ lines }: { lines: Line[] }) {
  const [shown, more] = useFirstRows(lines);
  const [picking, setPicking] = useState<{ line: Line; documents: Receipt[] }>();
  if (lines.length === 0) return null;
  return (
    <div className="card bank-list">
      <table className="table bank-lines">
        <thead>
          <tr>
            <th>{t("common.fields.date")}</th>
            <th>{t("banking.roles.payee")}</th>
            <th className="amount">{t("banking.roles.amount")}</th>
            <th>{t("common.kinds.receipt")}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {shown.map((line) => {
            const pick: Pick = (documents = []) => setPicking({ line, documents });
            return (
              <tr key={line.id}>
                <td className="nowrap muted">{formatDate(line.date)}</td>
                <td title={line.text}>
                  <div className="clip">{line.payee}</div>
                  <small className="muted clip">{line.text.replace(line.payee, "")}</small>
                </td>
                <td className="amount">{formatMoney(line.amount, line.currency)}</td>
                <td>
                  <Outcome line={line} pick={pick} />
                </td>
                <td className="amount">
                  <Actions line={line} pick={pick} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {more}
      {picking && <PickReceipts {...picking} onClose={() => setPicking(undefined)} />}
    </div>
  );
}
