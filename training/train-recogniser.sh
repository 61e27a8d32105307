#!/usr/bin/env bash
# Retrains the line recogniser, after label-pages.sh. See docs/training.md.
set -euo pipefail
# shellcheck source=training/common.sh
. "$(dirname "$0")/common.sh"

# A round makes about 800,000 lines, or 5 GB.
generate() {
  trap stop_jobs EXIT
  for _ in $(seq "${ROUNDS:-1}"); do
    shard latin generated-lines latin {} --count 250000 "${material[@]}"
    shard han generated-lines han {} --count 200000 "${material[@]}"
    shard hangul generated-lines hangul {} --count 110000 "${material[@]}"
    for source in "${real_sources[@]%/*}"; do
      shard "$source-lines" real-lines "$work/$source-lines.jsonl" {} --variants 2
      shard respelt respelt-lines "$work/$source-lines.jsonl" {} --count 400 "${material[@]}"
    done
  done
  finish_all
}

generate &
# With a GPU the processor is free to go on generating, and the training takes up the new lines as they come.
if [ -n "${HEAD_START:-}" ]; then sleep "$HEAD_START"; else wait $!; fi

sets=("$work"/{latin:33,han:25,hangul:12,respelt:19,sroie-lines:4,unlabelled-lines:5.5,us-photos-train-lines:1.5})
train recogniser "$work/classes.json" "${sets[@]}"
python3 training/export_ocr.py recogniser models/checkpoints/recogniser.pt models/recogniser.onnx "${sets[@]}"
