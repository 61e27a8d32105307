"""Reads the line sets that `src/training-data/` writes, and packs their lines into strips."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import loop
from recogniser_net import HEIGHT, STRIDE

GAP_STEPS = 4
GAP_GREY = 128
# Sets may still be growing, as the processor generates while the GPU trains. Each wait is twice the last.
FIRST_RELOAD_SECONDS = 50


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Every index of each span, one span after another."""
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())


@dataclass
class Strips:
    """Places are in steps, counted on from one strip to the next."""

    pixels: Tensor
    lefts: np.ndarray
    widths: np.ndarray
    is_caseless: np.ndarray
    # Characters in each line.
    lengths: np.ndarray
    # One row a character: its class, its glyph or -1, and its middle in pixels from its line's left or -1.
    marks: np.ndarray

    @property
    def steps(self) -> int:
        return self.pixels.numel() // HEIGHT // STRIDE

    def by_step(self, values: np.ndarray, in_gaps: int) -> np.ndarray:
        """Spreads one value for each line over that line's steps."""
        spread = np.full(self.steps, in_gaps, values.dtype)
        spread[spans(self.lefts, self.widths)] = np.repeat(values, self.widths)
        return spread


class Lines:
    """The lines of several sets, with their pixels held where the training runs."""

    def __init__(self, stems: list[Path]) -> None:
        sets = [loop.shards(stem, ".lines") for stem in stems]
        # The list of lines is written last, so the other two files hold at least what it names.
        tables = {path: np.fromfile(path, np.int32) for paths in sets for path in paths}
        tables = {path: table[: len(table) // 3 * 3].reshape(-1, 3) for path, table in tables.items()}
        self.counts = np.array([sum(len(tables[path]) for path in paths) for paths in sets])
        pixel_widths, self.lengths, self.is_caseless = np.concatenate(list(tables.values())).astype(np.int64).T
        self.widths = pixel_widths // STRIDE
        # Step 0 is the gap between lines.
        self.first_steps = 1 + np.cumsum(self.widths) - self.widths
        self.first_marks = np.cumsum(self.lengths) - self.lengths
        self.steps = torch.empty(1 + self.widths.sum(), STRIDE * HEIGHT, dtype=torch.uint8, device=loop.device())
        self.steps[0] = GAP_GREY
        marks, at = [], 1
        for path, table in tables.items():
            if len(table) == 0:
                continue
            count = table[:, 0].sum() // STRIDE
            pixels = np.memmap(path.with_suffix(".pixels"), np.uint8, "c", shape=(count, STRIDE * HEIGHT))
            self.steps[at : at + count].copy_(torch.from_numpy(pixels))
            at += count
            marks.append(np.fromfile(path.with_suffix(".marks"), np.int32, 3 * table[:, 1].sum()))
        self.marks = np.concatenate(marks).reshape(-1, 3)

    def strips(self, offered: np.ndarray, count: int, width: int) -> Strips:
        """As many of the lines as fit, end to end with gaps between, as the product runs them."""
        room = width // STRIDE
        edges = np.concatenate([[0], np.cumsum(self.widths[offered] + GAP_STEPS)])
        places, first = [], 0
        for strip in range(count):
            end = int(np.searchsorted(edges, edges[first] + room - GAP_STEPS, "right")) - 1
            places.append(strip * room + GAP_STEPS + edges[first:end] - edges[first])
            first = end
        chosen, lefts = offered[:first], np.concatenate(places)
        widths, lengths = self.widths[chosen], self.lengths[chosen]
        sources = np.zeros(count * room, np.int64)
        sources[spans(lefts, widths)] = spans(self.first_steps[chosen], widths)
        pixels = self.steps.index_select(0, loop.on_device(sources)).view(count, width, HEIGHT).transpose(1, 2)
        marks = self.marks[spans(self.first_marks[chosen], lengths)].astype(np.int64)
        return Strips(pixels, lefts, widths, self.is_caseless[chosen].astype(bool), lengths, marks)


def mixed(specifications: list[str], count: int, width: int, random: np.random.Generator) -> Iterator[Strips]:
    """Endless batches of `count` strips, from sets given as STEM:WEIGHT."""
    stems, shares = loop.weighted_stems(specifications)
    for reloads in itertools.count():
        lines, loaded = Lines(stems), time.monotonic()
        print("lines:", *(f"{stem.name} {n}" for stem, n in zip(stems, lines.counts, strict=True)), flush=True)
        firsts = np.cumsum(lines.counts) - lines.counts
        while time.monotonic() - loaded < FIRST_RELOAD_SECONDS * 2**reloads:
            sets = random.choice(len(stems), count * width // (4 * HEIGHT), p=shares)
            yield lines.strips(firsts[sets] + random.integers(lines.counts[sets]), count, width)
        del lines
        torch.cuda.empty_cache()
