import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { readStatement } from "../../src/bank/read/statement.ts";
import type { StatementChoices } from "../../src/domain/bank.ts";

const read = (text: string | Buffer, choices?: StatementChoices) => readStatement(Buffer.from(text), choices);
const brief = async (text: string | Buffer, choices?: StatementChoices) =>
  (await read(text, choices)).lines.map(({ date, amount, text }) => `${date} ${amount} ${text}`);

const EXPECTED = ["2026-03-04 -1204.50 Müller Büro", "2026-03-25 30.00 Refund"];

describe("tables", () => {
  // biome-ignore format: one file a line
  test.each([
    ["plain", "Date,Description,Amount\n2026-03-04,Müller Büro,-1204.50\n2026-03-25,Refund,30"],
    ["titles, footers and a repeated header", "My Bank\nPeriod;01.03.2026;31.03.2026\n\nDatum;Text;Betrag (EUR)\n04.03.26;Müller Büro;-1.204,50\nDatum;Text;Betrag (EUR)\n;;\n25.03.26;Refund;+30,00\nSumme;;-1.174,50\nPrinted today"],
    ["two columns and a balance", 'Date,Details,Paid out,Paid in,Balance\n01 Mar 2026,Opening balance,,,2000.00\n04 Mar 2026,Müller Büro,"£1,204.50",,795.50\n25 Mar 2026,Refund,,30.00,825.50'],
    ["debits with a minus", "Date\tText\tDebit\tCredit\n3/4/2026\tMüller Büro\t-1204.50\t0.00\n3/25/2026\tRefund\t-\t30.00"],
    ["a flag column of any name", "Date,Memo,Amount,Type\n04/03/2026,Müller Büro,1204.50,DR\n25/03/2026,Refund,30.00,CR"],
    ["flags after the amount", "Date|Memo|Amount\n20260304|Müller Büro|1204.50 DR\n20260325|Refund|30.00CR"],
    ["a card's bare purchases and marked credits", "Date,Memo,Amount\n2026-03-04,Müller Büro,1204.50\n2026-03-25,Refund,30.00 CR"],
    ["brackets, times and a pending line", 'Date,Payee,Amount,Status\n2026-03-04T23:59:00-08:00,Müller Büro,"(1,204.50)",Posted\n2026-03-25 08:00,Refund,30,Posted\n2026-03-26,Later,-5,Pending'],
    ["no header", "04/03/2026,Müller Büro,1204.50-\n25/03/2026,Refund,30.00"],
    ["titles in an unknown language", "Päivä;Saaja;Määrä\n4.3.2026;Müller Büro;-1 204,50\n25.3.2026;Refund;30,00"],
    ["cells of several lines, under titles that name the euro", 'Date;Libellé;Débit euros;Crédit euros;\n04/03/2026;"Müller\nBüro\n";1 204,50;;\n25/03/2026;"Refund\n";;30,00;'],
    ["cells of several lines, under unknown titles", 'Päivä;Saaja;Määrä\n4.3.2026;"Müller\nBüro";-1 204,50\n25.3.2026;"Refund\n";30,00'],
    ["a stray quote in a title", 'The 5" account\nDate,Text,Amount\n2026-03-04,"Müller Büro",-1204.50\n2026-03-25,Refund,30'],
    ["scientific notation", "Date,Text,Amount\n2026-03-04,Müller Büro,-1.20450E+03\n2026-03-25,Refund,3.0E+01"],
    ["a fee beside the amount", "Date,Text,Amount,Fee\n2026-03-04,Müller Büro,-1200.00,4.50\n2026-03-25,Refund,30.00,0.00"],
  ])("%s", async (_, text) => expect(await brief(text)).toEqual(EXPECTED));

  test("the payee is the description, and not a word such as DEBIT in a column before it", async () => {
    const { lines } = await read("Details,Posting Date,Description,Amount\nDEBIT,03/14/2026,STAPLES,-45.67");
    expect(lines).toMatchObject([{ payee: "STAPLES" }]);
  });

  test.each([
    ["SEK", "SEK"],
    ["2026-03-15", null],
  ])("a column named Valuta that holds %s", async (cell, currency) => {
    const { lines } = await read(`Datum;Text;Belopp;Valuta\n2026-03-14;ICA;-45,20;${cell}`);
    expect(lines).toMatchObject([{ date: "2026-03-14", currency }]);
  });

  test("a workbook, with real dates and numbers", async () => {
    const day = (date: string) => ({ type: Date, value: new Date(date), format: "dd/mm/yyyy" });
    const payments = [
      ["Statement"],
      [],
      ["Date", "Text", "Amount"],
      [day("2026-03-04"), "Müller Büro", -1204.5],
      [day("2026-03-25"), "Refund", 0.1 * 300],
    ];
    expect(await brief(await writeExcelFile([{ data: [["Notes"]] }, { data: payments }]).toBuffer())).toEqual(EXPECTED);
  });

  test("Korean and Chinese banks, in their own encodings", async () => {
    const korean = iconv.encode(
      '거래일시,적요,출금액,입금액,잔액\n2026.03.04 12:10:00,한빛분식,"8,000",0,"92,000"',
      "cp949",
    );
    await expect(read(korean)).rejects.toMatchObject({ code: "askEncoding" });
    expect((await read(korean, { encoding: "euc-kr" })).lines).toMatchObject([
      { amount: "-8000", currency: "KRW", payee: "한빛분식" },
    ]);
    const chinese = iconv.encode(
      "微信支付账单\n交易时间,交易对方,商品,收/支,金额(元)\n2026-03-04 10:00:00,康宁药房,药品,支出,￥35.50\n2026-03-05 10:00:00,零钱通,转入,/,￥9.00",
      "gbk",
    );
    expect(await read(chinese, { encoding: "gbk" })).toMatchObject({
      unbooked: 1,
      lines: [{ amount: "-35.50", currency: "CNY", text: "康宁药房 药品" }],
    });
  });

  // biome-ignore format: one file a line
  test.each([
    ["askDateOrder", 'Line 2: "03/04/2026" may be', "03/04/2026,A,-1.00\n05/04/2026,B,-2.00"],
    ["askDateOrder", "another order", "13/04/2026,A,-1.00\n04/14/2026,B,-2.00"],
    ["askDecimalMark", '"-1.234" may be', "2026-03-04,A,-1.234"],
    ["askPurchases", "positive", "2026-03-04,A,12.00\n2026-03-05,B,3.00\n2026-03-06,Payment,-15.00"],
    ["statementRow", 'Line 3: "2026-02-30" is not a date', "2026-03-04,A,-1.00\n2026-02-30,B,-2.00"],
    ["statementRow", "an amount and no date", "2026-03-04,A,-1.00\n,B,-2.00"],
    ["statementRow", '"twelve" is not an amount', "2026-03-04,A,twelve"],
    ["statementRow", "4 cells under 3 titles", "2026-03-04,A,-12,50"],
    ["statementRow", "parted otherwise", "2026-03-04,A,-1.00\n2026-03-05;B;-2.00"],
    ["tableDamaged", "not whole", '2026-03-04,"A,-1.00\n2026-03-05,B,-2.00'],
  ])("%s: %s", async (code, message, rows) => {
    await expect(read(`Date,Text,Amount\n${rows}`)).rejects.toMatchObject({ code, message: expect.stringContaining(message) });
  });

  test("a payment whose amount is missing is refused, even beside a balance", async () => {
    await expect(read("Date,Text,Amount,Balance\n2026-03-04,A,n/a,9.00")).rejects.toThrow(
      "Line 2: it has a date and no amount",
    );
  });

  test("choices settle what the file leaves open", async () => {
    const choices: StatementChoices = {
      columns: ["date", null, "amount", "text"],
      dateOrder: "mdy",
      decimalMark: ",",
      purchases: "positive",
    };
    await expect(read("03/04/2026;17;1.234;A")).rejects.toMatchObject({ code: "askColumns" });
    expect(await brief("03/04/2026;17;1.234;A", choices)).toEqual(["2026-03-04 -1234.00 A"]);
  });

  test("any amounts come back exactly, in any of the usual spellings", async () => {
    const spelling = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE");
    const property = fc.asyncProperty(
      fc.array(fc.integer({ min: -1e10, max: -1 }), { minLength: 1 }),
      spelling,
      fc.constantFrom(",", ";", "\t"),
      async (amounts, locale, separator) => {
        const rows = amounts.map((cents) => [
          "2026-03-04",
          "A",
          `"${(cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 })}"`,
        ]);
        const { lines } = await read(
          [["Date", "Text", "Amount"], ...rows].map((row) => row.join(separator)).join("\r\n"),
        );
        expect(lines.map(({ amount }) => amount)).toEqual(amounts.map((cents) => (cents / 100).toFixed(2)));
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });
});

const OFX = `OFXHEADER:100\nDATA:OFXSGML\n\n<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>EUR<BANKACCTFROM><ACCTID>123456</BANKACCTFROM><BANKTRANLIST>
<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20260304230000.000[-8:PST]<TRNAMT>-12,50<FITID>A1<NAME>M&amp;S<MEMO>Lunch</STMTTRN>
<STMTTRN><DTPOSTED>20260305</DTPOSTED><TRNAMT>-40.00</TRNAMT><FITID>A2</FITID><NAME>Oak</NAME><CURRENCY><CURRATE>0.9<CURSYM>USD</CURRENCY></STMTTRN>
</BANKTRANLIST></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>`;

test("OFX, with open or closed tags", async () => {
  expect((await read(OFX)).lines).toMatchObject([
    { date: "2026-03-04", amount: "-12.50", currency: "EUR", account: "123456", text: "M&S Lunch", reference: "A1" },
    { amount: "-36.00", originalAmount: "40.00", originalCurrency: "USD" },
  ]);
  await expect(read(OFX.slice(0, 260))).rejects.toMatchObject({ code: "statementDamaged" });
});

test("CAMT.053, with a batch, a foreign charge and a pending entry", async () => {
  const entry = (amount: string, status: string, details: string) =>
    `<Ntry><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>${status}</Sts><BookgDt><Dt>2026-03-04</Dt></BookgDt><NtryDtls>${details}</NtryDtls></Ntry>`;
  const part = (amount: string, name: string) =>
    `<TxDtls><Amt Ccy="EUR">${amount}</Amt><RltdPties><Cdtr><Pty><Nm>${name}</Nm></Pty></Cdtr></RltdPties><RmtInf><Ustrd>0042</Ustrd></RmtInf></TxDtls>`;
  const abroad =
    '<TxDtls><AmtDtls><InstdAmt><Amt Ccy="USD">40.00</Amt></InstdAmt></AmtDtls><RltdPties><Cdtr><Nm>Oak</Nm></Cdtr></RltdPties></TxDtls>';
  const entries =
    entry("30.00", "<Cd>BOOK</Cd>", part("10.00", "M&#252;ller") + part("20.00", "Nord")) +
    entry("36.90", "BOOK", abroad) +
    entry("1.00", "PDNG", "");
  const xml = `<?xml version="1.0"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt><Acct><Id><IBAN>DE02</IBAN></Id></Acct>${entries}</Stmt></BkToCstmrStmt></Document>`;
  expect(await read(xml)).toMatchObject({
    unbooked: 1,
    lines: [
      { amount: "-10.00", text: "Müller 0042", account: "DE02" },
      { amount: "-20.00", payee: "Nord" },
      { amount: "-36.90", originalAmount: "40.00", originalCurrency: "USD" },
    ],
  });
  await expect(read(xml.slice(0, -30))).rejects.toMatchObject({ code: "statementDamaged" });
});

test.each([
  ["%PDF-1.7", "statementFormat"],
  ["<html><table>", "statementFormat"],
  ["PK\x03\x04junk", "tableFormat"],
  ["hello\nworld", "statementEmpty"],
  ["", "statementEmpty"],
])("%j is refused by name", async (text, code) => await expect(read(text)).rejects.toMatchObject({ code }));
