// Who may talk to the core. Any web page can send requests to loopback, and any local user can connect to it.
import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { Failure } from "../domain/failure.ts";

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "img-src 'self' blob: data:",
  "media-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const HEADERS = {
  "Content-Security-Policy": CONTENT_SECURITY_POLICY,
  // No page or text may stay in a browser's cache.
  "Cache-Control": "no-store",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
};

export const safeHeaders: MiddlewareHandler = async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(HEADERS)) c.res.headers.set(name, value);
};

const digest = (text: string) => createHash("sha256").update(text).digest();
const isToken = (given: string | undefined, token: string) =>
  given !== undefined && timingSafeEqual(digest(given), digest(token));
const bearerOf = (header?: string) => /^Bearer (.+)$/.exec(header ?? "")?.[1];
const noToken = () =>
  new Failure("noToken", "Open Counterfoil by the address that it printed when it started, token included.");

/** For the desktop window, whose main process adds the token to each request. */
export function socketGuard(token: string): MiddlewareHandler {
  return (c, next) => (isToken(bearerOf(c.req.header("Authorization")), token) ? next() : Promise.reject(noToken()));
}

/**
 * The token comes first in the address, and from then on in a cookie that scripts cannot read.
 * `ticket` does the same, but only once.
 */
export function browserGuard(token: string, ticket: string, port: () => number): MiddlewareHandler {
  let isTicketUsed = false;
  return async (c, next) => {
    // A name that an outside site has pointed at loopback arrives with that name as its Host.
    const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port()}`).host);
    const host = c.req.header("Host") ?? "";
    const origin = c.req.header("Origin");
    // A cookie goes to every port of a host, so a page on another port is as foreign as one on another site.
    const isForeign =
      /^(cross|same)-site$/.test(c.req.header("Sec-Fetch-Site") ?? "") && c.req.path.startsWith("/api/");
    if (!hosts.includes(host) || (origin !== undefined && origin !== `http://${host}`) || isForeign) {
      throw new Failure("forbidden", "This request did not come from Counterfoil's own page.");
    }
    const cookie = `counterfoil-${port()}`;
    const isTicket = !isTicketUsed && isToken(c.req.query("token"), ticket);
    isTicketUsed ||= isTicket;
    if (isTicket || isToken(c.req.query("token"), token))
      setCookie(c, cookie, token, { httpOnly: true, sameSite: "Strict", path: "/" });
    else if (![getCookie(c, cookie), bearerOf(c.req.header("Authorization"))].some((given) => isToken(given, token)))
      throw noToken();
    await next();
  };
}
