const MAX_PART_LENGTH = 48;

/** Letters, digits and hyphens: a name that every file system and ZIP tool takes as it is. */
export function fileNamePart(text: string): string {
  const words = text.normalize("NFC").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, MAX_PART_LENGTH).join("");
}
