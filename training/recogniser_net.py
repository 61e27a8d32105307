"""The line recogniser: strips of lines 32 pixels high in, a class for every four pixels of width out.

All Chinese and Korean characters are one class here, "glyph". A second head names the glyph, and runs only at the
steps that hold one, so that thousands of classes cost nothing on a Latin page.
"""

import torch
from torch import Tensor, nn

from layers import Residual, convolution

HEIGHT = 32
STRIDE = 4
SHAPE_CHANNELS = 256
CONTEXT_CHANNELS = 192
GLYPH_WINDOW = (-2, 0, 2)


class Recogniser(nn.Module):
    def __init__(self, letters: int, glyphs: int) -> None:
        super().__init__()
        self.stem = convolution(4, 32)
        self.shapes = nn.Sequential(
            convolution(32, 64, stride=(2, 2)),
            Residual(64),
            convolution(64, 96, stride=(2, 1)),
            Residual(96),
            convolution(96, SHAPE_CHANNELS // 2, stride=(2, 1)),
            Residual(SHAPE_CHANNELS // 2),
        )
        self.context = nn.Sequential(
            convolution(SHAPE_CHANNELS, CONTEXT_CHANNELS, (1, 1)),
            *(Residual(CONTEXT_CHANNELS, (1, 3), dilation) for dilation in (1, 2, 4, 2)),
        )
        self.letter_head = nn.Linear(CONTEXT_CHANNELS, letters)
        self.glyph_body = nn.Sequential(
            nn.Linear(len(GLYPH_WINDOW) * SHAPE_CHANNELS + CONTEXT_CHANNELS, 512, bias=False),
            nn.BatchNorm1d(512, momentum=0.03),
            nn.ReLU(inplace=True),
            nn.Linear(512, 256, bias=False),
            nn.BatchNorm1d(256, momentum=0.03),
        )
        self.glyph_head = nn.Linear(256, glyphs)

    def forward(self, strips: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """From grey levels to one row a step, strip after strip, of: letter logits, shape and context features."""
        x = nn.functional.pixel_unshuffle((strips[:, None].float() - 128) / 64, 2)
        x = self.shapes(self.stem(x.contiguous(memory_format=torch.channels_last)))
        if x.requires_grad:
            # Gradients in any other order than channels last take the slow kernels all the way down.
            x.register_hook(lambda gradient: gradient.contiguous(memory_format=torch.channels_last))
        shapes = x.permute(0, 3, 2, 1).reshape(-1, SHAPE_CHANNELS)
        by_strip = shapes.view(strips.shape[0], 1, -1, SHAPE_CHANNELS).permute(0, 3, 1, 2)
        context = self.context(by_strip).permute(0, 2, 3, 1).reshape(-1, CONTEXT_CHANNELS)
        return self.letter_head(context), shapes, context

    def name_glyphs(self, shapes: Tensor, context: Tensor, steps: Tensor) -> Tensor:
        """A strip begins and ends with a gap, so the window never leaves it."""
        window = [shapes.index_select(0, steps + offset) for offset in GLYPH_WINDOW]
        return self.glyph_head(self.glyph_body(torch.cat([*window, context.index_select(0, steps)], 1)))
