#!/usr/bin/env bash
# Gathers fonts and words, and labels the real pages with the models now in models/. See docs/training.md.
set -euo pipefail
# shellcheck source=training/common.sh
. "$(dirname "$0")/common.sh"

[ -f "$work/words/zh-hant.txt" ] || training/fetch-material.sh "$work"
for source in "${real_sources[@]}"; do
  in_turn "${prepare[@]}" self-label "$data/$source" "$work/${source%/*}-lines.jsonl"
  in_turn "${prepare[@]}" read-sheets "$data/$source" "$work/${source%/*}-sheets.jsonl"
done
finish_all
"${prepare[@]}" fit-noise "$work/sroie-sheets.jsonl" "$data/sroie/train" >training/layout-noise.json
