// An XLSX file around its sheets. It is written here because the libraries that fill several sheets at once hold every
// cell in memory, which for a large library is gigabytes.
import { Zip, ZipDeflate, type ZipInputFile } from "fflate";
import { type SheetXml, SPREADSHEET_NAMESPACE, STYLE, STYLE_FORMATS, XML_HEAD, xmlText } from "./sheet-xml.ts";

const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const DEFLATE = 8;
const BUILT_IN_FORMATS: Record<string, number> = { General: 0, "0": 1, "@": 49 };
const FIRST_OWN_FORMAT = 164;

const sheetPath = (index: number) => `worksheets/sheet${index + 1}.xml`;
const counted = (tag: string, children: string[]) => `<${tag} count="${children.length}">${children.join("")}</${tag}>`;

function relationships(targets: { type: string; path: string }[]): string {
  const links = targets.map(
    ({ type, path }, index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${links.join("")}</Relationships>`;
}

function styles(): string {
  const own = STYLE_FORMATS.filter((code) => BUILT_IN_FORMATS[code] === undefined);
  const idOf = (code: string) => BUILT_IN_FORMATS[code] ?? FIRST_OWN_FORMAT + own.indexOf(code);
  const font = (weight: string) => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  const fill = (pattern: string) => `<fill><patternFill patternType="${pattern}"/></fill>`;
  const cellStyle = (code: string, index: number) =>
    `<xf numFmtId="${idOf(code)}" fontId="${Number(index === STYLE.title)}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
  // biome-ignore format: in the order that the standard fixes
  const parts = [
    counted("numFmts", own.map((code) => `<numFmt numFmtId="${idOf(code)}" formatCode="${code}"/>`)),
    counted("fonts", [font(""), font("<b/>")]),
    counted("fills", [fill("none"), fill("gray125")]),
    counted("borders", ["<border><left/><right/><top/><bottom/><diagonal/></border>"]),
    counted("cellStyleXfs", ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
    counted("cellXfs", STYLE_FORMATS.map(cellStyle)),
    counted("cellStyles", ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
  ];
  return `<styleSheet xmlns="${SPREADSHEET_NAMESPACE}">${parts.join("")}</styleSheet>`;
}

function fixedParts(names: string[]): Record<string, string> {
  const members = [
    ...names.map((_, index) => ({ type: "worksheet", path: sheetPath(index) })),
    { type: "styles", path: "styles.xml" },
  ];
  const types = [{ type: "sheet.main", path: "workbook.xml" }, ...members].map(
    ({ type, path }) => `<Override PartName="/xl/${path}" ContentType="${MEDIA_TYPE}.${type}+xml"/>`,
  );
  const tabs = names.map((name, i) => `<sheet name="${xmlText(name)}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`);
  return {
    "[Content_Types].xml":
      `<Types xmlns="${PACKAGE}/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `<Default Extension="xml" ContentType="application/xml"/>${types.join("")}</Types>`,
    "_rels/.rels": relationships([{ type: "officeDocument", path: "xl/workbook.xml" }]),
    "xl/workbook.xml":
      `<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONSHIPS}">` +
      `<bookViews><workbookView/></bookViews><sheets>${tabs.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships(members),
    "xl/styles.xml": styles(),
  };
}

/** Ends the sheets, and gives the file in pieces. */
export function workbookOf(sheets: SheetXml[]): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const [name, xml] of Object.entries(fixedParts(sheets.map(({ name }) => name)))) {
    const part = new ZipDeflate(name);
    zip.add(part);
    part.push(Buffer.from(XML_HEAD + xml), true);
  }
  for (const [index, sheet] of sheets.entries()) {
    sheet.end();
    const { chunks, crc, size } = sheet;
    const part: ZipInputFile = { filename: `xl/${sheetPath(index)}`, compression: DEFLATE, crc, size };
    zip.add(part);
    for (const chunk of chunks) part.ondata?.(null, chunk as Uint8Array<ArrayBuffer>, chunk === chunks.at(-1));
  }
  zip.end();
  return pieces;
}
