"""What the trainer computes for a fixed signal, for the C++ test to match."""
from pathlib import Path

import numpy as np
import torch

import network
from beat_features import beat_features, by_slot, textures
from features import FPS, RATE, Array, features, spectra

SECONDS = 30
BEAT_SECONDS = 0.4321


def rows(model: network.Network, inputs: Array, steps: list[int]) -> str:
    """The step, its inputs, and its logits from one side and from both."""
    given = torch.from_numpy(inputs.astype(np.float32))
    with torch.no_grad():
        live, whole = model(given[:, None], strided=False)[:, :, 0]
    values = torch.cat([given, live, whole], -1)
    return "".join(
        f"{step} " + " ".join(f"{value:.4f}" for value in values[step]) + "\n"
        for step in steps)


def write(weights: Path, folder: Path) -> None:
    """tests/detection/network_test.cpp makes the same signal."""
    n = np.arange(SECONDS * RATE)
    noise = (n * n % 65521 * 31 + n * 17) % 2003 / 1001 - 1
    tone = np.sin(2 * np.pi * (n * (110 + 55 * (n // 48000)) % RATE) / RATE)
    spectrum = spectra(0.5 * noise * np.exp(-(n % 12000) / 900) + 0.2 * tone)
    (folder / "frames_reference.txt").write_text(rows(
        network.load(network.FRAMES, weights / "frames.bin"),
        features(spectrum), [0, 1, 7, 211, 1400, 1499]))
    beats = int(SECONDS / BEAT_SECONDS)
    position = (np.arange(len(spectrum)) + 1) / FPS / BEAT_SECONDS
    (folder / "beats_reference.txt").write_text(rows(
        network.load(network.BEATS, weights / "beats.bin"),
        beat_features(by_slot(textures(spectrum), position, beats),
                      np.full(beats, BEAT_SECONDS)), [0, 1, 9, 40, beats - 1]))
