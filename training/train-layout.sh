#!/usr/bin/env bash
# Retrains models/layout.onnx. Run it from the project's root after `npm run build`, with PyTorch's python on PATH.
# DATA holds cord/, sroie/, us-photos-train/ and unlabelled/; MATERIAL is what fetch-material.sh made.
set -euo pipefail
usage="usage: train-layout.sh DATA MATERIAL WORK"
data=${1:?$usage} words=${2:?$usage}/words work=${3:?$usage}
mkdir -p "$work"
make() { node dist/training-data/main.js "$@"; }

for set in sroie/train us-photos-train unlabelled; do make read-sheets "$data/$set" "$work/${set%/*}.jsonl"; done
make fit-noise "$work/sroie.jsonl" "$data/sroie/train" >training/layout-noise.json

make generated-layouts "$work/generated" --count 30000 --seed 1 --words "$words"
make published-layouts "$data/cord/train" "$work/cord" --variants 5 --words "$words"
make published-layouts "$data/cord/dev" "$work/cord-dev" --variants 5 --words "$words"
make real-layouts "$data/sroie/train" "$work/sroie-typed" --known "$data/sroie/train" --variants 5 --words "$words"
make real-layouts "$work/sroie.jsonl" "$work/sroie-read" --known "$data/sroie/train" --variants 8 --words "$words"
make real-layouts "$work/us-photos-train.jsonl" "$work/us" --known "$data/us-photos-train/truth.jsonl" --variants 40 --words "$words"
make real-layouts "$work/unlabelled.jsonl" "$work/world" --known training/unlabelled-merchants.jsonl --variants 10 --words "$words"

python training/train_layout.py --out models/checkpoints/layout.pt --steps 10000 \
  "$work"/{generated:60,cord:9,cord-dev:1,sroie-typed:8,sroie-read:4,us:5,world:13}
python training/export_layout.py models/checkpoints/layout.pt models/layout.onnx "$work/generated"
