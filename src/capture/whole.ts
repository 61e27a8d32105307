// Whether a file has been written to its end. Standing still is not enough: scanners pause between pages.

/** Room for the padding and comments that writers put after the end. */
const TAIL_BYTES = 1024;
const ZIP_TAIL_BYTES = 65_557;

export function looksWhole(bytes: Buffer): boolean {
  const startsWith = (text: string) => bytes.toString("latin1", 0, text.length) === text;
  const endsNear = (text: string, tail = TAIL_BYTES) => bytes.subarray(-tail).includes(text, 0, "latin1");
  if (startsWith("%PDF")) return endsNear("%%EOF");
  if (startsWith("\x89PNG")) return endsNear("IEND");
  if (startsWith("PK\x03\x04")) return endsNear("PK\x05\x06", ZIP_TAIL_BYTES);
  if (startsWith("\xff\xd8")) return hasJpegEnd(bytes);
  // Windows gives a copy its full size first, and fills in the zeros afterwards.
  return bytes.subarray(0, TAIL_BYTES).some((byte) => byte !== 0);
}

/** A thumbnail within the headers has an end of its own, and phones append films after the true one. */
function hasJpegEnd(bytes: Buffer): boolean {
  const START_OF_SCAN = 0xda;
  let at = 2;
  while (at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] !== START_OF_SCAN) {
    at += bytes[at + 1] === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  return bytes.includes("\xff\xd9", at, "latin1");
}
