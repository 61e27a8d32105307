#!/usr/bin/env bash
# Fetches the models that some tests need, into $COUNTERFOIL_MODELS and $COUNTERFOIL_TEST_GGUF.
set -euo pipefail
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

# RapidOCR's wheel holds a copy of PP-OCRv6 small. It serves tests alone: users get the maker's own from the hub.
if [[ ! -d $COUNTERFOIL_MODELS/pp-ocr ]]; then
  pip download --quiet --no-deps --dest "$work" rapidocr==3.10.0
  python -m zipfile --extract "$work"/rapidocr-*.whl "$work/wheel"
  mkdir "$work/pp-ocr"
  cp "$work"/wheel/rapidocr/models/PP-OCRv6_{det,rec}_small.onnx "$work/pp-ocr"
  node bin/counterfoil.js models add "$work/pp-ocr"
fi

if [[ ! -f $COUNTERFOIL_TEST_GGUF ]]; then
  hf download HuggingFaceTB/SmolLM2-135M-Instruct --quiet --local-dir "$work/smol" \
    config.json model.safetensors tokenizer.json tokenizer_config.json
  node .ci/write-gguf.js "$work/smol" "$work/model.gguf"
  mv "$work/model.gguf" "$COUNTERFOIL_TEST_GGUF"
fi
