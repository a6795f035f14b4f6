"""Makes the training data and the weights. Start it through ./run."""
import argparse
import functools
import multiprocessing
from pathlib import Path

import torch

import corpus
import fit
import network
import reference
import render
import self_label

HERE = Path(__file__).resolve().parent
JOBS = 4400
# Steps in each round. Each later round relabels the real recordings.
ROUNDS = [4500, 3500, 8100]
RATE = 0.003


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder with 15 GB free")
    parser.add_argument("--scale", type=float, default=1,
                        help="multiplies the clips and the steps")
    parser.add_argument("--into", type=Path, default=HERE.parents[1],
                        help="the source tree that gets the weights")
    options = parser.parse_args()
    work = options.work.resolve()

    corpus.unpack(work)
    with multiprocessing.get_context("spawn").Pool() as pool:
        extraction = pool.apply_async(self_label.extract, [work])
        pool.map(functools.partial(render.render, work),
                 range(int(JOBS * options.scale)), 20)
        extraction.get()

    torch.manual_seed(0)
    model = network.Network()
    self_label.forget(work)
    for number, steps in enumerate(ROUNDS, 1):
        if number > 1:
            self_label.label(work, model)
        result = work / f"round-{number}.bin"
        fit.fit(work, model, max(int(steps * options.scale), 1), RATE, result)
        model = network.load(result)
    self_label.remove_lateness(work, model)

    weights = options.into / "daemon/detection/weights.bin"
    expected = options.into / "tests/detection/network_reference.txt"
    for path in (weights, expected):
        path.parent.mkdir(parents=True, exist_ok=True)
    network.save(model, weights)
    reference.write(network.load(weights), expected)


if __name__ == "__main__":
    main()
