"""The two networks of daemon/detection/network.cpp, and their weights."""
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

import beat_features
import features

PHASES, TEMPOS, BAR_STEPS = 24, 40, 28
SLOWEST, FASTEST = 50, 220
# Beat phase, tempo, bar phase (16 for 4/4, 12 for 3/4), then logits of
# "this is music", "a bass drum has just sounded" and, only to speed up
# learning, of beat and downbeat.
FRAME_OUTPUTS = [PHASES, TEMPOS, BAR_STEPS, 1, 1, 2]
METERS = [4, 3, 5, 7]
PHRASE_BARS = 8
# The beat of the bar in each metre, the bar of the phrase, and the logit of
# "another song has just begun".
BEAT_OUTPUTS = [sum(METERS), PHRASE_BARS, 1]
HEAD = 96


@dataclass
class Shape:
    inputs: int
    channels: int
    outputs: int
    # The dilations of the blocks that look back, and of those on top of them
    # that look both ways.
    back: list[int]
    both: list[int]
    # From block `fine` on, each dilation is a multiple of the stride. So
    # training can leave out the steps between, and learn the same function.
    fine: int = 0
    stride: int = 1
    dropout: float = 0


FRAMES = Shape(features.INPUTS, 80, sum(FRAME_OUTPUTS),
               [1, 2, 3, 6, 12, 24, 48, 96, 3, 9, 18, 36, 6],
               [3, 6, 12, 24, 48, 96, 9], fine=2, stride=3)
BEATS = Shape(beat_features.INPUTS, 64, sum(BEAT_OUTPUTS),
              [1, 2, 4, 8, 16, 1, 2, 4], [1, 2, 4, 8, 16], dropout=0.1)


def shifted(lag: int) -> tuple[slice, slice]:
    """The steps that have one `lag` before them, and those earlier ones."""
    later, earlier = slice(abs(lag), None), slice(None, -abs(lag))
    return (later, earlier) if lag > 0 else (earlier, later)


class Residual(torch.autograd.Function):
    """x + mix(relu(taps(x now, and at two lags))).

    The gradient is written out because autograd's copies of the shifted
    input take longer than the arithmetic.
    """

    @staticmethod
    def forward(context: Any, x: Tensor, lags: list[int],
                *layers: Tensor) -> Tensor:
        taps, taps_bias, mix, mix_bias = (p.to(x.dtype) for p in layers)
        now, *others = (t.contiguous() for t in taps.chunk(3, 1))
        hidden = torch.addmm(taps_bias, x, now.T)
        for (target, source), tap in zip(map(shifted, lags), others):
            hidden[target].addmm_(x[source], tap.T)
        context.lags = lags
        context.save_for_backward(x, hidden.relu_(), mix, now, *others)
        return torch.addmm(mix_bias, hidden, mix.T).add_(x)

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor | None, ...]:
        x, hidden, mix, now, *others = context.saved_tensors
        inner = torch.ops.aten.threshold_backward(slope @ mix, hidden, 0)
        x_slope = torch.addmm(slope, inner, now)
        tap_slopes = [inner.T @ x]
        for (target, source), tap in zip(map(shifted, context.lags), others):
            x_slope[source].addmm_(inner[target], tap)
            tap_slopes.append(inner[target].T @ x[source])
        return (x_slope, None, torch.cat(tap_slopes, 1), inner.sum(0),
                slope.T @ hidden, slope.sum(0))


class Block(nn.Module):
    def __init__(self, channels: int, lags: list[int]) -> None:
        super().__init__()
        self.lags = lags
        self.taps = nn.Linear(3 * channels, channels)
        self.mix = nn.Linear(channels, channels)

    def forward(self, x: Tensor, stride: int) -> Tensor:
        lags = [lag // stride * x.shape[1] for lag in self.lags]
        return Residual.apply(x.flatten(0, 1), lags,
                              *self.parameters()).view(x.shape)


class Exit(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.head = nn.Linear(shape.channels, HEAD)
        self.out = nn.Linear(HEAD, shape.outputs)

    def forward(self, x: Tensor) -> Tensor:
        x = functional.layer_norm(x, x.shape[-1:])
        return self.out(self.head(x).relu())


class Network(nn.Module):
    """Maps (steps, batch, inputs) to (2, steps, batch, outputs): what it
    hears from the past alone, and from both sides."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.entry = nn.Linear(shape.inputs, shape.channels)
        self.back = nn.ModuleList(Block(shape.channels, [d, 2 * d])
                                  for d in shape.back)
        self.live = Exit(shape)
        self.both = nn.ModuleList(Block(shape.channels, [d, -d])
                                  for d in shape.both)
        self.whole = Exit(shape)

    def forward(self, x: Tensor, strided: bool = True) -> Tensor:
        shape = self.shape
        stride = shape.stride if strided else 1
        x = self.entry(functional.dropout(x, shape.dropout, self.training))
        x = x.relu()
        for block in self.back[:shape.fine]:
            x = block(x, 1)
        x = x[::stride].contiguous()
        for block in self.back[shape.fine:]:
            x = block(x, stride)
        live = self.live(x)
        for block in self.both:
            x = block(x, stride)
        return torch.stack([live, self.whole(x)])


def save(network: Network, path: Path) -> None:
    """Each layer's matrix by rows, then its bias, as bfloat16."""
    values = nn.utils.parameters_to_vector(network.parameters()).detach()
    values.bfloat16().view(torch.int16).numpy().astype("<i2").tofile(path)


def load(shape: Shape, path: Path) -> Network:
    network = Network(shape).eval()
    values = torch.from_numpy(np.fromfile(path, "<i2")).view(torch.bfloat16)
    nn.utils.vector_to_parameters(values.float(), network.parameters())
    return network
