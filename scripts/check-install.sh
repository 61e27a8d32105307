#!/usr/bin/env bash
# Installs Counterfoil outside the checkout, from `npm pack` and from a git URL (the last commit), and runs `read` and `serve` there.
# SQLite compiles once for each install that cannot download it, which takes minutes.
#
# Usage: scripts/check-install.sh [pack|git]...   Run `npm ci` first.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
[[ $# -gt 0 ]] || set -- pack git

for way in "$@"; do
  echo "== From $way"
  mkdir "$work/$way"
  # npm 12 runs a dependency's install script, and takes a git URL, only where it is told to.
  options=()
  if [[ $way == pack ]]; then
    (cd "$root" && npm pack --loglevel=error --pack-destination "$work" >/dev/null)
    source="$(echo "$work"/counterfoil-*.tgz)"
  else
    source="git+file://$root"
    [[ $(npm --version | cut -d. -f1) -lt 12 ]] || options=(--allow-git=root)
  fi
  cd "$work/$way"
  echo '{ "private": true, "allowScripts": { "better-sqlite3-multiple-ciphers": true } }' >package.json
  npm install --loglevel=error "${options[@]}" "$source"

  export XDG_DATA_HOME="$PWD/data"
  node_modules/.bin/counterfoil read node_modules/counterfoil/assets/samples/receipt.jpg --format jsonl |
    node --print '"Read a total of " + JSON.parse(require("node:fs").readFileSync(0)).fields.total.value'

  mkfifo address
  node_modules/.bin/counterfoil serve --no-open --library library >address &
  read -r url <address
  node --input-type=module --eval '
    const [page, status] = await Promise.all(["/", "/api/status"].map((path) => fetch(process.argv[1].replace("/?", path + "?"))));
    if (!(await page.text()).includes("<title>Counterfoil") || !(await status.json()).open) process.exit(1);
    console.log("Served the page, with an open library");' "$url"
  kill $!
  wait $!
done
