// The licences of everything in an installer that others wrote. Electron brings its own, and Chromium's.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

const NOTICE_FILE = /^(licen[cs]e|copying|notice|third.?party|ofl)/i;
const PREFACE = `Counterfoil includes the software below, each part under its own licence.

libvips (in core/node_modules/@img) and libheif (in core/node_modules/libheif-js) are under the GNU LGPL, version 3:
https://www.gnu.org/licenses/lgpl-3.0.html. Both are unchanged, separate files that you may replace. Their sources are at
https://github.com/lovell/sharp-libvips and https://github.com/catdad-experiments/libheif-js.`;

const read = (path) => readFileSync(path, "utf8").trim();

function packageNotice(folder) {
  const { name, version, license } = JSON.parse(read(join(folder, "package.json")));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => read(join(folder, entry.name)));
  return [`${name} ${version} (${license?.type ?? license ?? "see its files"})`, ...texts].join("\n\n");
}

/** Where Node's archives for Windows, its other archives and its Debian packages keep the licence. */
function nodeNotice() {
  const bin = dirname(realpathSync(process.execPath));
  const places = ["LICENSE", "../LICENSE", "../share/doc/nodejs/LICENSE", "../share/doc/nodejs/copyright"];
  const licence = places.map((place) => join(bin, place)).find(existsSync);
  if (!licence) throw new Error(`Node's licence is not beside ${bin}. Package with a Node from nodejs.org.`);
  return `Node.js ${process.version}\n\n${read(licence)}`;
}

export function notices(packageFolders) {
  const bundledInPage = read(join("dist", "renderer", "licences.md"));
  const parts = [PREFACE, nodeNotice(), ...packageFolders.map(packageNotice), bundledInPage];
  return `${parts.join(`\n\n${"-".repeat(120)}\n\n`)}\n`;
}
