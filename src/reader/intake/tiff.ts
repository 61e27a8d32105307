// TIFF's chain of pages is walked here and only the decoding is left to libvips, for two reasons: sharp does not
// report the vertical resolution, which a fax needs, and libvips walks the whole chain again for every page.
import { Failure } from "../../domain/failure.ts";
import { checkPageCount, checkPixels, damaged } from "./limits.ts";
import type { Picture, Size } from "./pages.ts";
import { openPicture } from "./pictures.ts";

const TAG = { subfileType: 254, width: 256, height: 257, orientation: 274, xResolution: 282, yResolution: 283 };
const TYPE = { short: 3, rational: 5, long8: 16 };
const BIG_TIFF = 43;
/** Bits of the subfile type: a thumbnail, or a transparency mask. */
const NOT_A_PAGE = 0b101;
/** EXIF orientations that exchange width and height. */
const SIDEWAYS = [5, 6, 7, 8];
/** Faxes have pixels up to four times as tall as wide. A greater ratio is a writer's mistake. */
const MAX_PIXEL_ASPECT = 4.5;

interface Directory {
  /** Where the file says that this directory is, and where this one says that the next is. */
  linkAt: number;
  nextLinkAt: number;
  tags: Map<number, number>;
}

export function openTiff(bytes: Buffer): Picture[] {
  const { directories, linkSize } = readDirectories(bytes);
  const pages = directories.filter(({ tags }) => !((tags.get(TAG.subfileType) ?? 0) & NOT_A_PAGE));
  return (pages.length > 0 ? pages : directories.slice(0, 1)).map(({ linkAt, nextLinkAt, tags }) => ({
    fullSize: shownSize(tags),
    /** Relinks the chain for a moment so that this page is the only one. A worker decodes one page at a time. */
    async decode(size) {
      const first = bytes.subarray(linkSize, 2 * linkSize);
      const next = bytes.subarray(nextLinkAt, nextLinkAt + linkSize);
      const saved = { first: Buffer.from(first), next: Buffer.from(next) };
      bytes.copy(first, 0, linkAt, linkAt + linkSize);
      next.fill(0);
      try {
        return await (await openPicture(bytes)).decode(size);
      } finally {
        first.set(saved.first);
        next.set(saved.next);
      }
    },
  }));
}

/** With square pixels, and turned as the file says. */
function shownSize(tags: Directory["tags"]): Size {
  const stored = { width: tags.get(TAG.width) ?? 0, height: tags.get(TAG.height) ?? 0 };
  if (stored.width * stored.height === 0) throw damaged("picture");
  const stated = (tags.get(TAG.xResolution) ?? 1) / (tags.get(TAG.yResolution) ?? 1);
  const aspect = Math.max(stated, 1 / stated) <= MAX_PIXEL_ASPECT ? stated : 1;
  const width = Math.round(stored.width * Math.max(1, 1 / aspect));
  const height = Math.round(stored.height * Math.max(1, aspect));
  checkPixels({ width, height });
  return SIDEWAYS.includes(tags.get(TAG.orientation) ?? 1) ? { width: height, height: width } : { width, height };
}

function readDirectories(bytes: Buffer): { directories: Directory[]; linkSize: number } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittle = bytes[0] === 0x49;
  const integer = (at: number, size: number) => {
    if (size === 8) return Number(view.getBigUint64(at, isLittle));
    return size === 4 ? view.getUint32(at, isLittle) : view.getUint16(at, isLittle);
  };
  const [linkSize, countSize, entrySize] = integer(2, 2) === BIG_TIFF ? [8, 8, 20] : [4, 2, 12];

  function valueAt(entry: number): number {
    const [type, at] = [integer(entry + 2, 2), entry + 4 + linkSize];
    if (type !== TYPE.rational) return integer(at, type === TYPE.short ? 2 : type === TYPE.long8 ? 8 : 4);
    const pair = linkSize === 8 ? at : integer(at, 4);
    return integer(pair, 4) / integer(pair + 4, 4);
  }

  function directoryAt(linkAt: number): Directory {
    const start = integer(linkAt, linkSize) + countSize;
    const nextLinkAt = start + integer(start - countSize, countSize) * entrySize;
    const tags = new Map<number, number>();
    for (let entry = start; entry < nextLinkAt; entry += entrySize) {
      if (Object.values(TAG).includes(integer(entry, 2))) tags.set(integer(entry, 2), valueAt(entry));
    }
    return { linkAt, nextLinkAt, tags };
  }

  try {
    const directories: Directory[] = [];
    // Zero ends the chain, and so does a link back to an earlier page.
    const ends = new Set([0]);
    let linkAt = linkSize;
    do {
      ends.add(integer(linkAt, linkSize));
      const directory = directoryAt(linkAt);
      checkPageCount(directories.push(directory));
      linkAt = directory.nextLinkAt;
    } while (!ends.has(integer(linkAt, linkSize)));
    return { directories, linkSize };
  } catch (error) {
    throw error instanceof Failure ? error : damaged("picture", error);
  }
}
