import { decodeBuffer } from "encoding-sniffer";
import { Failure } from "../domain/failure.ts";

/** Ten years of a busy bank account take a fifth of this. */
const MAX_TABLE_BYTES = 32 * 2 ** 20;

export function refuseOversize(size: number): void {
  if (size > MAX_TABLE_BYTES) throw new Failure("tableTooLarge", "The file is larger than 32 MB, which is the limit.");
}

/** UTF-8, unless a byte order mark, an XML declaration or `encoding` says otherwise. */
export function decodeText(bytes: Buffer, encoding?: string): string {
  const text = decodeBuffer(bytes, { userEncoding: encoding, defaultEncoding: "utf-8" });
  const at = text.search(/[\uFFFD\0]/);
  if (at < 0) return text;
  const line = text.slice(0, at).split("\n").length;
  const fix = "Choose its encoding, such as windows-1252, gbk or euc-kr, or save it as UTF-8.";
  throw new Failure("askEncoding", `Line ${line} is not ${encoding ?? "UTF-8"} text. ${fix}`);
}

export const tidy = (text: string) =>
  text
    .normalize("NFC")
    .replace(/(?:(?!\u200D)[\p{Cc}\p{Cf}\s])+/gu, " ")
    .trim();
