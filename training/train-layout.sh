#!/usr/bin/env bash
# Retrains the layout model, after label-pages.sh. See docs/training.md.
set -euo pipefail
# shellcheck source=training/common.sh
. "$(dirname "$0")/common.sh"

layouts() { shard "$@" --words "$work/words"; }
for _ in $(seq "${ROUNDS:-1}"); do layouts generated generated-layouts {} --count 30000; done
layouts cord published-layouts "$data/cord/train" {} --variants 30
layouts cord-dev published-layouts "$data/cord/dev" {} --variants 30
layouts sroie-typed real-layouts "$data/sroie/train" {} --known "$data/sroie/train" --variants 20
layouts sroie-read real-layouts "$work/sroie-sheets.jsonl" {} --known "$data/sroie/train" --variants 40
layouts us real-layouts "$work/us-photos-train-sheets.jsonl" {} --known "$data/us-photos-train/truth.jsonl" --variants 200
layouts world real-layouts "$work/unlabelled-sheets.jsonl" {} --known training/unlabelled-merchants.jsonl --variants 35
finish_all

train layout "$work"/{generated:70,cord:9,cord-dev:1,sroie-typed:6,sroie-read:3,us:3,world:8}
python3 training/export_layout.py models/checkpoints/layout.pt models/layout.onnx "$work/generated"
