"""The loss and the optimiser's loop."""
import copy
import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import batches
import network
from network import BAR_STEPS, FASTEST, OUTPUTS, PHASES, SLOWEST, TEMPOS

BATCH = 16
# The loss looks at every third frame, which is as good and much cheaper.
STRIDE = 3


def bump(distance: Tensor) -> Tensor:
    return (-1.4 * distance.square().clamp(max=30)).softmax(-1)


def around(distance: Tensor, size: Tensor | int) -> Tensor:
    return distance - size * (distance / size).round()


def losses(outputs: Tensor, labels: Tensor) -> Tensor:
    """Of beat phase, tempo, bar phase, music and the auxiliary targets."""
    phase, tempo, bar, music, pulses = outputs.float().split(OUTPUTS, -1)
    known = labels[..., batches.BPM].nan_to_num() > 30
    position, bpm, meter, is_music = labels.nan_to_num().split(1, -1)
    has_bars = known & (meter[..., 0] > 0)
    meter = meter.clamp(min=3)

    def entropy(logits: Tensor, target: Tensor, weight: Tensor) -> Tensor:
        return -((logits.log_softmax(-1) * target).sum(-1) * weight).mean()

    phase_target = bump(around(position * PHASES - torch.arange(PHASES),
                               PHASES))
    tempo_bin = ((bpm.clamp(SLOWEST, FASTEST) / SLOWEST).log()
                 / math.log(FASTEST / SLOWEST) * (TEMPOS - 1))
    step = torch.arange(BAR_STEPS)
    bar_distance = around(position * 4 - step % 16, meter * 4)
    pulse_distance = torch.cat([around(position, 1),
                                around(position, meter)], -1)
    return torch.stack([
        entropy(phase, torch.where(is_music > 0, phase_target, 1 / PHASES),
                known | (is_music[..., 0] == 0)),
        entropy(tempo, bump(tempo_bin - torch.arange(TEMPOS)), known),
        entropy(bar, bump(bar_distance + 99 * ((step < 16) != (meter == 4))),
                has_bars),
        functional.binary_cross_entropy_with_logits(music, is_music),
        functional.binary_cross_entropy_with_logits(
            pulses, (1 - pulse_distance.abs() * 10).clamp(min=0),
            torch.stack([known, has_bars], -1).float())])


def evaluate(model: network.Network, inputs: Tensor, labels: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        outputs = model(inputs, STRIDE)
    return losses(outputs, labels[::STRIDE])


def fit(work: Path, model: network.Network, steps: int, rate: float,
        weights: Path) -> None:
    """Train, saving a running average of the weights along the way."""
    torch.set_flush_denormal(True)
    rng = np.random.default_rng(steps)
    library = batches.load_library(work / "clips")
    held_out = [torch.from_numpy(part) for part in batches.batch(
        np.random.default_rng(0), batches.load_library(work / "held-out"), 96)]
    matrices = [p for p in model.parameters() if p.ndim == 2]
    biases = [p for p in model.parameters() if p.ndim == 1]
    optimisers = [torch.optim.Muon(matrices, rate, weight_decay=0.1,
                                   adjust_lr_fn="match_rms_adamw"),
                  torch.optim.AdamW(biases, rate, weight_decay=0)]
    average = copy.deepcopy(model).requires_grad_(False)
    importance = torch.tensor([1, 0.4, 0.7, 0.5, 1])
    for step in range(1, steps + 1):
        inputs, labels = map(torch.from_numpy,
                             batches.batch(rng, library, BATCH))
        model.zero_grad()
        (evaluate(model, inputs, labels) @ importance).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(
                step / 50, 1, 0.05 + 1.6 * (1 - step / steps))
            optimiser.step()
        for mean, value in zip(average.parameters(), model.parameters()):
            mean.lerp_(value.detach(), max(0.005, 5 / (step + 4)))
        if step % 250 == 0 or step == steps:
            print(step, evaluate(average, *held_out).numpy().round(3),
                  flush=True)
            network.save(average, weights)
