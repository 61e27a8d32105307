// What kind of document this is, from its title first and from what it holds second.

import type { Fields, Item, Kind } from "../../domain/document.ts";
import type { Role } from "../../domain/wordings.ts";
import { hasRole, letterCount, type Phrase, type Print, phrasesWith, segmentAt, textOf } from "../text/print.ts";
import { isTillRoll } from "../text/shape.ts";
import { coverage } from "./labelled.ts";

/** A title stands by itself near the top, not in a sentence and not as the label of a reference. */
export function titleOf(print: Print, role: Role): Phrase | undefined {
  return phrasesWith(print, role).find((phrase) => {
    const segment = segmentAt(phrase);
    const isHigh = phrase.row.index < Math.max(14, 0.45 * print.rows.length);
    const isChinese = /\p{Script=Han}/u.test(textOf(phrase));
    if (role === "refundTitle" && /\d[.,]\d\d(?![.\d])/.test(phrase.row.text)) return false;
    const isLabel = /^\.?\s?:/.test(phrase.row.text.slice(phrase.end));
    const isBrief = letterCount(textOf(segment)) <= phrase.letters + (isChinese ? 20 : 12);
    const isAlone = isChinese ? phrase.row.index < 6 : coverage(segment) > 0.65;
    return (
      isHigh &&
      isBrief &&
      isAlone &&
      (!isLabel || role === "invoiceTitle") &&
      (phrase.errors === 0 || phrase.letters > 8)
    );
  });
}

export function kindOf(print: Print, fields: Fields, items: Item[], pairs: number): Kind {
  const isPaid = fields.tendered !== undefined || fields.change !== undefined;
  const [invoice, receipt] = [titleOf(print, "invoiceTitle"), titleOf(print, "receiptTitle")];
  const isFirst = (title: Phrase | undefined) =>
    title && [invoice, receipt].every((other) => !other || title.row.index < other.row.index);
  const isRoll = isTillRoll(print);
  if (isFirst(titleOf(print, "shippingNoteTitle")) && !(isRoll && isPaid)) return "shippingNote";
  if (!invoice && !receipt && !isPaid && items.some(({ lot }) => lot)) return "shippingNote";
  const other = titleOf(print, "otherTitle");
  if (isFirst(other) && !isPaid && other && coverage(segmentAt(other), [other]) > 0.6) return "other";
  const { total } = fields;
  const isMoney = total
    ? total.reason !== "unclearLabel" || isRoll || items.length > 1 || (Boolean(fields.currency?.text) && pairs < 8)
    : isRoll && items.length > 1;
  if (!isMoney && !invoice && !receipt) return pairs >= 3 || titleOf(print, "formTitle") ? "form" : "other";
  if (isRoll && (isPaid || !fields.buyer)) return "receipt";
  const hasTerms =
    fields.dueDate !== undefined ||
    phrasesWith(print, "buyer").some((phrase) => phrase.letters > 5 && !hasRole(phrase, "greeting"));
  if (invoice || (!receipt && titleOf(print, "refundTitle"))) return "invoice";
  if (receipt || isPaid) return "receipt";
  if (hasTerms) return "invoice";
  return total?.state !== "proven" && pairs >= 6 && !fields.currency?.text ? "form" : "receipt";
}
