"""The optimiser's loop."""
import copy
from typing import Callable

import torch
from torch import Tensor

import network
from features import Array

Batch = tuple[Array, Array]
# From outputs and labels to each part of the loss, as much as it counts.
Losses = Callable[[Tensor, Tensor], Tensor]


def evaluate(model: network.Network, losses: Losses, batch: Batch) -> Tensor:
    inputs, labels = map(torch.from_numpy, batch)
    with torch.autocast("cpu", torch.bfloat16):
        outputs = model(inputs.bfloat16())
    return losses(outputs.float(), labels[::model.shape.stride])


def fit(model: network.Network, losses: Losses, draw: Callable[[], Batch],
        held_out: Batch, steps: int, rate: float) -> network.Network:
    """Train, and return a running average of the weights."""
    torch.set_flush_denormal(True)
    matrices = [p for p in model.parameters() if p.ndim == 2]
    biases = [p for p in model.parameters() if p.ndim == 1]
    optimisers = [torch.optim.Muon(matrices, rate, weight_decay=0.1,
                                   adjust_lr_fn="match_rms_adamw"),
                  torch.optim.AdamW(biases, rate, weight_decay=0)]
    average = copy.deepcopy(model).requires_grad_(False).eval()
    model.requires_grad_(True).train()
    for step in range(1, steps + 1):
        model.zero_grad()
        evaluate(model, losses, draw()).sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(
                step / 50, 1, 0.05 + 1.6 * (1 - step / steps))
            optimiser.step()
        for mean, value in zip(average.parameters(), model.parameters()):
            mean.lerp_(value.detach(), max(0.005, 5 / (step + 4)))
        if step % 500 == 0 or step == steps:
            print(step, evaluate(average, losses, held_out).numpy().round(3),
                  flush=True)
    return average
