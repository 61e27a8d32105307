#!/usr/bin/env bash
# A dry package, for a Linux machine that cannot download Electron: electron-builder runs with an empty file in the
# binary's place. The result is moved out of the checkout, and must do a whole job there, offline, on its own Node.
set -euo pipefail
cd "$(dirname "$0")/.."
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

mkdir -p "$work/electron/locales"
touch "$work"/electron/{electron,locales/en-US.pak}
node scripts/stage-core.js
# Fuses are bytes within the real binary, so they cannot be set here.
node --input-type=module --eval '
  import { readFileSync, writeFileSync } from "node:fs";
  import { parse } from "yaml";
  const { electronFuses, ...config } = parse(readFileSync("electron-builder.yml", "utf8"));
  const [work] = process.argv.slice(1);
  const directories = { ...config.directories, output: work + "/out" };
  writeFileSync(work + "/config.json", JSON.stringify({ ...config, directories, electronDist: work + "/electron" }));' "$work"
npx electron-builder --linux dir --publish never --config "$work/config.json"

resources="$(echo "$work"/out/linux*-unpacked/resources)"
test -s "$resources/THIRD-PARTY-NOTICES.txt"
if find "$resources" -ipath '*win32/*.node' -o -ipath '*darwin*.node' -o -ipath '*cuda*.so' | grep .; then
  echo "The binaries above are not for this system." >&2
  exit 1
fi

# Every module of the shell must load from what the archive holds, with no node_modules to help it.
npx asar extract "$resources/app.asar" "$work/shell"
test -f "$work/shell/$(node --print 'require("./package.json").main')"
test ! -e "$work/shell/node_modules"
"$resources/core/node" "$work/shell/dist/main/shell.js"

scripts/check-offline.sh "$resources/core/node" "$resources/core"
du --summarize --human-readable "$resources/app.asar" "$resources/core"
