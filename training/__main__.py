"""Rebuilds the weights from a seed. Stop it at any time: it goes on from the files in its folder."""

import argparse
import time
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nolipan.files.disk import replacing
from nolipan.tusks import Board, engine
from nolipan.tusks.board import Scoring
from nolipan.tusks.engine.compiled.loading import Weights, read_weights, shipped_weights
from training.costs import teach_costs
from training.endgames import teach_endgames
from training.fitting import fit, untrained
from training.selfplay import Samples, play_games


class Generation(NamedTuple):
    """`shards` is for each board. The fit also uses the games of `history` earlier generations."""

    shards: int
    nodes: int
    history: int
    epochs: int
    walks: int  # down proofs, for the endgame policy


SCHEDULE = (
    Generation(shards=1, nodes=100, history=0, epochs=4, walks=30_000),
    Generation(shards=2, nodes=200, history=0, epochs=4, walks=30_000),
    Generation(shards=4, nodes=300, history=1, epochs=3, walks=30_000),
    Generation(shards=6, nodes=400, history=1, epochs=3, walks=30_000),
)


class Proofs(NamedTuple):
    """The last stage, which teaches only what makes proofs quick."""

    walks: int  # down endgames, for their policy
    positions: int  # for the network of costs


PROOFS: dict[Scoring, Proofs] = {
    "most-herds": Proofs(walks=300_000, positions=5_000_000),
    "tallest-stack": Proofs(walks=100_000, positions=1_500_000),
}
BOARDS: dict[Scoring, tuple[str, ...]] = {
    "most-herds": ("savanna", "savanna", "meadow"),
    "tallest-stack": ("great-herd", "great-herd"),
}
GAMES_A_SHARD = 2500
_CORES = 2


class Run:
    def __init__(
        self, folder: Path, seed: int, games: int, schedule: Sequence[Generation] = SCHEDULE
    ) -> None:
        self._folder = folder / f"seed-{seed}"
        self._seed, self._games, self._schedule = seed, games, schedule
        self._weights = {scoring: untrained(seed) for scoring in BOARDS}

    def train(self) -> dict[Scoring, Weights]:
        """Return the weights after the last generation of self-play."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with ThreadPoolExecutor(_CORES) as pool:
            for number in range(len(self._schedule)):
                began = time.monotonic()
                list(
                    pool.map(
                        lambda job: self._shard(*job), [job for s in BOARDS for job in self._jobs(s, number)]
                    )
                )
                self._weights = dict(
                    zip(BOARDS, pool.map(self._fitted, BOARDS, [number] * len(BOARDS)), strict=True)
                )
                print(
                    f"Generation {number + 1} of {len(self._schedule)}: {time.monotonic() - began:.0f} s",
                    flush=True,
                )
        return self._weights

    def teach_proofs(self, scoring: Scoring, playing: Weights, stage: Proofs) -> Weights:
        """Return the network and the policy of `playing`, with a new endgame policy and network of costs."""
        weights = untrained(self._seed)._replace(network=playing.network, policy=playing.policy)
        boards = [Board.named(name) for name in BOARDS[scoring]]
        teach_endgames(boards, weights, stage.walks, self._seed)
        teach_costs(boards, weights, stage.positions, self._seed)
        return weights

    def _jobs(self, scoring: Scoring, number: int) -> list[tuple[Board, int, int]]:
        names = BOARDS[scoring] * self._schedule[number].shards
        return [(Board.named(name), number, index) for index, name in enumerate(names)]

    def _shard(self, board: Board, number: int, index: int) -> Path:
        path = self._folder / f"{number}-{board.name}-{index}.npy"
        if not path.exists():
            nodes, seed = self._schedule[number].nodes, self._seed_for(path)
            samples = play_games(board, self._weights[board.scoring], self._games, nodes, seed)
            with replacing(path) as file:
                np.save(file, samples)
        return path

    def _fitted(self, scoring: Scoring, number: int) -> Weights:
        path, generation = self._folder / f"{number}-{scoring}.npz", self._schedule[number]
        if not path.exists():
            used = range(number - generation.history, number + 1)
            shards: list[tuple[Board, Samples]] = [
                (job[0], np.load(self._shard(*job)))
                for earlier in used
                for job in self._jobs(scoring, earlier)
            ]
            weights, report = fit(self._weights[scoring], shards, generation.epochs, self._seed_for(path))
            boards = [Board.named(name) for name in BOARDS[scoring]]
            teach_endgames(boards, weights, generation.walks, self._seed_for(path))
            figures = ", ".join(f"{name} {value:.3f}" for name, value in report.items())
            print(
                f"  {scoring}: {sum(len(samples) for _, samples in shards)} positions, {figures}", flush=True
            )
            _save_weights(path, weights)
        # Always from the file, so that a run that was stopped ends with the same weights as one that was not.
        with path.open("rb") as file:
            return read_weights(file)

    def _seed_for(self, path: Path) -> int:
        return self._seed << 32 | zlib.crc32(path.name.encode())


def _save_weights(path: Path, weights: Weights) -> None:
    network, policy, costs = (
        part.astype(np.float16) for part in (weights.network, weights.policy, weights.costs)
    )
    with replacing(path) as file:
        np.savez_compressed(file, network=network, policy=policy, endgame=weights.endgame, costs=costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--folder", type=Path, default=Path(__file__).parent / "runs", help="for games and drafts"
    )
    parser.add_argument("--output", type=Path, default=Path(engine.__file__).parent / "weights")
    parser.add_argument(
        "--proofs-only",
        choices=BOARDS,
        nargs="+",
        help="keep the shipped search, and teach these scorings' proofs",
    )
    options = parser.parse_args()
    run = Run(options.folder, options.seed, GAMES_A_SHARD)
    only = options.proofs_only
    for scoring, weights in ({one: shipped_weights(one) for one in only} if only else run.train()).items():
        _save_weights(options.output / f"{scoring}.npz", run.teach_proofs(scoring, weights, PROOFS[scoring]))


if __name__ == "__main__":
    main()
