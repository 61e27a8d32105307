import { mkdirSync, statSync, truncateSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { Core } from "../../src/server/core.ts";
import { listenForBrowser, listenOnSocket } from "../../src/server/listen.ts";
import { filesHolding, tempFolder, textReader } from "../support/library.ts";
import { setVariable } from "../support/scratch.ts";

beforeEach(() => {
  const home = tempFolder();
  for (const name of ["HOME", "XDG_DATA_HOME", "LOCALAPPDATA"]) setVariable(name, home);
});

/** `fetch` will not send a Host of our choosing. */
function ask(
  where: object,
  path: string,
  headers: object = {},
  method = "GET",
  body?: string,
): Promise<{ status: number; headers: any; text: string }> {
  return new Promise((resolve, reject) => {
    const sent = request({ ...where, path, method, headers: headers as any, agent: false }, async (response) => {
      resolve({
        status: response.statusCode!,
        headers: response.headers,
        text: Buffer.concat(await response.toArray()).toString(),
      });
    });
    sent.on("error", reject).end(body);
  });
}

async function started(folder = join(tempFolder(), "library")) {
  const core = new Core(folder, textReader);
  await core.open().catch(() => {});
  const { url, oneTimeUrl, close } = await listenForBrowser(core);
  onTestFinished(close);
  const { port, hostname, searchParams } = new URL(url);
  const where = { host: hostname, port };
  const auth = { Authorization: `Bearer ${searchParams.get("token")}` };
  const call = async (method: string, path: string, body?: unknown) => {
    const isJson = typeof body === "object";
    const text = isJson ? JSON.stringify(body) : (body as string | undefined);
    const headers = {
      ...auth,
      "Content-Length": Buffer.byteLength(text ?? ""),
      ...(isJson && { "Content-Type": "application/json" }),
    };
    const answer = await ask(where, `/api${path}`, headers, method, text);
    return { status: answer.status, body: JSON.parse(answer.text) };
  };
  const add = async (text: string) => {
    await call("POST", "/files?name=a.jpg", text);
    await core.session!.queue.drain();
  };
  return { core, oneTimeUrl, folder, where, auth, token: searchParams.get("token"), call, add, close };
}

describe("in a browser", () => {
  test("the token is needed, and then travels in a cookie", async () => {
    const { where, token } = await started();
    expect(where.host).toBe("127.0.0.1");
    for (const path of ["/", "/api/status", "/api/status?token=wrong", "/api/pages/1/image"])
      expect((await ask(where, path)).status).toBe(401);
    const { headers } = await ask(where, `/api/status?token=${token}`);
    expect(headers["set-cookie"][0]).toMatch(/HttpOnly; SameSite=Strict/);
    expect(headers["cache-control"]).toBe("no-store");
    expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
    expect((await ask(where, "/api/status", { Cookie: headers["set-cookie"][0].split(";")[0] })).status).toBe(200);
  });

  test("the address that a browser is started with works once", async () => {
    const { where, oneTimeUrl } = await started();
    const path = `/api/status${new URL(oneTimeUrl).search}`;
    expect([(await ask(where, path)).status, (await ask(where, path)).status]).toEqual([200, 401]);
  });

  test("another Host or Origin is refused, token or not", async () => {
    const { where, auth } = await started();
    const foreign = [
      { Host: `books.example:${where.port}` },
      { Origin: "https://books.example" },
      { Origin: "http://127.0.0.1:1" },
      { Origin: "null" },
      { "Sec-Fetch-Site": "same-site" },
    ];
    for (const headers of foreign) expect((await ask(where, "/api/status", { ...auth, ...headers })).status).toBe(403);
    expect((await ask(where, "/api/status", { ...auth, Origin: `http://127.0.0.1:${where.port}` })).status).toBe(200);
  });

  test("no path leads to a file outside the page", async () => {
    const { where, auth, call } = await started();
    for (const path of ["/../../package.json", "/assets/..%2f..%2f..%2fpackage.json"])
      expect((await ask(where, path, auth)).text).not.toContain("dependencies");
    expect((await call("PUT", "/backups", { folderId: tempFolder() })).status).toBe(404);
  });
});

test.skipIf(process.platform === "win32")("the socket is its owner's alone, and needs the token", async () => {
  const socketPath = join(tempFolder(), "core.sock");
  const core = new Core(tempFolder(), textReader);
  await core.open();
  onTestFinished((await listenOnSocket(core, socketPath, "secret")).close);
  expect(statSync(socketPath).mode & 0o077).toBe(0);
  expect((await ask({ socketPath }, "/api/status")).status).toBe(401);
  expect((await ask({ socketPath }, "/api/status", { Authorization: "Bearer secret" })).status).toBe(200);
});

test("a file is dropped, corrected and found again after a restart", async () => {
  const first = await started();
  const { revision } = (await first.call("GET", "/status")).body;
  const changed = first.call("GET", `/status?after=${revision}`);
  await first.add("merchant: Cafe\ntotal: 3.80");
  expect((await changed).body.revision).not.toBe(revision);
  await first.call("POST", "/documents/1/edits", { edits: [{ op: "field", name: "total", value: "8.30" }] });
  await first.close();
  const { call, where, auth } = await started(first.folder);
  expect((await call("POST", "/documents/list", { search: "cafe" })).body).toMatchObject({
    total: 1,
    documents: [{ total: "8.30" }],
  });
  expect((await ask(where, "/api/pages/1/image?width=200", auth)).text).toBe("page 1 at 200");
  expect((await ask(where, "/api/files/1/original", auth)).headers["content-disposition"]).toMatch(/^attachment/);
});

test("bad requests get a failure that names the cause", async () => {
  const { call, where, auth } = await started();
  expect(await call("GET", "/documents/9")).toMatchObject({ status: 404, body: { code: "notFound" } });
  expect(await call("GET", "/nonsense")).toMatchObject({ status: 404 });
  expect(await call("POST", "/documents/list", { sort: "id; DROP TABLE files" })).toMatchObject({
    status: 400,
    body: { code: "invalid" },
  });
  expect(await call("POST", "/files?name=a.jpg", "")).toMatchObject({ status: 400, body: { code: "empty" } });
  expect(
    (await ask(where, "/api/documents/list", { ...auth, "Content-Type": "application/json" }, "POST", "{")).status,
  ).toBe(400);
  expect((await ask(where, "/api/files?name=a", { ...auth, "Content-Length": 900_000_000 }, "POST", "x")).status).toBe(
    413,
  );
});

test("a passphrase locks everything, and the recovery key sets a new one", async () => {
  const { call, add, folder } = await started();
  await add("merchant: Zqxjkv");
  const { recoveryKey } = (await call("PUT", "/passphrase", { passphrase: "correct horse" })).body;
  await add("merchant: Wvfgyh");
  expect((await call("POST", "/lock")).body).toMatchObject({ isLocked: true, open: null });
  expect(filesHolding(folder, "zqxjkv", "wvfgyh")).toEqual([]);
  for (const path of ["/documents/1", "/pages/1/image", "/files/1/original", "/suppliers"])
    expect((await call("GET", path)).status).toBe(423);
  for (const [method, path, body] of [
    ["POST", "/unlock", { passphrase: "wrong" }],
    ["PUT", "/passphrase", { passphrase: "taken over" }],
    ["DELETE", "/passphrase", { current: "" }],
  ] as const) {
    expect((await call(method, path, body)).body.code).toBe("wrongPassphrase");
  }
  expect((await call("POST", "/unlock", { recoveryKey, newPassphrase: "battery staple" })).body.open.counts.all).toBe(
    2,
  );
  expect((await call("DELETE", "/passphrase", { current: "battery staple" })).body).toMatchObject({
    isEncrypted: false,
    open: { counts: { all: 2 } },
  });
});

test("each client has a library of its own", async () => {
  const { call, add } = await started();
  await add("total: 1.00");
  const first = (await call("GET", "/status")).body.library;
  expect((await call("POST", "/libraries", { name: "../Müller & Co" })).body).toMatchObject({
    library: { name: "../Müller & Co" },
    open: { counts: { all: 0 } },
  });
  expect((await call("GET", "/libraries")).body).toHaveLength(2);
  expect((await call("POST", `/libraries/${first.id}/open`)).body.open.counts.all).toBe(1);
});

test("a backup goes to a folder chosen by id, and is restored beside the library", async () => {
  const { call, add, folder } = await started();
  await add("total: 1.00");
  expect((await call("GET", "/status")).body.open.needsBackupFolder).toBe(true);
  mkdirSync(join(process.env.HOME!, "Drive"));
  const [home] = (await call("GET", "/folders")).body.children;
  const drive = (await call("GET", `/folders?id=${home.id}`)).body.children.find(({ name }: any) => name === "Drive");
  await call("PUT", "/backups", { folderId: drive.id });
  expect((await call("POST", "/backups")).body).toMatchObject({ isOnSameDrive: true, snapshots: [{ documents: 1 }] });
  await add("total: 2.00");
  await call("POST", "/backups/restore", {});
  const status = (await call("GET", "/status")).body;
  expect([status.open.counts.all, status.library.folder === folder]).toEqual([1, false]);
  expect(new Set((await call("GET", "/libraries")).body.map(({ name }: any) => name)).size).toBe(2);
  expect((await call("POST", "/verify")).body).toMatchObject({ files: 1, problems: [] });
});

test("a damaged library says so, and offers its own backup", async () => {
  const first = await started();
  await first.add("total: 1.00");
  await first.call("POST", "/backups");
  await first.close();
  truncateSync(join(first.folder, "library.sqlite"), 5000);
  const { call } = await started(first.folder);
  expect((await call("GET", "/status")).body).toMatchObject({ open: null, problem: { code: "libraryDamaged" } });
  await call("POST", "/backups/restore", {});
  expect((await call("GET", "/status")).body).toMatchObject({ open: { counts: { all: 1 } }, problem: null });
});
