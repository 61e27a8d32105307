# shellcheck shell=bash disable=SC2034
# What the training scripts share. Each takes DATA and WORK first, and runs from the project's root.
usage="usage: $(basename "$0") DATA WORK [MINUTES]"
data=$(realpath "${1:?$usage}") work=$(realpath -m "${2:?$usage}") minutes=${3:-60}
cd "$(dirname "$0")/.." || exit
mkdir -p "$work"
real_sources=(sroie/train unlabelled us-photos-train)
seed=${SEED:-$RANDOM} cores=${CORES:-$(nproc)}
# glibc would otherwise hand every large tensor back to the system, and fault it in again at the next step.
export MALLOC_TRIM_THRESHOLD_=2000000000 MALLOC_MMAP_THRESHOLD_=1000000000

prepare=(nice node dist/training-data/main.js)
material=(--fonts "$work/fonts" --words "$work/words" --sroie "$data/sroie/train" --cord "$data/cord/train")

# Starts a job as soon as a core is free.
started=()
in_turn() {
  while (($(jobs -rp | wc -l) >= cores)); do sleep 0.2; done
  "$@" &
  started+=($!)
}

stop_jobs() { jobs -rp | xargs -r kill; }
trap stop_jobs EXIT

finish_all() {
  for job in "${started[@]}"; do wait "$job"; done
  started=()
}

# shard SET COMMAND...: adds a file to a set. The command gets the file's stem in place of {}, and a seed of its own.
shard() {
  local stem=$work/$1.$((++seed))
  shift
  in_turn "${prepare[@]}" "${@/#\{\}/$stem}" --seed "$seed"
}

# train MODEL ARGUMENT...: goes on from the model's checkpoint, or starts from random weights if it has none.
train() {
  local checkpoint=models/checkpoints/$1.pt start=(--rate 1 0)
  [ -f "$checkpoint" ] && start=(--resume "$checkpoint" --rate "${RATE:-0.5}" 0)
  python3 "training/train_$1.py" "${@:2}" "${start[@]}" --out "$checkpoint" --minutes "$minutes" --seed "$seed"
}
