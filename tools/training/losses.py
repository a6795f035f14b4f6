"""What each network is held to. Outputs are (2, steps, batch, outputs)."""
import math

import torch
from torch import Tensor
from torch.nn import functional

from network import (BAR_STEPS, BEAT_OUTPUTS, FASTEST, FRAME_OUTPUTS, METERS,
                     PHASES, PHRASE_BARS, SLOWEST, TEMPOS)


def bump(distance: Tensor) -> Tensor:
    return (-1.4 * distance.square().clamp(max=30)).softmax(-1)


def around(distance: Tensor, size: Tensor | int) -> Tensor:
    return distance - size * (distance / size).round()


def entropy(logits: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    return -(logits.log_softmax(-1) * (target * weight)).sum(-1).mean()


def binary(logits: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, target.expand_as(logits), weight.float())


def of_frames(outputs: Tensor, labels: Tensor) -> Tensor:
    """For the labels of batches.py."""
    phase, tempo, bar, music, kick, pulses = outputs.split(FRAME_OUTPUTS, -1)
    position, bpm, meter, is_music, kicked = labels.nan_to_num().split(1, -1)
    known = bpm > 30
    has_bars = known & (meter > 0)
    meter = meter.clamp(min=3)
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
                known | (is_music == 0)),
        0.4 * entropy(tempo, bump(tempo_bin - torch.arange(TEMPOS)), known),
        0.7 * entropy(bar, bump(bar_distance
                                + 99 * ((step < 16) != (meter == 4))),
                      has_bars & (meter < 5)),
        0.5 * binary(music, is_music, torch.ones(1)),
        0.7 * binary(kick, kicked, ~labels[..., 4:].isnan()),
        binary(pulses, (1 - pulse_distance.abs() * 10).clamp(min=0),
               torch.cat([known, has_bars], -1))])


def of_beats(outputs: Tensor, labels: Tensor) -> Tensor:
    """For the labels of mixes.py."""
    bar, phrase, song = outputs.split(BEAT_OUTPUTS, -1)
    beat, meter, bar_in_phrase, bars, is_new = labels.split(1, -1)
    meters = torch.tensor([m for m in METERS for _ in range(m)])
    beats = torch.tensor([n for m in METERS for n in range(m)])
    # A phrase may be known only to the nearest four bars, or not at all.
    fits = (torch.arange(PHRASE_BARS) - bar_in_phrase) % bars == 0
    return torch.stack([
        entropy(bar, (meters == meter) & (beats == beat), torch.ones(1)),
        -0.5 * (phrase.log_softmax(-1) - 99 * ~fits).logsumexp(-1).mean(),
        binary(song, is_new.nan_to_num(), ~is_new.isnan())])
