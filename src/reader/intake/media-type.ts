// The content decides a file's type, never its name.
import { Failure } from "../../domain/failure.ts";

/** PDF readers accept a header anywhere in the first kilobyte. */
const HEAD_BYTES = 1024;
/** Servers put their own headers first, so the sender can be a long way down. */
const MAIL_HEAD_BYTES = 65_536;

/** Matched here because loading file-type costs each worker a third of a page's time. It only names what is refused. */
const SIGNATURES = [
  ["image/jpeg", /^ffd8ff/],
  ["image/png", /^89504e470d0a1a0a/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
  ["image/tiff", /^(49492[ab]00|4d4d002[ab])/],
  ["image/bmp", /^424d.{24}(28|34|38|6c|7c)000000/],
  ["application/zip", /^504b(0304|0506)/],
] as const;

export type MediaType =
  (typeof SIGNATURES)[number][0] | "image/avif" | "image/heic" | "application/pdf" | "message/rfc822";

export async function mediaTypeOf(bytes: Buffer): Promise<MediaType> {
  const hex = bytes.toString("hex", 0, 32);
  const type = SIGNATURES.find(([, signature]) => signature.test(hex))?.[0] ?? typeFromText(bytes);
  if (type && type !== "application/zip") return type;

  const { fileTypeFromBuffer } = await import("file-type");
  const other = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext;
  // Office files are zips too, and their logos are not receipts.
  if (type && (other ?? "zip") === "zip") return type;
  throw unsupported(other);
}

export function unsupported(extension?: string): Failure {
  const found = extension ? `This is a file of type ${extension.toUpperCase()}, not` : "This is not";
  return new Failure("unsupported", `${found} a picture, PDF, mail or zip that Counterfoil can read.`);
}

function typeFromText(bytes: Buffer): MediaType | undefined {
  const head = bytes.toString("latin1", 0, HEAD_BYTES);
  if (head.startsWith("ftyp", 4)) {
    const brands = head.slice(8, bytes.readUInt32BE(0));
    if (/avi[fs]/.test(brands)) return "image/avif";
    if (/hei[cxms]|hev[cx]|m[is]f1/.test(brands)) return "image/heic";
  }
  if (isMail(bytes.toString("utf8", 0, MAIL_HEAD_BYTES))) return "message/rfc822";
  return head.includes("%PDF-") ? "application/pdf" : undefined;
}

function isMail(text: string): boolean {
  const [headers = ""] = text.trimStart().split(/\r?\n\r?\n/, 1);
  const known = headers.match(/^(from|to|date|subject|received|message-id|mime-version|content-type):/gim) ?? [];
  return /^(From |[\w-]+:)/.test(headers) && known.length >= 2;
}
