// A bookkeeper's whole job on the samples, by the command line and by the desktop's socket. check-offline.sh runs it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const { HOME, GGUF, OCR } = process.env;
const root = process.argv[2];
const [bin, socketPath] = [join(root, "bin", "counterfoil.js"), join(HOME, "socket")];
const sample = (name) => join(root, "assets", "samples", name);
const TOKEN = "offline";
process.env.COUNTERFOIL_MODELS = join(HOME, "models");

function run(...args) {
  console.log(`counterfoil ${args.join(" ").replaceAll(HOME, "~")}`);
  return execFileSync(process.execPath, [bin, ...args], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

async function api(method, path, body) {
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
  const [response] = await once(request({ socketPath, method, path, headers }).end(JSON.stringify(body)), "response");
  const text = Buffer.concat(await response.toArray()).toString();
  assert.equal(response.statusCode, 200, `${method} ${path}: ${text}`);
  return response.headers["content-type"].includes("json") ? JSON.parse(text) : text;
}

const totalOf = (...args) =>
  JSON.parse(run("read", sample("receipt.jpg"), "--format", "jsonl", ...args)).fields.total?.value;
assert.ok(totalOf(), "The sample receipt has no total.");
totalOf("--ocr", "tesseract");
if (OCR && existsSync(join(OCR, "pp-ocr"))) {
  cpSync(join(OCR, "pp-ocr"), join(HOME, "models", "pp-ocr"), { recursive: true });
  totalOf("--ocr", "pp-ocr");
}
if (GGUF) run("models", "add", GGUF);
run("import", sample("receipt.jpg"));

console.log("counterfoil serve --socket");
const env = { ...process.env, COUNTERFOIL_TOKEN: TOKEN };
const core = spawn(process.execPath, [bin, "serve", "--socket", socketPath], {
  env,
  stdio: ["pipe", "pipe", "inherit"],
});
await once(core.stdout, "data");
assert.match(await api("GET", "/"), /<title>Counterfoil/);
await api("GET", "/api/pages/1/image");
await api("POST", "/api/own-fields", { kind: "receipt", name: "name of the shop" });
for (let isWaiting = Boolean(GGUF); isWaiting; await sleep(500)) {
  const { waiting, problem } = (await api("GET", "/api/models")).advisor;
  assert.equal(problem, null);
  isWaiting = waiting > 0;
}
await api("POST", "/api/documents/1/edits", { edits: [{ op: "field", name: "merchant", value: "Corrected Ltd" }] });
await api("POST", "/api/documents/confirm", { ids: [1] });
core.stdin.end();
await once(core, "exit");

for (const format of ["csv", "xlsx", "pack"]) run("export", "--format", format, "--out", join(HOME, `books.${format}`));
assert.match(readFileSync(join(HOME, "books.csv"), "utf8"), /Corrected Ltd/);
run("backup", "--out", join(HOME, "backup"));
run("verify");
run("doctor");
