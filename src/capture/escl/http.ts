// One HTTP exchange with a scanner. Not `fetch`, which can neither set Host nor accept a scanner's own certificate.
import { request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import { scannerProblem } from "../problems.ts";

export interface Answer {
  status: number;
  location?: string;
  body: Buffer;
}

export interface Exchange {
  method?: "GET" | "POST" | "DELETE";
  body?: string;
  host?: string;
  signal?: AbortSignal;
  /** How long the scanner may stay silent. */
  patienceMs?: number;
}

/** Time for a sleeping printer to wake its web server. */
const PATIENCE_MS = 10_000;
/** Several times a page at 600 dpi in colour, as PNG. */
const MOST_BYTES = 150_000_000;

export function exchange(url: URL, { method = "GET", body, host, signal, patienceMs }: Exchange = {}): Promise<Answer> {
  const isSecure = url.protocol === "https:";
  // Epson's scanners want the port named even when it is the usual one.
  const headers = {
    Host: host ?? `${url.hostname}:${url.port || (isSecure ? 443 : 80)}`,
    ...(body && { "Content-Type": "text/xml", "Content-Length": Buffer.byteLength(body) }),
  };
  // Every scanner signs its own certificate, so there is nothing to check it against.
  const options = {
    method,
    headers,
    signal,
    agent: false,
    rejectUnauthorized: false,
    timeout: patienceMs ?? PATIENCE_MS,
  };
  return new Promise((resolve, reject) => {
    const fail = () => reject(scannerProblem("scannerUnreachable"));
    const request = (isSecure ? secureRequest : plainRequest)(url, options, (response) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const finish = () =>
        resolve({ status: response.statusCode ?? 0, location: response.headers.location, body: Buffer.concat(chunks) });
      response.on("error", fail).on("end", finish);
      response.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size <= MOST_BYTES) return void chunks.push(chunk);
        reject(scannerProblem("scannerFailed", "it sent more than a page can hold"));
        request.destroy();
      });
      // The headers say all, and one Kyocera drops the connection after them.
      if (method === "POST") finish();
    });
    request.on("error", fail).on("timeout", () => request.destroy(new Error("timed out")));
    request.end(body);
  });
}
