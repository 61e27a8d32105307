import { copyOut, fetchBytes, OUT, outInteger, pdfium } from "./pdfium.ts";

/** An invoice of ten thousand lines is smaller. */
const MAX_XML_BYTES = 20_000_000;
/** The roots of Factur-X, ZUGFeRD 2 and XRechnung; of ZUGFeRD 1; and of UBL. An order has another. */
const INVOICE_ROOT = /<(\w+:)?(CrossIndustryInvoice|CrossIndustryDocument|Invoice|CreditNote)\s[^>]*xmlns/;

/** The embedded e-invoice, whatever its name, as long as there is just one to speak for the file. */
export function invoiceXmlOf(document: number): string | undefined {
  const invoices = new Set<string>();
  for (let index = 0; index < pdfium.FPDFDoc_GetAttachmentCount(document); index++) {
    const attachment = pdfium.FPDFDoc_GetAttachment(document, index);
    const name = fetchBytes((pointer, size) => pdfium.FPDFAttachment_GetName(attachment, pointer, size));
    if (!/\.xml\0$/i.test(name.toString("utf16le")) || !pdfium.FPDFAttachment_GetFile(attachment, 0, 0, OUT)) continue;
    const size = outInteger(0);
    if (size > MAX_XML_BYTES) continue;
    const bytes = copyOut(size, (pointer) => pdfium.FPDFAttachment_GetFile(attachment, pointer, size, OUT));
    const xml = new TextDecoder().decode(bytes);
    if (INVOICE_ROOT.test(xml)) invoices.add(xml);
  }
  return invoices.size === 1 ? [...invoices][0] : undefined;
}
