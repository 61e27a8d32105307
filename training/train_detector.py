"""Trains the line detector on tile sets."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import loop
from detector_net import Detector
from tile_sets import CORE, GAP, STEPS_PER_PIXEL, UNKNOWN, open_tiles

BATCH = 12
TILES_MEASURED = 120
# Cores are a tenth of a page, and the paper between two of them decides whether lines or cells are joined.
CORE_WEIGHT, GAP_WEIGHT = 3, 3


def relit(pictures: Tensor) -> Tensor:
    """Faint, dark, noisy and negative copies."""

    def draw() -> Tensor:
        return torch.rand(len(pictures), 1, 1, device=pictures.device)

    grey = pictures.float()
    contrast = 1 - 0.65 * draw() ** 3
    grey = grey * contrast + 255 * (1 - contrast) * draw().sqrt()
    grey = grey + torch.randn_like(grey[0]) * 10 * contrast * draw() ** 3
    return torch.where(draw() < 0.04, 255 - grey, grey).clamp(0, 255)


def losses(model: Detector, pictures: Tensor, targets: Tensor) -> dict[str, Tensor]:
    with loop.mixed_precision():
        planes = model(pictures).float()
    kind = targets[:, 0]
    is_core = (kind == CORE).float()
    weights = (kind != UNKNOWN) + (CORE_WEIGHT - 1) * is_core + (GAP_WEIGHT - 1) * (kind == GAP)
    core = functional.binary_cross_entropy_with_logits(planes[:, 0], is_core, weights)
    distances = targets[:, 1:].float() / STEPS_PER_PIXEL
    heights = distances.sum(1, keepdim=True)
    # Each line counts the same whatever its size. A height of zero is one that the label does not know.
    shares = is_core[:, None] * (heights > 0) / heights.clamp(min=8)
    errors = (planes[:, 1:] + 2 - distances.clamp(min=1).log()).abs()
    return {"core": 4 * core, "distance": (errors * shares).sum() / shares.sum().clamp(min=1)}


def tensors(tiles: np.ndarray) -> tuple[Tensor, Tensor]:
    pictures, targets = (torch.from_numpy(tiles[part].copy()).to(loop.device()) for part in ("picture", "targets"))
    return pictures, targets


def drawn(parts: list[Tensor], count: int) -> list[Tensor]:
    chosen = torch.randint(len(parts[0]), (count,), device=loop.device())
    return [part[chosen] for part in parts]


def measure(model: Detector, stem: Path) -> str:
    tiles = open_tiles(stem)[0]
    parts = losses(model, *tensors(tiles[:: max(1, len(tiles) // TILES_MEASURED)]))
    return f"| {stem.name} " + " ".join(f"{loss:.3f}" for loss in parts.values())


def main() -> None:
    parser = loop.arguments(__doc__)
    parser.add_argument("sets", nargs="+", metavar="STEM:WEIGHT")
    parser.add_argument("--measure", nargs="*", type=Path, default=[], metavar="STEM")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    random = np.random.default_rng(options.seed)
    stems, shares = loop.weighted_stems(options.sets)
    sets = [[torch.cat(parts) for parts in zip(*map(tensors, open_tiles(stem)), strict=True)] for stem in stems]
    model = Detector().to(memory_format=torch.channels_last)

    def next_losses() -> dict[str, Tensor]:
        counts = random.multinomial(BATCH * loop.batch_scale(), shares)
        chosen = [drawn(tiles, count) for tiles, count in zip(sets, counts, strict=True)]
        pictures, targets = (torch.cat(parts) for parts in zip(*chosen, strict=True))
        return losses(model, relit(pictures), targets)

    loop.train(
        model,
        options,
        next_losses,
        lambda: " ".join(measure(model, stem) for stem in options.measure),
        outer=[model.stem, model.head],
    )


if __name__ == "__main__":
    main()
