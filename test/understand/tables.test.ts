import { expect, test } from "vitest";
import { packDate } from "../../src/reader/fields/table/values.ts";
import { understand } from "../../src/reader/understand.ts";
import { printed, read, values } from "./printed.ts";

const ENGLISH = `
Aldwick Medical Ltd                                         DELIVERY NOTE
8 Staithe Road, Ipswich IP3 0ZF                             No. DN-66410
Deliver to: Heron Lane Pharmacy                             Date: 16/04/2026

Product                   Batch      Expiry       Ordered     Supplied`;

test("two lots of one product are two items, and a month stays a month", async () => {
  const reading = await read(`${ENGLISH}
Ibuprofen 200mg           K401       2028-05           20           10
film-coated tablets
                          003170     05/28                           6`);
  expect(reading).toMatchObject({ kind: "shippingNote", status: "review" });
  expect(values(reading.fields)).toMatchObject({
    merchant: "Aldwick Medical Ltd",
    buyer: "Heron Lane Pharmacy",
    number: "DN-66410",
    date: "2026-04-16",
  });
  expect(reading.items.map(values)).toEqual([
    { name: "Ibuprofen 200mg film-coated tablets", quantity: "10", lot: "K401", expiry: "2028-05" },
    { name: "Ibuprofen 200mg film-coated tablets", quantity: "6", lot: "003170", expiry: "2028-05" },
  ]);
});

test("doubt between look-alikes marks a lot or an expiry, and offers the other reading", async () => {
  const { items } = await read(`${ENGLISH}
Naproxen                  P{B8}731      2028-05           20           10
Aspirin                   BO1E44     202{86}-05           20           10
Codeine                   K401       2028-05           20           10`);
  expect(items[0]!.lot).toMatchObject({ value: "PB731", state: "doubtful", runnersUp: [{ value: "P8731" }] });
  expect(items[1]!.lot).toMatchObject({ value: "B01E44", state: "doubtful", runnersUp: [{ value: "BO1E44" }] });
  expect(items[1]!.expiry).toMatchObject({ state: "doubtful", runnersUp: [{ value: "2026-05" }] });
  expect([items[2]!.lot!.state, items[2]!.expiry!.state]).toEqual(["likely", "likely"]);
});

test("a segment that runs across columns is cut", async () => {
  const { items } = await read(`${ENGLISH}
Naproxen                  P7731      2028-05           20           10
Salbutamol 100mcg inhaler MP2516     2027-01           12           12`);
  expect(values(items[1]!)).toMatchObject({ name: "Salbutamol 100mcg inhaler", lot: "MP2516" });
});

const chinese = (capitals: string, made = "2026-01-16") => `
                    温州瓯岑医药有限公司随货同行单
收货单位：乐清市雁溪药店          单号：XS26052100          发货日期：2026-05-21
通用名称      生产厂商            批号        生产日期      数量    单价      金额
规格          批准文号            有效期至
氯雷他定片    浙江苕霖药业公司    20260115    ${made}    120     4.95      594.00
10mg*6片      国药准字H20195375   2028-01
蒙脱石散      河北岚沣制药公司    H251203     2025-12-04    60      8.94      536.40
3g*10袋       国药准字H20000690   2028-11
合计(大写)：${capitals}                                      小写：¥1130.40`;

test("stacked cells, a lot that looks like a date, and a total in capitals", async () => {
  const { fields, items } = await read(chinese("壹仟壹佰叁拾元肆角"));
  expect(values(fields)).toMatchObject({
    merchant: "温州瓯岑医药有限公司",
    buyer: "乐清市雁溪药店",
    date: "2026-05-21",
    currency: "CNY",
  });
  expect(fields.total).toMatchObject({ value: "1130.40", state: "proven", reason: "wordsAgree" });
  // biome-ignore format: one line of the note
  expect(values(items[0]!)).toEqual({
    name: "氯雷他定片", strength: "10mg*6片", manufacturer: "浙江苕霖药业公司", approval: "国药准字H20195375", lot: "20260115",
    made: "2026-01-16", expiry: "2028-01", quantity: "120", unitPrice: "4.95", total: "594.00",
  });
});

test("capitals that disagree with the figures, and a lot made after it expires, are in doubt", async () => {
  const { fields, items } = await read(chinese("壹仟柒佰叁拾元肆角", "2028-06-16"));
  expect(fields.total).toMatchObject({ state: "doubtful", reason: "evidenceDisagrees" });
  expect(items[0]!.expiry!.state).toBe("doubtful");
});

test("digit boxes, and a cell merged over two lots", async () => {
  const { items } = await read(`
                                 送货单
品名            批号        数量     单价              金额
                                               千  百  十  元  角  分
                A2501       10       14.10         1   4   1   0   0
蒙脱石散
                A2502       2        14.10             2   8   2   0`);
  expect(items.map(values)).toMatchObject([
    { name: "蒙脱石散", lot: "A2501", total: "141.00" },
    { name: "蒙脱石散", lot: "A2502", total: "28.20" },
  ]);
});

test("items as blocks of labelled lines", async () => {
  const { items } = await read(`
随货同行单
1. 布洛芬混悬液                  120瓶×16.75 = 2010.00
规格：100ml:2g 剂型：混悬剂 国药准字H20186739
批号：AH5007生产日期：2026-06-20有效期至：2028-06-19
合计金额：￥2010.00`);
  expect(items.map(values)).toMatchObject([
    {
      name: "布洛芬混悬液",
      strength: "100ml:2g",
      form: "混悬剂",
      quantity: "120",
      unit: "瓶",
      lot: "AH5007",
      expiry: "2028-06-19",
    },
  ]);
});

const COLUMNS = "Description                         Qty     Unit price     Disc %      Amount";

test("items go on across a page break, and what is carried forward is not one", async () => {
  const first = `Larkhill Supplies Ltd                                        Invoice LP-7731
${COLUMNS}
Toner                                 1          80.00                  80.00
Carried forward                                                         80.00`;
  const second = `Brought forward                                                         80.00
Paper                                 8     3.12500000        20%       20.00
                                                            Total     £100.00`;
  const { items, fields, kind, pages } = await understand([printed(first), printed(second, 2)]);
  expect(items.map(values)).toMatchObject([
    { name: "Toner" },
    { name: "Paper", unitPrice: "3.12500000", discount: "5.00" },
  ]);
  expect(fields.total).toMatchObject({ value: "100.00", state: "proven" });
  expect([kind, pages]).toEqual(["invoice", [1, 2]]);
});

test("the user's own business is the buyer, never the supplier", async () => {
  const text = `
Osprey Lettings Ltd                                          Larkhill Print
4 Quay Street                                                22 Foundry Walk
Exeter EX2 4AN                                               Exeter EX2 8ZL
Invoice 7731                                                 Total £100.00`;
  const { fields } = await read(text, { business: { name: "Osprey Lettings" } });
  expect(values(fields)).toMatchObject({ merchant: "Larkhill Print", buyer: "Osprey Lettings Ltd" });
});

test("a form gives its labels and values in reading order", async () => {
  const { kind, pairs } = await read(`
Registration Form
Name: Ada Brandt                Room:     14
Reason for visit:
Annual check
Allergies: None`);
  expect(kind).toBe("form");
  expect(pairs).toEqual([
    { key: "Name:", value: "Ada Brandt" },
    { key: "Room:", value: "14" },
    { key: "Reason for visit:", value: "Annual check" },
    { key: "Allergies:", value: "None" },
  ]);
});

test.each([
  ["2028年03月", "2028-03"],
  ["202805", "2028-05"],
  ["20280531", "2028-05-31"],
  ["01/28", "2028-01"],
  ["MAY 28", "2028-05"],
  ["Okt 2027", "2027-10"],
  ["31.10.2027", "2027-10-31"],
  ["2O28/O7", "2028-07"],
  ["2028-13", undefined],
])("a pack's date %s", (text, wanted) => {
  expect(packDate(text)).toBe(wanted);
});
