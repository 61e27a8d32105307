import { expect, test } from "vitest";
import { read, values } from "./printed.ts";

const itemsIn = async (text: string) => (await read(text)).items.map(values);

test("a line that lacks the lot or expiry that the others have is flagged", async () => {
  const { items } = await read(`
                 冷藏药品随货同行单
药品名称          批号         有效期至      数量    单位
人胰岛素注射液    202603A12    2028年08月    100     支
破伤风抗毒素                   2029年01月    40      支
人血白蛋白        202601007                  20      瓶`);
  const gap = { value: "", state: "doubtful", reason: "notFound" };
  expect(items).toMatchObject([
    { quantity: { value: "100" }, expiry: { value: "2028-08" } },
    { lot: gap },
    { expiry: gap },
  ]);
  expect(items[1]?.lot?.boxes).toHaveLength(1);
});

test("evenly spaced lots and dates stay with their own line", async () => {
  const items = await itemsIn(`
Lieferschein
Pos.   Produkt              Ch.-Bez.       Liefermenge     Einheit
       Hersteller           Haltbar bis
1      Ferafix Tropfen      071770         180             Pck
       Alako Pharma GmbH    Aug 2026
2      Valsartan Saft       FJD106         280             Pck
       Isemi GmbH           Mai 2030`);
  expect(items).toMatchObject([
    { lot: "071770", expiry: "2026-08" },
    { lot: "FJD106", expiry: "2030-05" },
  ]);
});

test("a heading may wrap inside a word, and name three things", async () => {
  const items = await itemsIn(`
                     销售随货同行单
品名/规格/厂家                                  批号/有效     数量    单位
                                                期至
阿莫西林胶囊/0.25g*24粒/石家庄桦宁制药有限公司  260104        50      盒
                                                2028-01`);
  expect(items).toMatchObject([
    {
      name: "阿莫西林胶囊",
      strength: "0.25g*24粒",
      manufacturer: "石家庄桦宁制药有限公司",
      lot: "260104",
      expiry: "2028-01",
    },
  ]);
});

test("a note with no prices gets none from its counts, and no total from its foot", async () => {
  const { items, fields } = await read(`
Corvane Drug Distribution Inc.                              PACKING SLIP
Seq   Description                     Asked   Qty    Lot #       Exp. Date
1     Lisinopril 10 mg Tab            6       6      LP4471A     09/2027
2     Metformin 500 mg Tab            4       2      MF22019     03/2028
Total packs supplied: 8     Store below 25°C`);
  expect(items.map((item) => Object.keys(item))).toEqual(Array(2).fill(["name", "quantity", "lot", "expiry"]));
  expect(fields.total).toBeUndefined();
});

test("lots under a line each have their own count", async () => {
  const items = await itemsIn(`
Lieferschein Nr. LS-260455
Pos.   Bezeichnung                                     Menge    Einheit
1      Pantoprazol 20 mg                               10       Pck.
       Charge: PA7731 (6 Pck.) Verfall: 03.2028
       Charge: PA7802 (4 Pck.) Verfall: 06.2028`);
  expect(items).toMatchObject([
    { lot: "PA7731", quantity: "6" },
    { lot: "PA7802", quantity: "4" },
  ]);
});

test("a strength that has lost a letter of its unit is flagged", async () => {
  const { items } = await read(`
            随货同行单
品名          规格         批号       数量
口服溶液      10m*30支     260104     50`);
  expect(items[0]?.strength?.state).toBe("doubtful");
});
