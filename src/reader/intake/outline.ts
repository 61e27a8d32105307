// What a file holds, found from headers alone, so that its pages can be shared out among the workers.
import { failureData } from "../../domain/failure.ts";
import type { FileReading, PageInfo } from "../types.ts";
import type { Content, OpenFile, Route } from "./file.ts";
import {
  MAX_ARCHIVE_DEPTH,
  MAX_ARCHIVE_MEMBERS,
  MAX_ARCHIVE_PAGES,
  MAX_UNPACKED_BYTES,
  megabytes,
  tooLarge,
  tooManyMembers,
} from "./limits.ts";
import type { Member } from "./members.ts";
import type { Size } from "./pages.ts";

/** One picture or PDF. No document runs from one part into another. */
export interface Part {
  route: Route;
  member?: string;
  pages: PageInfo[];
  invoiceXml?: string;
  /** A small picture in a mail's own text: a banner, unless reading it finds a purchase. */
  mayBeBanner?: boolean;
}

export interface Outline {
  mediaType: string;
  parts: Part[];
  failures: FileReading["failures"];
}

/** No legible receipt fits in a picture that is this low, or this small both ways. Logos and icons do. */
const LOGO = { height: 160, side: 300 };
/** Signature banners are made to fit a mail's width. Photos and scans are larger. */
const MAX_BANNER_PIXELS = 500_000;

export async function outlineOf(file: OpenFile): Promise<Outline> {
  const root = await file.contentAt([]);
  const outline: Outline = { mediaType: root.mediaType, parts: [], failures: [] };
  const totals = { members: 0, bytes: 0, pages: 0 };

  async function visit(content: Content, route: Route, path: Member[]): Promise<void> {
    if ("pages" in content) return addPart(content, route, path);
    totals.members += content.members.length;
    totals.bytes += content.members.reduce((sum, { size }) => sum + size, 0);
    checkArchive(totals, route.length + 1);
    for (const [index, member] of content.members.entries()) {
      const inner = await file.contentAt([...route, index]).catch((error) => {
        outline.failures.push({ ...failureData(error), member: nameOf([...path, member]) });
      });
      if (inner) await visit(inner, [...route, index], [...path, member]);
    }
  }

  function addPart({ mediaType, pages }: Extract<Content, { pages: unknown }>, route: Route, path: Member[]): void {
    const inMail = mediaType.startsWith("image/") ? path.at(-1)?.inMail : undefined;
    if (inMail && pages.sizes.every(isLogo)) return;
    const named = path.length > 0 ? { member: nameOf(path) } : {};
    outline.parts.push({
      route,
      ...named,
      pages: pages.sizes.map((size) => ({ number: ++totals.pages, ...size, ...named })),
      invoiceXml: pages.invoiceXml,
      mayBeBanner: inMail === "inline" && pages.sizes.every(({ width, height }) => width * height < MAX_BANNER_PIXELS),
    });
    checkArchive(totals, route.length);
  }

  await visit(root, [], []);
  return outline;
}

function checkArchive(totals: { members: number; bytes: number; pages: number }, depth: number): void {
  if (depth > MAX_ARCHIVE_DEPTH) throw tooLarge("Zips and mails are nested too deep", `${MAX_ARCHIVE_DEPTH} levels`);
  if (totals.members > MAX_ARCHIVE_MEMBERS) throw tooManyMembers();
  if (totals.pages > MAX_ARCHIVE_PAGES) throw tooLarge("The archive holds too many pages", MAX_ARCHIVE_PAGES);
  if (totals.bytes > MAX_UNPACKED_BYTES) {
    throw tooLarge(`The archive unpacks to ${megabytes(totals.bytes)}`, megabytes(MAX_UNPACKED_BYTES));
  }
}

function nameOf(path: Member[]): string {
  return path.map(({ name }) => name).join("/");
}

function isLogo({ width, height }: Size): boolean {
  return height < LOGO.height || Math.max(width, height) < LOGO.side;
}
