import fc from "fast-check";
import { expect, test } from "vitest";
import { isDate } from "../../src/domain/dates.ts";
import { quadOf } from "../../src/domain/geometry.ts";
import { isAmount } from "../../src/domain/money.ts";
import { statementOf } from "../../src/reader/prove/codes.ts";
import { readInvoiceXml } from "../../src/reader/prove/invoice-xml.ts";
import { understand } from "../../src/reader/understand.ts";
import { printed, read, values } from "./printed.ts";

const germanTill = (gross: string, time = "2026-03-04T10:15:00.000Z") =>
  `V0;till;Kassenbeleg-V1;Beleg^${gross}_5.35_0.00_0.00_0.00^17.25:Bar;7;9;${time};${time};ecdsa;utcTime;c2ln;a2V5`;

// biome-ignore format: a table
const CODES: [string, string, object][] = [
  ["a digital Chinese invoice", "01,32,,26000000000000001234,113.00,20260304,,7A52", { number: "26000000000000001234", date: "2026-03-04", total: "113.00" }],
  ["an older Chinese invoice", "01,01,1100162130,09750001,100.00,20260304,,", { number: "09750001", subtotal: "100.00" }],
  ["a Swiss bill", ["SPC", "0200", "1", "CH4431999123000889012", "S", "Alp AG", ...Array(12).fill(""), "49.9", "CHF", ...Array(10).fill(""), "EPD"].join("\r\n"), { merchant: "Alp AG", total: "49.90", currency: "CHF" }],
  ["a GiroCode", "BCD\n002\n1\nSCT\n\nPapier Nord\nDE89370400440532013000\nEUR12.5", { merchant: "Papier Nord", total: "12.50" }],
  ["an Austrian till", "_R1-AT1_K1_77_2026-03-04T10:15:00_1.200,00_5,50_0,00_0,00_0,00_a_b_c_d", { date: "2026-03-04", total: "1205.50" }],
  ["a German till, late at night", germanTill("11.90", "2026-03-04T23:30:00.000Z"), { total: "17.25", date: "2026-03-05" }],
  ["a Portuguese credit note", "A:501964843*B:999999990*C:PT*D:NC*F:20260304*G:NC A/1*N:2.30*O:12.30", { total: "-12.30", tax: "-2.30", taxId: "501964843" }],
  ["a Saudi invoice", "AQlEZW1vIFNob3ACDzMwMDAwMDAwMDAwMDAwMwMUMjAyNi0wMy0wNFQxMDoxNTowMFoEBjExNS4wMAUFMTUuMDA=", { merchant: "Demo Shop", total: "115.00", tax: "15.00" }],
];

test.each(CODES)("the code of %s", (_, text, wanted) => {
  const { values, hints } = statementOf(text)!;
  expect({ ...hints, ...values }).toMatchObject(wanted);
});

test("a web address or a training receipt states nothing", () => {
  expect(statementOf("https://example.org/receipt?total=5.00")).toBeUndefined();
  expect(statementOf(germanTill("11.90").replace("Beleg^", "AVTraining^"))).toBeUndefined();
});

test("a damaged code gives well-formed values or none", () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...CODES),
      fc.nat(140),
      fc.nat(30),
      fc.string({ maxLength: 6 }),
      ([, text], at, length, noise) => {
        const statement = statementOf(text.slice(0, at) + noise + text.slice(at + length));
        const { total, tax, date } = { ...statement?.hints, ...statement?.values };
        expect([total, tax].every((amount) => amount === undefined || isAmount(amount))).toBe(true);
        expect(date === undefined || isDate(date)).toBe(true);
      },
    ),
    { seed: 6, numRuns: 1500 },
  );
});

function withCode(text: string, code: string) {
  const quad = quadOf({ left: 0, top: 0, right: 9, bottom: 9 });
  return understand([{ ...printed(text), barcodes: [{ format: "QRCode", text: code, quad }] }]);
}

test("a code proves a total that no sum does, and puts a different one in doubt", async () => {
  const text = "Markt GmbH ⏎ 04.03.2026 ⏎ Summe|17,25";
  expect((await withCode(text, germanTill("11.90"))).fields.total).toMatchObject({
    state: "proven",
    reason: "barcodeAgrees",
  });
  const { fields, status } = await withCode(text, germanTill("21.90"));
  expect(fields.total).toMatchObject({ state: "doubtful", reason: "evidenceDisagrees" });
  expect([fields.total!.value, fields.total!.runnersUp![0]!.value].sort()).toEqual(["17.25", "27.25"]);
  expect(status).toBe("review");
});

const xml = (type: string, total: string) => `<?xml version="1.0"?>
<rsm:CrossIndustryInvoice xmlns:rsm="r" xmlns:ram="a" xmlns:udt="u">
<rsm:ExchangedDocument><ram:ID>007</ram:ID><ram:TypeCode>${type}</ram:TypeCode>
<ram:IssueDateTime><udt:DateTimeString format="102">20260304</udt:DateTimeString></ram:IssueDateTime></rsm:ExchangedDocument>
<rsm:SupplyChainTradeTransaction>
<ram:IncludedSupplyChainTradeLineItem><ram:SpecifiedTradeProduct><ram:Name>Papier</ram:Name></ram:SpecifiedTradeProduct>
<ram:SpecifiedLineTradeAgreement><ram:NetPriceProductTradePrice><ram:ChargeAmount>500.00</ram:ChargeAmount>
<ram:BasisQuantity>10</ram:BasisQuantity></ram:NetPriceProductTradePrice></ram:SpecifiedLineTradeAgreement>
<ram:SpecifiedLineTradeDelivery><ram:BilledQuantity unitCode="H87">2.0000</ram:BilledQuantity></ram:SpecifiedLineTradeDelivery>
</ram:IncludedSupplyChainTradeLineItem>
<ram:ApplicableHeaderTradeAgreement><ram:SellerTradeParty><ram:Name>Nord &amp; Süd GmbH</ram:Name></ram:SellerTradeParty></ram:ApplicableHeaderTradeAgreement>
<ram:ApplicableHeaderTradeSettlement><ram:InvoiceCurrencyCode>EUR</ram:InvoiceCurrencyCode>
<ram:ApplicableTradeTax><ram:CalculatedAmount>19.00</ram:CalculatedAmount><ram:BasisAmount>100.00</ram:BasisAmount>
<ram:RateApplicablePercent>19.00</ram:RateApplicablePercent></ram:ApplicableTradeTax>
<ram:SpecifiedTradeSettlementHeaderMonetarySummation><ram:TaxTotalAmount currencyID="EUR">19.00</ram:TaxTotalAmount>
<ram:GrandTotalAmount>${total}</ram:GrandTotalAmount></ram:SpecifiedTradeSettlementHeaderMonetarySummation>
</ram:ApplicableHeaderTradeSettlement></rsm:SupplyChainTradeTransaction></rsm:CrossIndustryInvoice>`;

const INVOICE = "Rechnung Nr. 007 vom 04.03.2026 ⏎ Netto|100,00 ⏎ MwSt 19%|19,00 ⏎ Gesamtbetrag|119,00 €";

test("embedded XML proves the print and supplies what it lacks", async () => {
  const { fields, items, taxes, status, kind } = await read(INVOICE, { invoiceXml: xml("380", "119.00") });
  expect(fields.total).toMatchObject({ value: "119.00", reason: "xmlAgrees" });
  expect(values(fields)).toMatchObject({ merchant: "Nord & Süd GmbH", number: "007" });
  expect(items.map(values)).toEqual([{ name: "Papier", quantity: "2", unitPrice: "50" }]);
  expect(taxes.map(values)).toEqual([{ rate: "19", net: "100.00", amount: "19.00" }]);
  expect([kind, status]).toEqual(["invoice", "ready"]);
});

test("print that disagrees with the XML is in doubt", async () => {
  const { fields, status } = await read(INVOICE, { invoiceXml: xml("380", "191.00") });
  expect(fields.total).toMatchObject({ state: "doubtful", reason: "evidenceDisagrees" });
  expect(status).toBe("review");
});

test("a credit note's XML is negative, and broken XML costs only itself", async () => {
  expect(readInvoiceXml(xml("381", "119.00"))!.values).toMatchObject({ total: "-119.00", tax: "-19.00" });
  expect((await read(INVOICE, { invoiceXml: "<a><b" })).fields.total!.value).toBe("119.00");
});
