// A ZIP file made as it is sent, so that its size costs no memory.
import { Zip, ZipPassThrough } from "fflate";
import { Failure } from "../domain/failure.ts";

export interface ZipEntry {
  name: string;
  content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** The limits of a ZIP file without the 64-bit extension, with room left for its directory. */
const MAX_BYTES = 2 ** 32 - 2 ** 26;
const MAX_ENTRIES = 65_535;

/** Stores without compressing: pictures, PDFs and workbooks are compressed already. */
export async function* zipOf(
  entries: AsyncIterable<ZipEntry> | Iterable<ZipEntry>,
  mtime: Date,
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let [size, count] = [0, 0];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    size += chunk.length;
    ready.push(chunk);
  });
  for await (const { name, content } of entries) {
    const member = Object.assign(new ZipPassThrough(name), { mtime });
    zip.add(member);
    count++;
    for await (const chunk of content) {
      member.push(chunk);
      if (size > MAX_BYTES || count > MAX_ENTRIES) {
        throw new Failure("packTooLarge", "A ZIP file holds 4 GB and 65,535 files. Export a shorter period.");
      }
      yield* ready.splice(0);
    }
    member.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
