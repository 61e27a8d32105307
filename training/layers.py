"""Building blocks of the OCR networks. Plain convolutions only: they are what processors run fastest in int8."""

from torch import Tensor, nn

Pair = tuple[int, int]


def convolution(
    inputs: int, outputs: int, kernel: Pair = (3, 3), stride: Pair = (1, 1), dilation: int = 1
) -> nn.Module:
    padding = (dilation * (kernel[0] // 2), dilation * (kernel[1] // 2))
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs, momentum=0.03),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, channels: int, kernel: Pair = (3, 3), dilation: int = 1) -> None:
        super().__init__()
        self.branch = convolution(channels, channels, kernel, dilation=dilation)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.branch(x)
