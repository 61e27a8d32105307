// Answers the window's app:// requests by passing them to the core's private socket.
import { request as httpRequest, type IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream as NodeStream } from "node:stream/web";
import type { CoreAddress, CoreProcess } from "./core-process.ts";
import { APP_ORIGIN } from "./messages.ts";
import { isAppUrl } from "./security.ts";

const BODILESS_STATUSES = [204, 205, 304];
/** These describe the socket's connection, which the page does not have. */
const CONNECTION_HEADERS = ["connection", "keep-alive", "transfer-encoding"];

export async function forward(request: Request & { initiatorOrigin?: string }, core: CoreProcess): Promise<Response> {
  const { url, initiatorOrigin = APP_ORIGIN } = request;
  if (!isAppUrl(url) || initiatorOrigin !== APP_ORIGIN) return new Response(null, { status: 403 });
  try {
    return responseOf(await send(request, await core.address()));
  } catch {
    // Not sent again: the core may have done the work before it died.
    return Response.json({ code: "unreachable", message: "Counterfoil is starting again." }, { status: 503 });
  }
}

function send(request: Request, { socket, token }: CoreAddress): Promise<IncomingMessage> {
  const { pathname, search } = new URL(request.url);
  const headers = { ...Object.fromEntries(request.headers), authorization: `Bearer ${token}` };
  // Node frames the body of a DELETE only when told to, and Chromium names no length.
  if (request.body && !request.headers.has("content-length"))
    Object.assign(headers, { "transfer-encoding": "chunked" });
  return new Promise((resolve, reject) => {
    const options = { socketPath: socket, path: pathname + search, method: request.method, headers, agent: false };
    const outgoing = httpRequest(options, resolve).on("error", reject);
    if (request.body) pipeline(Readable.fromWeb(request.body as NodeStream), outgoing).catch(reject);
    else outgoing.end();
  });
}

function responseOf(answer: IncomingMessage): Response {
  const status = answer.statusCode ?? 500;
  const headers = Object.entries(answer.headers)
    .filter(([name]) => !CONNECTION_HEADERS.includes(name))
    .map(([name, value]): [string, string] => [name, String(value)]);
  if (!BODILESS_STATUSES.includes(status)) {
    return new Response(Readable.toWeb(answer) as ReadableStream, { status, headers });
  }
  answer.resume();
  return new Response(null, { status, headers });
}
