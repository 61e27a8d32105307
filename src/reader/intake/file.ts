// A file from its bytes to its pages, through any mails and zips on the way.
import { readFile, stat } from "node:fs/promises";
import { Failure } from "../../domain/failure.ts";
import type { FileSource } from "../types.ts";
import { checkFileSize } from "./limits.ts";
import { type MediaType, mediaTypeOf } from "./media-type.ts";
import type { Member } from "./members.ts";
import { asBuffer, type Pages, pagesOfPictures } from "./pages.ts";

/** The member to take at each level of a container. Empty for the file itself. */
export type Route = number[];

export type Content = { mediaType: MediaType } & ({ pages: Pages } | { members: Member[] });

export interface OpenFile {
  /** Keeps what it opened on the way, so that neighbouring pages and members parse nothing again. */
  contentAt(route: Route): Promise<Content>;
  close(): void;
}

export async function openFile(source: FileSource, password?: string): Promise<OpenFile> {
  const root = await openContent("path" in source ? await readBytes(source.path) : asBuffer(source.bytes), password);
  const trail: { index: number; content: Content }[] = [];
  const closeFrom = (depth: number) => {
    for (const { content } of trail.splice(depth)) closeContent(content);
  };
  return {
    async contentAt(route) {
      let content = root;
      for (const [depth, index] of route.entries()) {
        let step = trail[depth];
        if (step?.index !== index) {
          closeFrom(depth);
          const member = "members" in content ? content.members[index] : undefined;
          if (!member) throw changedWhileRead();
          step = { index, content: await openContent(await member.bytes(), password) };
          trail.push(step);
        }
        content = step.content;
      }
      return content;
    },
    close() {
      closeFrom(0);
      closeContent(root);
    },
  };
}

export async function pagesAt(file: OpenFile, route: Route, index: number): Promise<Pages> {
  const content = await file.contentAt(route);
  if (!("pages" in content) || index >= content.pages.sizes.length) throw changedWhileRead();
  return content.pages;
}

function changedWhileRead(): Failure {
  return new Failure("unreadable", "The file changed while it was being read.");
}

function closeContent(content: Content): void {
  if ("pages" in content) content.pages.close?.();
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    const facts = await stat(path);
    if (!facts.isFile()) throw new Failure("unreadable", "This is not a file, or is a folder that cannot be opened.");
    checkFileSize(facts.size);
    return await readFile(path);
  } catch (error) {
    if (error instanceof Failure) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") throw new Failure("missing", "There is no such file or folder.");
    const cause = code === "EACCES" || code === "EPERM" ? "permission is denied" : `the system reports ${code}`;
    throw new Failure("unreadable", `The file cannot be opened: ${cause}.`);
  }
}

/** Each decoder is loaded when a file first needs it. */
async function openContent(bytes: Buffer, password?: string): Promise<Content> {
  checkFileSize(bytes.length);
  const mediaType = await mediaTypeOf(bytes);
  switch (mediaType) {
    case "application/zip":
      return { mediaType, members: await (await import("./members.ts")).membersOfZip(bytes) };
    case "message/rfc822":
      return { mediaType, members: await (await import("./members.ts")).membersOfMail(bytes) };
    case "application/pdf":
      return { mediaType, pages: (await import("./pdf/pdf.ts")).openPdf(bytes, password) };
    case "image/heic":
      return { mediaType, pages: (await import("./heic.ts")).openHeic(bytes) };
    case "image/tiff":
      return { mediaType, pages: pagesOfPictures((await import("./tiff.ts")).openTiff(bytes)) };
    case "image/bmp":
      return { mediaType, pages: pagesOfPictures([(await import("./bmp.ts")).openBmp(bytes)]) };
    default:
      return { mediaType, pages: pagesOfPictures([await (await import("./pictures.ts")).openPicture(bytes)]) };
  }
}
