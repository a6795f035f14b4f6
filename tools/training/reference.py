"""What the trainer computes for a fixed signal, for the C++ test to match."""
from pathlib import Path

import numpy as np
import torch

import network
from features import RATE, features, spectra

FRAMES = [0, 1, 7, 60, 211, 499]


def write(model: network.Network, path: Path) -> None:
    """tests/detection/network_test.cpp makes the same signal."""
    n = np.arange(10 * RATE)
    noise = (n * n % 65521 * 31 + n * 17) % 2003 / 1001 - 1
    tone = np.sin(2 * np.pi * (n * (220 + 55 * (n // 48000)) % RATE) / RATE)
    audio = 0.5 * noise * np.exp(-(n % 12000) / 900) + 0.2 * tone
    inputs = torch.from_numpy(features(spectra(audio)))
    with torch.no_grad():
        outputs = model(inputs[:, None])[:, 0]
    phase, tempo, bar, music, _ = outputs.split(network.OUTPUTS, -1)
    rows = torch.cat([inputs, *(part.softmax(-1) for part in
                                (phase, tempo, bar)), music.sigmoid()], -1)
    path.write_text("".join(
        f"{frame} " + " ".join(f"{value:.5f}" for value in rows[frame]) + "\n"
        for frame in FRAMES))
