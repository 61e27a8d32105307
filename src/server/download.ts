import type { Context } from "hono";

/** Always an attachment of no particular type, so that a browser never runs what a stranger's file holds. */
export function download(c: Context, name: string, bytes: Uint8Array): Response {
  const plain = name.replace(/[^\w .()-]/g, "_");
  const encoded = [...Buffer.from(name)].map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
  return c.body(bytes as Uint8Array<ArrayBuffer>, 200, {
    "Content-Type": "application/octet-stream",
    "Content-Disposition": `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`,
  });
}
