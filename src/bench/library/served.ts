// `counterfoil serve` in a process of its own, and a client for it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Failure } from "../../domain/failure.ts";
import { packagePath } from "../../paths.ts";
import type { Status } from "../../server/status.ts";

export interface Served {
  pid: number;
  /** For a browser, token included. */
  address: string;
  /** A body of bytes is sent as it is, and any other as JSON. With a body the method is POST. */
  send(path: string, body?: unknown): Promise<Response>;
  json<Result>(path: string, body?: unknown): Promise<Result>;
  /** Resolves when the queue is empty. */
  drained(): Promise<void>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export async function serve(folder: string): Promise<Served> {
  const command = [packagePath("bin", "counterfoil.js"), "serve", "--no-open", "--library", folder];
  const child = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "pipe"] });
  let complaint = "";
  child.stderr.on("data", (text) => {
    complaint += text;
  });
  const exited = once(child, "exit");
  const { value: address } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!address) throw new Failure("cannotListen", await exited.then(() => complaint.trim()));
  const { origin, searchParams } = new URL(address);

  async function send(path: string, body?: unknown): Promise<Response> {
    const isBytes = body instanceof Uint8Array;
    const response = await fetch(origin + path, {
      method: body === undefined ? "GET" : "POST",
      headers: {
        Authorization: `Bearer ${searchParams.get("token")}`,
        "Content-Type": isBytes ? "application/octet-stream" : "application/json",
      },
      body: isBytes ? (body as Uint8Array<ArrayBuffer>) : JSON.stringify(body),
    });
    if (response.ok) return response;
    const { code, message } = await response.json();
    throw new Failure(code, `${path}: ${message}`);
  }
  const json = async <Result>(path: string, body?: unknown): Promise<Result> => (await send(path, body)).json();

  return {
    pid: child.pid as number,
    address,
    send,
    json,
    async drained() {
      let status = await json<Status>("/api/status");
      while (status.open?.queue.remaining) status = await json<Status>(`/api/status?after=${status.revision}`);
    },
    async stop(signal) {
      child.kill(signal);
      await exited;
    },
  };
}
