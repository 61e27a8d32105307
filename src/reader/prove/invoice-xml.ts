// What the Factur-X or ZUGFeRD XML embedded in a PDF states about it.

import { XMLParser } from "fast-xml-parser";
import { isDate } from "../../domain/dates.ts";
import type { ItemFieldName, TaxFieldName } from "../../domain/document.ts";
import { divide, isAmount, isZero, negate, round } from "../../domain/money.ts";
import { plainNumber } from "../fields/figures.ts";
import type { Statement } from "./codes.ts";

export interface InvoiceXml extends Statement {
  taxes: Partial<Record<TaxFieldName, string>>[];
  items: Partial<Record<ItemFieldName, string>>[];
}

const CREDIT_NOTES = ["381", "261", "396"];
const parser = new XMLParser({
  removeNSPrefix: true,
  parseTagValue: false,
  ignoreAttributes: false,
  htmlEntities: true,
});

/** Each step of a path lists the element's names in ZUGFeRD 2 and 1, with a bar between them. */
function all(node: unknown, path: string): unknown[] {
  return path
    .split("/")
    .reduce<unknown[]>(
      (nodes, step) =>
        nodes.flatMap((one) =>
          typeof one === "object" && one
            ? step.split("|").flatMap((name) => (one as Record<string, unknown>)[name] ?? [])
            : [],
        ),
      [node],
    );
}

function text(node: unknown, path: string): string | undefined {
  const [found] = all(node, path);
  const value = typeof found === "string" ? found : all(found, "#text")[0];
  return typeof value === "string" && value ? value : undefined;
}

function figure(node: unknown, path: string): string | undefined {
  const value = text(node, path);
  return value && isAmount(value) ? value : undefined;
}

function date(node: unknown, path: string): string | undefined {
  const value = text(node, `${path}/DateTimeString`)?.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  return value && isDate(value) ? value : undefined;
}

const plain = (value: string | undefined) => value && plainNumber(value);

function addressOf(party: unknown): string | undefined {
  const part = (name: string) => text(party, `PostalTradeAddress/${name}`);
  const town = [part("PostcodeCode"), part("CityName")].filter(Boolean).join(" ");
  return [part("LineOne"), part("LineTwo"), town].filter(Boolean).join(", ") || undefined;
}

function parse(xml: string): unknown {
  try {
    return all(parser.parse(xml), "CrossIndustryInvoice|CrossIndustryDocument")[0];
  } catch {
    // A broken attachment costs only its own evidence: the pages are still read.
    return undefined;
  }
}

export function readInvoiceXml(xml: string): InvoiceXml | undefined {
  const root = parse(xml);
  const [head] = all(root, "ExchangedDocument|HeaderExchangedDocument");
  const [trade] = all(root, "SupplyChainTradeTransaction|SpecifiedSupplyChainTradeTransaction");
  const [deal] = all(trade, "ApplicableHeaderTradeAgreement|ApplicableSupplyChainTradeAgreement");
  const [bill] = all(trade, "ApplicableHeaderTradeSettlement|ApplicableSupplyChainTradeSettlement");
  const [sums] = all(bill, "SpecifiedTradeSettlementHeaderMonetarySummation|SpecifiedTradeSettlementMonetarySummation");
  const stated = figure(sums, "GrandTotalAmount");
  if (!stated) return undefined;
  const isCredit = CREDIT_NOTES.includes(text(head, "TypeCode") ?? "") && !stated.startsWith("-");
  const money = (node: unknown, path: string) => {
    const value = figure(node, path);
    return value && round(isCredit ? negate(value) : value, 2);
  };
  const unlessZero = (value: string | undefined) => (value && !isZero(value) ? value : undefined);
  const [seller, buyer] = [all(deal, "SellerTradeParty")[0], all(deal, "BuyerTradeParty")[0]];
  const registrations = all(seller, "SpecifiedTaxRegistration");
  const vat = registrations.find((one) => text(one, "ID/@_schemeID") === "VA") ?? registrations[0];
  const items = all(trade, "IncludedSupplyChainTradeLineItem").map((line) => {
    const [price] = all(
      line,
      "SpecifiedLineTradeAgreement|SpecifiedSupplyChainTradeAgreement/NetPriceProductTradePrice",
    );
    const [settled] = all(line, "SpecifiedLineTradeSettlement|SpecifiedSupplyChainTradeSettlement");
    const [charge, basis] = [figure(price, "ChargeAmount"), unlessZero(figure(price, "BasisQuantity"))];
    return {
      name: text(line, "SpecifiedTradeProduct/Name"),
      code: text(line, "SpecifiedTradeProduct/SellerAssignedID|GlobalID"),
      quantity: plain(figure(line, "SpecifiedLineTradeDelivery|SpecifiedSupplyChainTradeDelivery/BilledQuantity")),
      unitPrice: charge && basis ? plain(divide(charge, basis, 8)) : charge,
      taxRate: plain(figure(settled, "ApplicableTradeTax/RateApplicablePercent|ApplicablePercent")),
      total: money(
        settled,
        "SpecifiedTradeSettlementLineMonetarySummation|SpecifiedTradeSettlementMonetarySummation/LineTotalAmount",
      ),
    };
  });
  return {
    values: {
      number: text(head, "ID"),
      date: date(head, "IssueDateTime"),
      currency: text(bill, "InvoiceCurrencyCode")?.match(/^[A-Z]{3}$/)?.[0],
      tax: money(sums, "TaxTotalAmount"),
      total: money(sums, "GrandTotalAmount"),
    },
    hints: {
      merchant: text(seller, "Name"),
      address: addressOf(seller),
      taxId: text(vat, "ID"),
      buyer: text(buyer, "Name"),
      buyerAddress: addressOf(buyer),
      dueDate: date(bill, "SpecifiedTradePaymentTerms/DueDateDateTime"),
      subtotal: money(sums, "LineTotalAmount"),
      discount: unlessZero(figure(sums, "AllowanceTotalAmount")),
      service: unlessZero(money(sums, "ChargeTotalAmount")),
    },
    taxes: all(bill, "ApplicableTradeTax").map((tax) => ({
      rate: plain(figure(tax, "RateApplicablePercent|ApplicablePercent")),
      net: money(tax, "BasisAmount"),
      amount: money(tax, "CalculatedAmount"),
    })),
    items: items.filter(({ name }) => name),
  };
}
