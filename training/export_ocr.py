"""Writes an OCR checkpoint as int8 ONNX, with the outputs reduced inside the graph."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

import loop
from detector_net import Detector
from line_sets import mixed
from recogniser_net import GLYPH_WINDOW, Recogniser
from tile_sets import open_tiles

READINGS = 4
# A step is named as a glyph when it is at least this likely to be one.
LEAST_GLYPH = 0.2
CALIBRATION_SAMPLES = 48


class ShippedRecogniser(nn.Module):
    def __init__(self, net: Recogniser, glyph_class: int) -> None:
        super().__init__()
        self.net, self.glyph_class = net.eval(), glyph_class
        first, first_norm, relu, second, second_norm = net.glyph_body
        fuse = nn.utils.fuse_linear_bn_eval
        net.glyph_body = nn.Sequential(fuse(first, first_norm), relu, fuse(second, second_norm))

    def forward(self, strip: Tensor) -> tuple[Tensor, ...]:
        logits, shapes, context = self.net(strip[None])
        letters = logits.softmax(1)
        reach = max(GLYPH_WINDOW)
        found = torch.nonzero(letters[reach:-reach, self.glyph_class] >= LEAST_GLYPH)[:, 0]
        # One step of the opening gap keeps the list from being empty, which not every kernel takes.
        steps = torch.cat([torch.zeros(1, dtype=torch.long), found]) + reach
        letter_odds, letter_classes = letters.topk(READINGS)
        glyph_odds, glyph_classes = self.net.name_glyphs(shapes, context, steps).softmax(1).topk(READINGS)
        return letter_classes.int(), letter_odds, steps.int(), glyph_classes.int(), glyph_odds


class Samples(quantization.CalibrationDataReader):
    def __init__(self, pictures: list[np.ndarray]) -> None:
        self.pictures: Iterator[np.ndarray] = iter(pictures)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(({"pixels": picture} for picture in self.pictures), None)


def export(model: nn.Module, samples: list[np.ndarray], axes: dict[int, str], outputs: list[str], out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain, fused = Path(folder, "plain.onnx"), Path(folder, "fused.onnx")
        torch.onnx.export(
            model.eval(),
            (torch.from_numpy(samples[0]),),
            plain,
            input_names=["pixels"],
            output_names=outputs,
            dynamic_axes={"pixels": axes},
            opset_version=17,
            dynamo=False,
        )
        quantization.quant_pre_process(plain, fused, skip_symbolic_shape=True)
        quantization.quantize_static(
            fused,
            out,
            Samples(samples),
            quant_format=quantization.QuantFormat.QOperator,
            op_types_to_quantize=["Conv", "Relu", "Add", "Resize", "Gemm"],
            nodes_to_exclude=float_nodes(fused),
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            # Seven-bit weights: with eight, sums saturate on processors that lack VNNI.
            reduce_range=True,
            extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.1},
        )


def float_nodes(path: Path) -> list[str]:
    """Logits and distances need more than eight bits."""
    return [node.name for node in onnx.load(path).graph.node if node.name.startswith(("/head/", "/letter_head/"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=["detector", "recogniser"])
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="+", metavar="STEM:WEIGHT", help="samples for the ranges of int8")
    options = parser.parse_args()
    torch.set_num_threads(1)
    random = np.random.default_rng(0)
    stems, shares = loop.weighted_stems(options.sets)
    if options.model == "detector":
        detector = Detector()
        loop.load(detector, options.checkpoint)
        chosen = random.choice(len(stems), CALIBRATION_SAMPLES, p=shares)
        samples = [random.choice(open_tiles(stems[i])[0], 4)["picture"].copy() for i in chosen]
        export(detector, samples, {0: "count", 1: "height", 2: "width"}, ["planes"], options.out)
    else:
        classes = json.loads((stems[0].parent / "classes.json").read_text())
        recogniser = Recogniser(classes["letters"], classes["glyphs"])
        loop.load(recogniser, options.checkpoint)
        samples = list(next(mixed(options.sets, CALIBRATION_SAMPLES, 2048, random)).pixels.contiguous().cpu().numpy())
        outputs = ["letters", "letterOdds", "glyphSteps", "glyphs", "glyphOdds"]
        export(ShippedRecogniser(recogniser, classes["glyph"]), samples, {1: "width"}, outputs, options.out)


if __name__ == "__main__":
    main()
