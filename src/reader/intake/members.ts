// The files inside a zip or a mail. They are unpacked in memory, one at a time, and never to disk.
import type { Entry, ZipFile } from "yauzl";
import { Failure } from "../../domain/failure.ts";
import { checkFileSize, damaged, MAX_ARCHIVE_MEMBERS, tooManyMembers } from "./limits.ts";
import { unsupported } from "./media-type.ts";
import { compareNames, isCompanionName, isSystemName } from "./names.ts";
import { asBuffer } from "./pages.ts";

export interface Member {
  name: string;
  /** Unpacked, as the container states it. Unpacking stops there. */
  size: number;
  /** How a mail holds it: as a file, or shown in the message itself. */
  inMail?: "attached" | "inline";
  bytes(): Promise<Buffer>;
}

/** Parts of a mail that are its own machinery, whatever they are named. */
const MAIL_MACHINERY =
  /^(text\/(calendar|(x-)?vcard|x-amp-html|watch-html)|application\/(ics|(x-)?(pkcs7|pgp)-(signature|keys)))$/;

export async function membersOfMail(bytes: Buffer): Promise<Member[]> {
  const { default: PostalMime } = await import("postal-mime");
  const options = { forceRfc822Attachments: true };
  const mail = await PostalMime.parse(bytes, options).catch((cause) => Promise.reject(damaged("mail", cause)));
  return mail.attachments
    .filter(({ mimeType, filename }) => !MAIL_MACHINERY.test(mimeType) && !isCompanionName(filename ?? ""))
    .map(({ filename, content, disposition, related }, index) => {
      const data = asBuffer(new Uint8Array(content as ArrayBuffer));
      return {
        name: filename ?? `attachment ${index + 1}`,
        size: data.length,
        inMail: related || disposition === "inline" ? "inline" : "attached",
        bytes: async () => data,
      };
    });
}

export async function membersOfZip(bytes: Buffer): Promise<Member[]> {
  const members = await entriesOf(bytes).catch((cause) => Promise.reject(damaged("zip", cause)));
  if (members.length > MAX_ARCHIVE_MEMBERS) throw tooManyMembers();
  // China's own format for e-invoices is a zip as well.
  if (members.some(({ name }) => name === "OFD.xml")) throw unsupported("ofd");
  return members.sort((a, b) => compareNames(a.name, b.name));
}

/** Stops as soon as there are too many. */
async function entriesOf(bytes: Buffer): Promise<Member[]> {
  const { default: yauzl } = await import("yauzl");
  // Names are only shown, so yauzl need not refuse the ones that would be unsafe to write to.
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    const name = yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
    const isHidden = name.split("/").some((segment) => !/^\.\.?$/.test(segment) && isSystemName(segment));
    if (name.endsWith("/") || isHidden || isCompanionName(name)) continue;
    members.push({ name, size: entry.uncompressedSize, bytes: () => unpack(zip, entry) });
    if (members.length > MAX_ARCHIVE_MEMBERS) break;
  }
  return members;
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  checkFileSize(entry.uncompressedSize);
  if (entry.isEncrypted()) throw new Failure("unsupported", "The zip is locked with a password. Unpack it first.");
  if (!entry.canDecodeFileData()) throw new Failure("unsupported", "The zip is packed in a rare way. Unpack it first.");
  const bytes = Buffer.alloc(entry.uncompressedSize);
  let filled = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) filled += (chunk as Buffer).copy(bytes, filled);
  } catch (cause) {
    throw damaged("zip", cause);
  }
  return bytes;
}
