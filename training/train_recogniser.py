"""Trains the line recogniser on line sets."""

import json
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import loop
from line_sets import LineSet, Strip, mixed, strips
from recogniser_net import STRIDE, Recogniser

BLANK = 0
UNKNOWN = -100
STRIP_WIDTH = 16384
LINES_MEASURED = 700
# Where the generator knows each character's place, a loss on it ends CTC's slow start and keeps positions true.
PLACE_WEIGHT = 0.3


def on_device(array: np.ndarray) -> Tensor:
    return torch.from_numpy(array).to(loop.device())


def step_targets(strip: Strip) -> tuple[np.ndarray, np.ndarray]:
    """The class due at each step, where known; and a row of (step, glyph) for each glyph."""
    classes = np.full(STRIP_WIDTH // STRIDE, BLANK, np.int64)
    placed = []
    for line, left in zip(strip.lines, strip.lefts, strict=True):
        if line.marks[0, 2] < 0:
            classes[left // STRIDE : (left + len(line.columns)) // STRIDE] = UNKNOWN
        else:
            placed.append(line.marks + (0, 0, left))
    marks = np.concatenate(placed)
    steps = marks[:, 2] // STRIDE
    classes[steps + np.where(marks[:, 2] % STRIDE < STRIDE // 2, -1, 1)] = UNKNOWN
    classes[steps] = marks[:, 0]
    return classes, np.stack([steps, marks[:, 1]], 1)[marks[:, 1] >= 0]


def ignoring_case(logits: Tensor, strip: Strip, case_pairs: Tensor) -> Tensor:
    """Where a publisher typed every label in capitals, a small letter counts as its capital."""
    is_caseless = np.zeros(len(logits), bool)
    for line, left in zip(strip.lines, strip.lefts, strict=True):
        is_caseless[left // STRIDE : (left + len(line.columns)) // STRIDE] = line.is_caseless
    steps = on_device(np.flatnonzero(is_caseless))
    rows = logits.index_select(0, steps)
    capitals, smalls = case_pairs
    either = torch.logaddexp(rows.index_select(1, capitals), rows.index_select(1, smalls))
    return logits.index_copy(0, steps, rows.index_copy(1, capitals, either).index_fill(1, smalls, -30))


def ctc_loss(log_probabilities: Tensor, strip: Strip) -> Tensor:
    lengths = [len(line.columns) // STRIDE for line in strip.lines]
    steps = np.minimum(np.arange(max(lengths))[:, None] + np.array(strip.lefts) // STRIDE, len(log_probabilities) - 1)
    by_line = log_probabilities.index_select(0, on_device(steps.ravel())).view(*steps.shape, -1)
    labels = on_device(np.concatenate([line.marks[:, 0] for line in strip.lines]).astype(np.int64))
    counts = [len(line.marks) for line in strip.lines]
    return functional.ctc_loss(by_line, labels, lengths, counts, reduction="sum", zero_infinity=True) / len(labels)


def losses(model: Recogniser, strip: Strip, case_pairs: Tensor, random: np.random.Generator) -> dict[str, Tensor]:
    classes, glyphs = step_targets(strip)
    # The product names a glyph at whichever step shows it most strongly, which can be a step off its middle.
    steps = glyphs[:, 0] + random.choice([-1, 0, 1], len(glyphs), p=[0.15, 0.7, 0.15])
    # Few distinct shapes keep the compiled kernels in their cache.
    kept = len(glyphs) // 8 * 8
    with loop.mixed_precision():
        logits, shapes, context = model(on_device(strip.pixels))
        names = model.name_glyphs(shapes, context, on_device(steps[:kept])) if kept else None
    log_probabilities = ignoring_case(logits.float(), strip, case_pairs).log_softmax(1)
    characters = sum(len(line.marks) for line in strip.lines)
    place = functional.nll_loss(log_probabilities, on_device(classes), reduction="sum") / characters
    parts = {"ctc": ctc_loss(log_probabilities, strip), "place": PLACE_WEIGHT * place}
    if names is not None:
        parts["glyph"] = 0.4 * functional.cross_entropy(names.float(), on_device(glyphs[:kept, 1]))
    return parts


def share_right(model: Recogniser, lines: LineSet, case_pairs: Tensor, space: int) -> str:
    """Lines right ignoring spaces, with every glyph as one class; and glyphs named right at their true places."""
    right, named = [], []
    chosen = range(0, len(lines), max(1, len(lines) // LINES_MEASURED))
    for strip in strips(map(lines.line, chosen), STRIP_WIDTH):
        with loop.mixed_precision():
            logits, shapes, context = model(on_device(strip.pixels))
            if (strip.lines[0].marks[:, 2] >= 0).all():
                steps, glyphs = on_device(step_targets(strip)[1].T.copy())
                named += (model.name_glyphs(shapes, context, steps).argmax(1) == glyphs).tolist()
        best = ignoring_case(logits.float(), strip, case_pairs).argmax(1).tolist()
        for line, left in zip(strip.lines, strip.lefts, strict=True):
            read = [c for c, _ in groupby(best[left // STRIDE : (left + len(line.columns)) // STRIDE])]
            right.append([c for c in read if c not in (BLANK, space)] == [c for c in line.marks[:, 0] if c != space])
    return f"| {lines.name} {np.mean(right):.3f}" + (f" glyphs {np.mean(named):.3f}" if named else "")


def main() -> None:
    parser = loop.arguments(__doc__)
    parser.add_argument("classes", type=Path, help="classes.json, written beside the line sets")
    parser.add_argument("sets", nargs="+", metavar="STEM:WEIGHT")
    parser.add_argument("--measure", nargs="*", type=Path, default=[], metavar="STEM")
    options = parser.parse_args()
    classes = json.loads(options.classes.read_text())
    case_pairs = on_device(np.array(classes["casePairs"]).T.copy())
    torch.manual_seed(options.seed)
    random = np.random.default_rng(options.seed)
    model = Recogniser(classes["letters"], classes["glyphs"]).to(memory_format=torch.channels_last)
    batches = strips(mixed(options.sets, random), STRIP_WIDTH)
    measured = [LineSet(stem) for stem in options.measure]
    loop.train(
        model,
        options,
        lambda: losses(model, next(batches), case_pairs, random),
        lambda: " ".join(share_right(model, lines, case_pairs, classes["space"]) for lines in measured),
        outer=[model.stem, model.letter_head, model.glyph_head],
    )


if __name__ == "__main__":
    main()
