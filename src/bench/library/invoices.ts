import { PDFDocument } from "@cantoo/pdf-lib";

/** A born-digital invoice, which is read without OCR. Each `serial` gives other bytes and another total. */
export async function invoicePdf(serial: number): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const page = pdf.addPage([300, 300]);
  const lines = [
    "Oak Hardware Ltd",
    "INVOICE",
    `Invoice No: N${100_000 + serial}`,
    "Date: 2026-03-24",
    `Screws ${serial}.50`,
    `Total GBP ${serial}.50`,
  ];
  for (const [row, line] of lines.entries()) page.drawText(line, { x: 20, y: 270 - row * 24, size: 12 });
  return pdf.save();
}
