// Gathers in release/stage what an installer carries beside the shell: the core, its Node, and the notices.
import { cpSync, existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { notices } from "./notices.js";

const STAGE = join("release", "stage");
const CORE = join(STAGE, "core");
const { platform, arch } = process;

/** Paths within node_modules that no installer for this system needs. */
const LEFT_OUT = [
  new RegExp(`^onnxruntime-node/bin/napi-v\\d+/(?!${platform}(/${arch}(/|$)|$))`),
  /^onnxruntime-node\/.*_providers_(cuda|tensorrt)/,
  // Vulkan drives the same cards as CUDA, in a seventh of the space.
  /^@node-llama-cpp\/.*-cuda/,
  new RegExp(`^@node-llama-cpp/(?![a-z]+-${arch}\\b)`),
  /^node-llama-cpp\/llama\/gitRelease\.bundle$/,
  /^@(img|napi-rs)\/[^/]*musl/,
  /^better-sqlite3-multiple-ciphers\/(deps|src|build\/(?!Release(\/better_sqlite3\.node)?$))/,
  // Only a peer of node-llama-cpp, for its declarations.
  /^@?typescript(\/|$)/,
  /\.(map|d\.[cm]?ts)$/,
];

/** ONNX Runtime needs these on Windows, and finds them only beside itself. A fresh Windows has none. */
const VISUAL_C_RUNTIME = ["msvcp140", "msvcp140_1", "msvcp140_atomic_wait", "vcruntime140", "vcruntime140_1"];

function isShipped(path) {
  const inside = relative("node_modules", path).split(sep).join("/");
  return !LEFT_OUT.some((pattern) => pattern.test(inside));
}

function copy(path, filter) {
  cpSync(path, join(CORE, path), { recursive: true, filter });
}

const { files } = JSON.parse(readFileSync("package.json", "utf8"));
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const shipped = Object.keys(packages).filter(
  (path) => path && !packages[path].dev && existsSync(path) && isShipped(path),
);

rmSync(STAGE, { recursive: true, force: true });
for (const path of ["package.json", "LICENSE", ...files.filter((name) => !name.startsWith("!"))]) {
  copy(path, (file) => !files.includes(`!${file.split(sep).join("/")}`));
}
// Nested packages are in the list themselves.
for (const path of shipped) copy(path, (file) => basename(file) !== "node_modules" && isShipped(file));
// SQLite's binding fits only the Node that installed it.
cpSync(realpathSync(process.execPath), join(CORE, platform === "win32" ? "node.exe" : "node"));
if (platform === "win32") {
  const beside = join(CORE, "node_modules", "onnxruntime-node", "bin", "napi-v6", platform, arch);
  for (const name of VISUAL_C_RUNTIME) {
    cpSync(join(process.env.SystemRoot, "System32", `${name}.dll`), join(beside, `${name}.dll`));
  }
}
writeFileSync(join(STAGE, "THIRD-PARTY-NOTICES.txt"), notices(shipped));
console.log(`Staged the core with ${shipped.length} packages and Node ${process.version} in ${STAGE}.`);
