"""Bends and relights strips afresh at every step, so that a line that is seen again is never quite the same."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import loop
from line_sets import GAP_GREY, Strips
from recogniser_net import STRIDE

UNTOUCHED_SHARE = 0.15


def worn(strips: Strips) -> Tensor:
    grey = strips.pixels[:, None].float().contiguous() / 255
    count, _, height, width = grey.shape
    lines = len(strips.lefts)
    line_at = loop.on_device(strips.by_step(np.arange(lines), lines)).repeat_interleave(STRIDE).view(count, 1, 1, width)
    is_worn = torch.rand(lines + 1, device=grey.device) > UNTOUCHED_SHARE

    def each_line(least: float, most: float, share: float = 1) -> Tensor:
        """A strength for `share` of the lines, and zero for the rest."""
        strength, luck = torch.rand(2, lines + 1, device=grey.device)
        return ((least + (most - least) * strength) * (is_worn & (luck < share)))[line_at]

    def waves(across: int, down: int) -> Tensor:
        coarse = torch.randn(count, 1, height // down + 1, width // across + 1, device=grey.device)
        return functional.interpolate(coarse, (height, width), mode="bilinear", align_corners=True)

    # Bends about a stroke apart make new letter shapes, as another font would.
    bend = each_line(0.2, 1, 0.7)
    ys = torch.arange(height, device=grey.device).view(-1, 1) + 0.5
    xs = torch.arange(width, device=grey.device) + 0.5
    off_centre = ys - height / 2
    across = xs + bend * waves(8, 10) + each_line(-0.12, 0.12, 0.4) * off_centre
    down = ys + bend * waves(10, 8) + each_line(0, 1.2, 0.4) * waves(64, 64) + each_line(-0.04, 0.1) * off_centre
    grid = torch.stack([2 * across[:, 0] / width - 1, 2 * down[:, 0] / height - 1], -1)
    grey = functional.grid_sample(grey, grid, "bicubic", "border", align_corners=False)

    soft = functional.avg_pool2d(grey, 3, 1, 1, count_include_pad=False)
    grey = grey.lerp(soft, each_line(-0.8, 0.8, 0.4)).clamp(1e-3, 1) ** each_line(-0.5, 0.5, 0.6).exp()
    dead_needles = each_line(0.5, 1, 0.1) * (waves(3, 64) > 1.25)
    flaked = each_line(0.3, 0.9, 0.12) * (2 * waves(3, 3) - 1).clamp(0, 1)
    grey = grey.lerp(functional.max_pool2d(grey, 5, 1, 2), torch.maximum(dead_needles, flaked))
    grey = grey + each_line(0, 0.08, 0.3) * waves(2, 2) + each_line(0, 0.1, 0.3) * waves(24, 16)
    return torch.where(line_at == lines, GAP_GREY, 255 * grey.clamp(0, 1))[:, 0]
