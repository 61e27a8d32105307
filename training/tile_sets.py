"""Reads the tile sets that `src/training-data/` writes."""

from pathlib import Path

import numpy as np

import loop

SIDE = 192
# Per tile: the picture, then three planes of half its side: kind of pixel, distance up, distance down.
TILE = np.dtype([("picture", np.uint8, (SIDE, SIDE)), ("targets", np.uint8, (3, SIDE // 2, SIDE // 2))])
PAPER, CORE, UNKNOWN, GAP = range(4)
STEPS_PER_PIXEL = 4


def open_tiles(stem: Path) -> list[np.ndarray]:
    """One array for each of the set's files."""
    return [np.asarray(np.memmap(path, TILE, "r")) for path in loop.shards(stem, ".tiles")]
