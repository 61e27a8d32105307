"""The line detector: a grey picture in; for every second pixel, whether it lies on a line's core, and how far it is
from that line's top and bottom."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from layers import Residual, convolution

PLANES = 3


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = convolution(4, 16)
        self.fine = nn.Sequential(convolution(16, 32, stride=(2, 2)), Residual(32))
        self.middle = nn.Sequential(convolution(32, 64, stride=(2, 2)), Residual(64))
        self.coarse = nn.Sequential(
            convolution(64, 96, stride=(2, 2)), Residual(96, dilation=2), convolution(96, 64, (1, 3))
        )
        self.middle_up = convolution(64, 32)
        self.fine_up = convolution(32, 32)
        self.head = nn.Conv2d(32, 4 * PLANES, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        """From grey levels, with sides that divide by 16, to planes of: core logit, log distance up, and down."""
        x = functional.pixel_unshuffle((pictures[:, None].float() - 128) / 64, 2)
        fine = self.fine(self.stem(x.contiguous(memory_format=torch.channels_last)))
        middle = self.middle(fine)
        middle = self.middle_up(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        fine = self.fine_up(fine + functional.interpolate(middle, scale_factor=2))
        return functional.pixel_shuffle(self.head(fine), 2)
