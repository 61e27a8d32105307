import { createHash } from "node:crypto";
import { tidy } from "../../tables/text.ts";

/** Digits are left out, since a statement's first lines hold its dates and its number. */
export function layoutKey(kind: string, words: string): string {
  return `${kind} ${createHash("sha256").update(words.replace(/\d/g, "")).digest("hex").slice(0, 16)}`;
}

/** Tells one bank's files from another's before they are decoded. */
export function openingKey(bytes: Buffer): string {
  return layoutKey(
    "opening",
    bytes
      .toString("latin1", 0, 200)
      .trimStart()
      .split(/[\r\n]/)[0] ?? "",
  );
}

/** Joins what a bank says in several fields, leaving out what another of them already holds. */
export function joinTexts(parts: string[]): string {
  const texts = [...new Set(parts.map(tidy))];
  return texts.filter((text) => text && !texts.some((other) => other !== text && other.includes(text))).join(" ");
}
