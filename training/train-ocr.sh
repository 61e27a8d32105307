#!/usr/bin/env bash
# Retrains one OCR model, going on from its checkpoint, and writes its ONNX file. See docs/training.md.
set -euo pipefail
usage="usage: train-ocr.sh detector|recogniser DATA WORK [MINUTES]"
model=${1:?$usage} data=$(realpath "${2:?$usage}") work=$(realpath -m "${3:?$usage}") minutes=${4:-60}
cd "$(dirname "$0")/.."
checkpoint=models/checkpoints/$model.pt
seed=${SEED:-$RANDOM}
# glibc would otherwise hand every large tensor back to the system, and fault it in again at the next step.
export MALLOC_TRIM_THRESHOLD_=2000000000 MALLOC_MMAP_THRESHOLD_=1000000000

prepare() { node dist/training-data/main.js "$@"; }
generate() {
  prepare "$1" "$2" "$work/$2" --count "$3" --seed "$seed" --fonts "$work/fonts" --words "$work/words" \
    --sroie "$data/sroie/train" --cord "$data/cord/train"
}

[ -f "$work/words/zh-hant.txt" ] || training/fetch-material.sh "$work"
for source in sroie/train unlabelled us-photos-train; do prepare self-label "$data/$source" "$work/${source%/*}.jsonl"; done

case $model in
recogniser)
  generate generated-lines latin 400000
  generate generated-lines han 320000
  generate generated-lines hangul 180000
  for source in sroie unlabelled us-photos-train; do
    prepare real-lines "$work/$source.jsonl" "$work/$source" --variants 6 --seed "$seed"
  done
  sets=("$work"/{latin:34,han:26,hangul:14,sroie:10,unlabelled:13,us-photos-train:3})
  inputs=("$work/classes.json" "${sets[@]}")
  ;;
detector)
  generate generated-tiles crowded 1800
  generate generated-tiles documents 700
  prepare real-tiles "$data/sroie/train" "$work/sroie" --tiles 40 --seed "$seed"
  for source in unlabelled us-photos-train; do prepare real-tiles "$work/$source.jsonl" "$work/$source" --seed "$seed"; done
  sets=("$work"/{crowded:4,documents:3,sroie:2,unlabelled:1.5,us-photos-train:0.8})
  inputs=("${sets[@]}")
  ;;
*) echo "$usage" >&2 && exit 2 ;;
esac

python3 "training/train_$model.py" "${inputs[@]}" --resume "$checkpoint" --out "$checkpoint" \
  --minutes "$minutes" --rate 0.45 0.01 --seed "$seed"
python3 training/export_ocr.py "$model" "$checkpoint" "models/$model.onnx" "${sets[@]}"
