"""The causal network of daemon/detection/network.cpp, and its weights."""
import struct
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from features import INPUTS

CHANNELS = 64
HEAD = 96
DILATIONS = [1, 2, 4, 8, 16, 32, 64, 3, 6, 12, 24, 48]
PHASES, TEMPOS, BAR_STEPS = 24, 40, 28
SLOWEST, FASTEST = 50, 220
# Beat phase, tempo, bar phase (16 for 4/4, 12 for 3/4), then logits of
# "this is music" and, only to speed up learning, of beat and downbeat.
OUTPUTS = [PHASES, TEMPOS, BAR_STEPS, 1, 2]
MAGIC = b"TCN1"


class Residual(torch.autograd.Function):
    """x + mix(relu(taps(x now, one step ago, two steps ago))).

    The gradient is written out because autograd's copies of the shifted
    input take longer than the arithmetic.
    """

    @staticmethod
    def forward(context: Any, x: Tensor, step: int, *layers: Tensor) -> Tensor:
        taps, taps_bias, mix, mix_bias = (p.to(x.dtype) for p in layers)
        now, *earlier = (t.contiguous() for t in taps.split(CHANNELS, 1))
        hidden = torch.addmm(taps_bias, x, now.T)
        for lag, tap in zip((step, 2 * step), earlier):
            hidden[lag:].addmm_(x[:-lag], tap.T)
        context.step = step
        context.save_for_backward(x, hidden.relu_(), mix, now, *earlier)
        return torch.addmm(mix_bias, hidden, mix.T).add_(x)

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor | None, ...]:
        x, hidden, mix, now, *earlier = context.saved_tensors
        inner = torch.ops.aten.threshold_backward(slope @ mix, hidden, 0)
        x_slope = torch.addmm(slope, inner, now)
        tap_slopes = [inner.T @ x]
        for lag, tap in zip((context.step, 2 * context.step), earlier):
            x_slope[:-lag].addmm_(inner[lag:], tap)
            tap_slopes.append(inner[lag:].T @ x[:-lag])
        return (x_slope, None, torch.cat(tap_slopes, 1), inner.sum(0),
                slope.T @ hidden, slope.sum(0))


class Block(nn.Module):
    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.taps = nn.Linear(3 * CHANNELS, CHANNELS)
        self.mix = nn.Linear(CHANNELS, CHANNELS)

    def forward(self, x: Tensor) -> Tensor:
        return Residual.apply(x.flatten(0, 1), self.dilation * x.shape[1],
                              *self.parameters()).view(x.shape)


class Network(nn.Module):
    """Maps (frames, batch, inputs) to (frames, batch, outputs)."""

    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(INPUTS, CHANNELS)
        self.blocks = nn.Sequential(*map(Block, DILATIONS))
        self.head = nn.Linear(CHANNELS, HEAD)
        self.exit = nn.Linear(HEAD, sum(OUTPUTS))

    def forward(self, x: Tensor, stride: int = 1) -> Tensor:
        x = self.blocks(self.entry(x).relu())[::stride]
        x = functional.layer_norm(x, (CHANNELS,))
        return self.exit(self.head(x).relu())


def save(network: Network, path: Path) -> None:
    """Each layer's matrix by rows, then its bias, as 16-bit floats."""
    values = nn.utils.parameters_to_vector(network.parameters()).detach()
    path.write_bytes(MAGIC + struct.pack("<I", len(values))
                     + values.numpy().astype("<f2").tobytes())


def load(path: Path) -> Network:
    network = Network()
    values = torch.frombuffer(bytearray(path.read_bytes()[8:]),
                              dtype=torch.float16)
    nn.utils.vector_to_parameters(values.float(), network.parameters())
    return network
