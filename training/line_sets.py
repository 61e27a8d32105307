"""Reads the line sets that `src/training-data/` writes, and packs their lines into strips."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from loop import weighted_stems
from recogniser_net import HEIGHT

GAP = 16
GAP_GREY = 128


@dataclass
class Line:
    columns: np.ndarray
    # One row a character: its class, its glyph or -1, and its middle in pixels or -1.
    marks: np.ndarray
    is_caseless: bool


class LineSet:
    def __init__(self, stem: Path) -> None:
        self.name = stem.name
        self.rows = np.fromfile(f"{stem}.lines", np.int32).reshape(-1, 3)
        self.marks = np.fromfile(f"{stem}.marks", np.int32).reshape(-1, 3)
        self.columns = np.asarray(np.memmap(f"{stem}.pixels", np.uint8, "r")).reshape(-1, HEIGHT)
        self.starts = np.cumsum(self.rows[:, :2], 0) - self.rows[:, :2]

    def __len__(self) -> int:
        return len(self.rows)

    def line(self, index: int) -> Line:
        (column, mark), (width, length, is_caseless) = self.starts[index], self.rows[index]
        return Line(self.columns[column : column + width], self.marks[mark : mark + length], bool(is_caseless))

    def shuffled(self, random: np.random.Generator) -> Iterator[Line]:
        while True:
            yield from map(self.line, random.permutation(len(self)))


def mixed(specifications: list[str], random: np.random.Generator) -> Iterator[Line]:
    """Endless lines from sets given as STEM:WEIGHT."""
    stems, shares = weighted_stems(specifications)
    sources = [LineSet(stem).shuffled(random) for stem in stems]
    while True:
        for source in random.choice(len(sources), 4096, p=shares):
            yield next(sources[source])


@dataclass
class Strip:
    pixels: np.ndarray
    lines: list[Line]
    lefts: list[int]


def strips(lines: Iterator[Line], width: int) -> Iterator[Strip]:
    """Lines end to end with gaps between, as the product runs them. One fixed shape wastes nothing on padding."""

    def empty() -> Strip:
        return Strip(np.full((HEIGHT, width), GAP_GREY, np.uint8), [], [])

    strip, left = empty(), GAP
    for line in lines:
        if left + len(line.columns) + GAP > width:
            yield strip
            strip, left = empty(), GAP
        strip.pixels[:, left : left + len(line.columns)] = line.columns.T
        strip.lines.append(line)
        strip.lefts.append(left)
        left += len(line.columns) + GAP
    yield strip
