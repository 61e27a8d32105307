#!/usr/bin/env bash
# Short runs of equal length that show what generated pages, the grid and reading order add. Run it after label-pages.sh.
# The models that it makes are for benchmarks only: ROOR's terms do not allow shipping them.
set -euo pipefail
usage="usage: ablate-layout.sh DATA WORK [STEPS]"
data=${1:?$usage} words=${2:?$usage}/words work=$2/ablations steps=${3:-400}
mkdir -p "$work"
make() { node dist/training-data/main.js "$@" --words "$words" >&2; }

# NAME BENCH TEST_SET FLAG SET:WEIGHT...
measure() {
  local name=$1 bench=$2 test=$3 flag=$4
  shift 4
  python3 training/train_layout.py --out "$work/$name.pt" --steps "$steps" ${flag:+"$flag"} "${@/#/$work/}" >&2
  python3 training/export_layout.py "$work/$name.pt" "$work/$name.onnx" "$work/${1%:*}" ${flag:+"$flag"} >&2
  echo "$name $(node bin/counterfoil.js bench "$bench" "$data/$test" --model "$work/$name.onnx" --format json)"
}

make published-layouts "$data/cord/train" "$work/cord" --variants 3
make generated-layouts "$work/few" --count 1000 --schema receipt restaurant
make generated-layouts "$work/many" --count 5000 --schema receipt restaurant
make generated-layouts "$work/scattered" --count 5000 --schema receipt restaurant --random-placement
measure real synth cord/test "" cord:1
measure generated synth cord/test "" many:1
measure generated-scattered synth cord/test "" scattered:1
measure real-and-1000 synth cord/test "" cord:2 few:1
measure real-and-5000 synth cord/test "" cord:2 many:1
measure real-and-5000-scattered synth cord/test "" cord:2 scattered:1

make published-layouts "$data/roor/train" "$work/roor" --variants 12
make generated-layouts "$work/forms" --count 1000 --schema form
measure roor-with-order structure roor/val "" roor:3 forms:1
measure roor-without-order structure roor/val --no-order roor:3 forms:1
