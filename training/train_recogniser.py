"""Trains the line recogniser on line sets."""

import json
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import loop
from line_sets import Lines, Strips, mixed
from loop import on_device
from recogniser_net import STRIDE, Recogniser
from strip_wear import worn

BLANK = 0
UNKNOWN = -100
STRIP_WIDTH = 4096
STRIPS = 4
STRIPS_MEASURED = 48
# Where the generator knows each character's place, a loss on it ends CTC's slow start and keeps positions true.
PLACE_WEIGHT = 0.2
GLYPH_WEIGHT = 0.4
# A rare glyph is in one batch of a hundred. Adam would blow up its tiny gradients in the others, and unlearn it.
ADAM_EPSILON = 1e-4


class Targets(NamedTuple):
    # The class due at each step, where known.
    classes: Tensor
    is_caseless: Tensor
    # For CTC: the steps of each line, and the classes of all.
    line_steps: Tensor
    labels: Tensor
    glyph_steps: Tensor
    glyphs: Tensor


def targets_of(strips: Strips, random: np.random.Generator) -> Targets:
    letters, glyphs, middles = strips.marks.T
    is_placed = middles >= 0
    has_places = is_placed[np.cumsum(strips.lengths) - 1]
    classes = strips.by_step(np.where(has_places, BLANK, UNKNOWN), BLANK)
    steps = np.repeat(strips.lefts, strips.lengths) + middles // STRIDE
    classes[(steps + np.where(middles % STRIDE < STRIDE // 2, -1, 1))[is_placed]] = UNKNOWN
    classes[steps[is_placed]] = letters[is_placed]
    # Narrow letters side by side need more steps than they stand on, and CTC must be free to spread them.
    crowded = steps[1:][(np.abs(np.diff(steps)) < 2) & is_placed[1:]]
    classes[np.minimum(crowded[:, None] + np.arange(-3, 3), len(classes) - 1)] = UNKNOWN
    named = np.flatnonzero(is_placed & (glyphs >= 0))
    # Few distinct shapes keep the compiled kernels in their cache.
    named = named[: len(named) // 8 * 8]
    # The product names a glyph at whichever step shows it most strongly, which can be a step off its middle.
    glyph_steps = steps[named] + random.choice([-1, 0, 1], len(named), p=[0.15, 0.7, 0.15])
    line_steps = np.minimum(np.arange(strips.widths.max())[:, None] + strips.lefts, strips.steps - 1)
    parts = classes, strips.by_step(strips.is_caseless, False), line_steps, letters.copy(), glyph_steps, glyphs[named]
    return Targets(*map(on_device, parts))


def ignoring_case(logits: Tensor, is_caseless: Tensor, case_pairs: Tensor) -> Tensor:
    """Where a publisher typed every label in capitals, a small letter counts as its capital."""
    capitals, smalls = case_pairs
    either = torch.logaddexp(logits.index_select(1, capitals), logits.index_select(1, smalls))
    return torch.where(is_caseless[:, None], logits.index_copy(1, capitals, either).index_fill(1, smalls, -30), logits)


def read(model: Recogniser, pixels: Tensor, targets: Targets) -> tuple[Tensor, Tensor]:
    """Log odds of the letters at every step, and of the glyphs at theirs."""
    with loop.mixed_precision():
        letters, shapes, context = model(pixels)
        glyphs = model.name_glyphs(shapes, context, targets.glyph_steps) if len(targets.glyphs) else letters[:0]
    return letters.float().log_softmax(1), glyphs.float().log_softmax(1)


def letter_loss(letters: Tensor, strips: Strips, targets: Targets, case_pairs: Tensor) -> Tensor:
    odds = ignoring_case(letters, targets.is_caseless, case_pairs)
    by_line = odds.index_select(0, targets.line_steps.flatten()).view(*targets.line_steps.shape, -1)
    widths, lengths = torch.from_numpy(strips.widths), torch.from_numpy(strips.lengths)
    ctc = functional.ctc_loss(by_line, targets.labels, widths, lengths, reduction="sum", zero_infinity=True)
    place = functional.nll_loss(odds[None].transpose(1, 2), targets.classes[None], reduction="sum")
    return (ctc + PLACE_WEIGHT * place) / len(targets.labels)


def losses(model: Recogniser, strips: Strips, case_pairs: Tensor, random: np.random.Generator) -> dict[str, Tensor]:
    targets = targets_of(strips, random)
    letters, glyphs = read(model, worn(strips), targets)
    naming = -glyphs.gather(1, targets.glyphs[:, None]).sum() / max(1, len(targets.glyphs))
    return {"letters": letter_loss(letters, strips, targets, case_pairs), "glyphs": GLYPH_WEIGHT * naming}


def share_right(model: Recogniser, strips: Strips, case_pairs: Tensor, space: int) -> str:
    """Lines right ignoring spaces, with every glyph as one class; and glyphs named right near their true places."""
    targets = targets_of(strips, np.random.default_rng(0))
    letters, glyphs = read(model, strips.pixels, targets)
    best = ignoring_case(letters, targets.is_caseless, case_pairs).argmax(1).tolist()
    labels = np.split(strips.marks[:, 0], np.cumsum(strips.lengths)[:-1])
    right = [
        [c for c, _ in groupby(best[left : left + width]) if c not in (BLANK, space)] == label[label != space].tolist()
        for left, width, label in zip(strips.lefts, strips.widths, labels, strict=True)
    ]
    named = f" glyphs {(glyphs.argmax(1) == targets.glyphs).float().mean():.3f}" if len(glyphs) else ""
    return f"{np.mean(right):.3f}{named}"


def sample_of(stem: Path) -> Strips:
    lines = Lines([stem])
    return lines.strips(np.random.default_rng(0).permutation(lines.counts[0]), STRIPS_MEASURED, STRIP_WIDTH)


def main() -> None:
    parser = loop.arguments(__doc__)
    parser.add_argument("classes", type=Path, help="classes.json, written beside the line sets")
    parser.add_argument("sets", nargs="+", metavar="STEM:WEIGHT")
    parser.add_argument("--measure", nargs="*", type=Path, default=[], metavar="STEM")
    options = parser.parse_args()
    classes = json.loads(options.classes.read_text())
    case_pairs = on_device(np.array(classes["casePairs"]).T.copy())
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    random = np.random.default_rng(options.seed)
    model = Recogniser(classes["letters"], classes["glyphs"]).to(memory_format=torch.channels_last)
    batches = mixed(options.sets, STRIPS * loop.batch_scale(), STRIP_WIDTH, random)
    measured = {stem.name: sample_of(stem) for stem in options.measure}
    loop.train(
        model,
        options,
        lambda: losses(model, next(batches), case_pairs, random),
        lambda: " ".join(
            f"| {name} {share_right(model, strips, case_pairs, classes['space'])}" for name, strips in measured.items()
        ),
        outer=[model.stem, model.letter_head, model.glyph_head],
        epsilon=ADAM_EPSILON,
    )


if __name__ == "__main__":
    main()
