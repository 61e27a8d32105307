#!/usr/bin/env bash
# Does a whole job (import, OCR, language model, review, export, backup) in a network namespace that has only loopback,
# under strace, and fails if any process so much as opens an internet socket or looks up a name. Linux only.
#
# Usage: scripts/check-offline.sh [NODE FOLDER]   to check an installed core in place of this checkout.
# COUNTERFOIL_TEST_GGUF names a language model, and COUNTERFOIL_MODELS a folder with PP-OCR. Both are optional.
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
node="${1:-node}" root="${2:-$here/..}"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

# ONNX Runtime keeps quiet by itself on a build server, which would make this pass for the wrong reason.
traced() {
  env -i PATH="$PATH:/usr/sbin:/sbin" HOME="$work" GGUF="${COUNTERFOIL_TEST_GGUF:-}" OCR="${COUNTERFOIL_MODELS:-}" \
    unshare --net --map-root-user sh -c 'ip link set lo up && exec "$@"' sh \
    strace --follow-forks --seccomp-bpf --quiet=all --trace=socket,connect,openat --output="$work/trace" "$@"
}
attempts() { grep -E 'AF_INET|/etc/(hosts|resolv\.conf)"|/run/(systemd/resolve|avahi-daemon)' "$work/trace"; }

traced "$node" --eval 'require("node:net").connect(9, "127.0.0.1").on("error", () => {})'
attempts >/dev/null || { echo "The trace missed a deliberate connection, so it proves nothing." >&2; exit 1; }

traced "$node" "$here/whole-job.js" "$root"
if attempts >&2; then
  echo "The network was tried, by the calls above." >&2
  exit 1
fi
echo "No connection and no name look-up, in $(cut -d' ' -f1 "$work/trace" | sort -u | wc -l) traced processes and threads."
