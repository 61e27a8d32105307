#!/usr/bin/env bash
# Retrains the line detector, after label-pages.sh. See docs/training.md.
set -euo pipefail
# shellcheck source=training/common.sh
. "$(dirname "$0")/common.sh"

for _ in $(seq "${ROUNDS:-1}"); do
  for kind in crowded documents; do shard "$kind" generated-tiles "$kind" {} --count 1000 "${material[@]}"; done
done
shard sroie-tiles real-tiles "$data/sroie/train" {} --tiles 60
shard unlabelled-tiles real-tiles "$work/unlabelled-lines.jsonl" {}
shard us-tiles real-tiles "$work/us-photos-train-lines.jsonl" {} --tiles 80
finish_all

sets=("$work"/{crowded:4,documents:3,sroie-tiles:2,unlabelled-tiles:1.5,us-tiles:0.8})
train detector "${sets[@]}"
python3 training/export_ocr.py detector models/checkpoints/detector.pt models/detector.onnx "${sets[@]}"
