// The two ways in: loopback for a browser, and a private socket for the desktop window.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo, ListenOptions } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { Failure } from "../domain/failure.ts";
import { OWNER_ONLY_FILE } from "../library/folder.ts";
import { createApp } from "./app.ts";
import type { Core } from "./core.ts";
import { browserGuard, socketGuard } from "./guard.ts";

export interface Listener {
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";

const newSecret = () => randomBytes(24).toString("base64url");

async function listen(
  core: Core,
  guard: MiddlewareHandler,
  where: ListenOptions,
): Promise<Listener & { server: Server }> {
  // A large upload or a first backup may take longer than any limit, and an idle page must not find its connection shut.
  const server = createServer(
    { requestTimeout: 0, keepAliveTimeout: 0 },
    getRequestListener(createApp(core, guard).fetch),
  );
  await once(server.listen(where), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === "EADDRINUSE" ? "is in use" : `cannot be used (${code})`;
    throw new Failure("cannotListen", `${where.path ?? `Port ${where.port}`} ${cause}.`);
  });
  return {
    server,
    async close() {
      server.close();
      server.closeAllConnections();
      await core.close();
    },
  };
}

/**
 * Port 0 takes any free one. `url` holds this launch's token. `oneTimeUrl` is for starting a browser, whose command
 * line other users of the computer can read.
 */
export async function listenForBrowser(core: Core, port = 0): Promise<Listener & { url: string; oneTimeUrl: string }> {
  const [token, ticket] = [newSecret(), newSecret()];
  let bound = port;
  const { server, close } = await listen(
    core,
    browserGuard(token, ticket, () => bound),
    { host: LOOPBACK, port },
  );
  bound = (server.address() as AddressInfo).port;
  const address = `http://${LOOPBACK}:${bound}/?token=`;
  return { url: address + token, oneTimeUrl: address + ticket, close };
}

/** `path` is a Unix socket or a Windows named pipe. */
export async function listenOnSocket(core: Core, path: string, token: string): Promise<Listener> {
  const listener = await listen(core, socketGuard(token), { path });
  if (process.platform !== "win32") chmodSync(path, OWNER_ONLY_FILE);
  return listener;
}
