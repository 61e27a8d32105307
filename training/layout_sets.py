"""The sets of labelled tokens that src/training-data/layout writes, and batches drawn from them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import loop

UNKNOWN = -1
PADDING_ROW = -1
# Few distinct shapes keep the compiled kernels in their cache.
LENGTH_STEP = 16
LONGEST = 448
POOLED_DOCUMENTS = 600


def columns(shape: dict[str, Any]) -> dict[str, slice]:
    """Where each part lies in a token's row. The features come first."""
    widths = {**shape["features"], **shape["targets"]}
    ends = np.cumsum(list(widths.values())).tolist()
    return {name: slice(end - width, end) for (name, width), end in zip(widths.items(), ends, strict=True)}


class LayoutSet:
    def __init__(self, stem: Path) -> None:
        self.name = stem.name
        self.documents: list[np.ndarray] = []
        for path in loop.shards(stem, ".tokens"):
            about = json.loads(path.with_suffix(".json").read_text())
            rows = np.memmap(path, np.int16, "r").reshape(sum(about["lengths"]), -1)
            self.documents += np.split(np.asarray(rows), np.cumsum(about["lengths"])[:-1])
        self.shape = about["shape"]
        self.columns = columns(self.shape)

    def padded(self, documents: list[np.ndarray]) -> np.ndarray:
        length = -(-max(map(len, documents)) // LENGTH_STEP) * LENGTH_STEP
        batch = np.zeros((len(documents), length, documents[0].shape[1]), np.int16)
        batch[..., self.columns["place"].start + 4] = PADDING_ROW
        batch[..., self.columns["pointers"].start :] = UNKNOWN
        for row, document in zip(batch, documents, strict=True):
            row[: len(document)] = document
        return batch

    def in_batches(self, documents: list[np.ndarray], tokens: int) -> Iterator[np.ndarray]:
        """Documents of like length go together, so that little is padding."""
        group: list[np.ndarray] = []
        for document in sorted(documents, key=len):
            if group and (len(group) + 1) * len(document) > tokens:
                yield self.padded(group)
                group = []
            group.append(document)
        yield self.padded(group)


def mixed(specifications: list[str], tokens: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    stems, shares = loop.weighted_stems(specifications)
    sets = [LayoutSet(stem) for stem in stems]
    if any(other.shape != sets[0].shape for other in sets):
        raise ValueError("The sets were made by different versions of the features. Make them again.")

    def endless(documents: list[np.ndarray]) -> Iterator[np.ndarray]:
        while True:
            yield from (documents[i] for i in random.permutation(len(documents)) if len(documents[i]) <= LONGEST)

    streams = [endless(one.documents) for one in sets]
    while True:
        pool = [next(streams[i]) for i in random.choice(len(sets), POOLED_DOCUMENTS * loop.batch_scale(), p=shares)]
        batches = list(sets[0].in_batches(pool, tokens))
        yield from (batches[i] for i in random.permutation(len(batches)))
