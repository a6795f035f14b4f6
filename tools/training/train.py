"""Makes the training data and the weights. Start it through ./run.

Each stage leaves a file in the folder, and is passed over while that is there.
"""
import argparse
import functools
import multiprocessing
from multiprocessing.pool import Pool
from pathlib import Path

import numpy as np
import torch

import batches
import corpus
import fit
import labels
import losses
import mixes
import network
import recordings
import reference
import render

HERE = Path(__file__).resolve().parent
JOBS = 3000
# Steps in each round. Each later round labels the real recordings anew.
ROUNDS = [2000, 3000, 12000, 5000]
MIXES = 12000
MIX_STEPS = 3000


def scaled(count: int, scale: float) -> int:
    return max(int(count * scale), 1)


def libraries(work: Path) -> list[batches.Library]:
    """A small run may hold out no noise, which every batch needs."""
    library, held_out = (batches.load_library(work / name)
                         for name in ("clips", "held-out"))
    return [library, {"noise": library["noise"], **held_out}]


def train_round(work: Path, model: network.Network,
                steps: int) -> network.Network:
    rng = np.random.default_rng(steps)
    library, held_out = libraries(work)
    return fit.fit(model, losses.of_frames,
                   lambda: batches.batch(rng, library, 16),
                   batches.batch(np.random.default_rng(0), held_out, 96),
                   steps, 0.003)


def train_frames(work: Path, scale: float, pool: Pool) -> network.Network:
    extraction = pool.map_async(functools.partial(recordings.extract, work),
                                recordings.paths(work))
    model = network.Network(network.FRAMES)
    for number, steps in enumerate(ROUNDS, 1):
        result = work / f"round-{number}.bin"
        if not result.exists():
            if number > 1:
                extraction.get()
                labels.label(work, model)
            network.save(train_round(work, model, scaled(steps, scale)),
                         result)
        model = network.load(network.FRAMES, result)
    # The mean of the last two rounds listens better than either.
    before = network.load(network.FRAMES,
                          work / f"round-{len(ROUNDS) - 1}.bin")
    for last, other in zip(model.parameters(), before.parameters()):
        last.data.lerp_(other.data, 0.5)
    labels.remove_lateness(work, model)
    return model


def train_beats(work: Path, scale: float) -> network.Network:
    result = work / "beats.bin"
    if not result.exists():
        rng = np.random.default_rng(0)
        library, held_out = libraries(work)
        inputs, targets = mixes.batch(rng, library, scaled(MIXES, scale))
        mean = inputs.mean((0, 1), np.float64)

        def draw() -> fit.Batch:
            chosen = rng.integers(inputs.shape[1], size=24)
            return (mixes.disturbed(rng, inputs[:, chosen], mean),
                    targets[:, chosen])

        network.save(fit.fit(network.Network(network.BEATS), losses.of_beats,
                             draw, mixes.batch(rng, held_out, 300),
                             scaled(MIX_STEPS, scale), 0.003), result)
    return network.load(network.BEATS, result)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder with 20 GB free")
    parser.add_argument("--scale", type=float, default=1,
                        help="multiplies the clips and the steps")
    parser.add_argument("--into", type=Path, default=HERE.parents[1],
                        help="the source tree that gets the weights")
    options = parser.parse_args()
    work = options.work.resolve()

    corpus.unpack(work)
    torch.manual_seed(0)
    context = multiprocessing.get_context("spawn")
    if not (work / "rendered").exists():
        with context.Pool() as pool:
            pool.map(functools.partial(render.render, work),
                     range(scaled(JOBS, options.scale)), 20)
        (work / "rendered").touch()
    with context.Pool(max(context.cpu_count() - 1, 1)) as pool:
        frames = train_frames(work, options.scale, pool)
    beats = train_beats(work, options.scale)

    weights = options.into / "daemon/detection/networks"
    expected = options.into / "tests/detection"
    for folder in (weights, expected):
        folder.mkdir(parents=True, exist_ok=True)
    network.save(frames, weights / "frames.bin")
    network.save(beats, weights / "beats.bin")
    reference.write(weights, expected)


if __name__ == "__main__":
    main()
