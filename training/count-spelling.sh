#!/usr/bin/env bash
# Counts the spelling table afresh, after label-pages.sh. See docs/training.md.
set -euo pipefail
# shellcheck source=training/common.sh
. "$(dirname "$0")/common.sh"

"${prepare[@]}" spelling models/spelling.bin "${material[@]}"
