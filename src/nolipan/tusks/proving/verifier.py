"""Checks a proof. It trusts only the readable rules, the board's symmetries and the given solver."""

import hashlib
import random
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import Phrase, excerpt, phrase
from nolipan.tusks.board import Board
from nolipan.tusks.pieces import Move, Player
from nolipan.tusks.position import Position
from nolipan.tusks.proving.journal import Journal
from nolipan.tusks.proving.proof import Proof, short_text
from nolipan.tusks.symmetry import identity

# Tells whether a position's mover gets at least this result: 1 for a win, or 0 for a draw.
Solver = Callable[[Position, int], bool]
_POSITIONS_A_REPORT = 1000


class WrongProofError(NolipanError):
    """The file is a proof in form, but does not show what it claims."""

    @classmethod
    def because(cls, cause: Phrase) -> Self:
        return cls("wrong-proof", phrase("The proof is wrong. {cause}", cause=cause))


class Leaf(NamedTuple):
    """A position in which the proof claims, without showing how, that `player` gets its result."""

    player: Player
    position: Position

    def __str__(self) -> str:
        return f"{self.player} {short_text(self.position)}"


@dataclass
class Walk:
    """What a walk through a proof has checked, and the leaves that it leaves to a solver."""

    moves: int = 0
    defences: int = 0
    leaves: list[Leaf] = field(default_factory=list)


def walk(proof: Proof, progress: Callable[[Walk], None] = lambda _: None) -> Walk:
    """Follow each strategy against every defence. Raises `WrongProofError` at the first gap.

    `progress` is given the walk so far, now and then.
    """
    found = Walk()
    for player in proof.strategies:
        _walk_strategy(proof, player, found, progress)
    return found


def _walk_strategy(proof: Proof, player: Player, found: Walk, progress: Callable[[Walk], None]) -> None:
    seen: set[str] = set()
    used = 0
    # A position that must be listed comes with the fault to report if it is not.
    waiting: list[tuple[Position, Phrase | None]] = [(proof.start, phrase("Its start is not listed."))]
    while waiting:
        position, if_missing = waiting.pop()
        if outcome := position.outcome():
            if outcome.winner not in (player, proof.winner):
                raise WrongProofError.because(
                    phrase("The game ends otherwise in {position}.", position=position)
                )
            continue
        entry = proof.entry(player, position)
        if entry is None and if_missing:
            raise WrongProofError.because(if_missing)
        if (key := identity(position)) in seen:
            continue
        seen.add(key)
        if len(seen) % _POSITIONS_A_REPORT == 0:
            progress(found)
        used += entry is not None
        if entry in (None, "leaf"):
            found.leaves.append(Leaf(player, position))
        elif entry == "branch" and position.turn != player:
            for move in position.legal_moves():
                found.defences += 1
                missing = phrase("It has no answer to {move} in {position}.", move=move, position=position)
                waiting.append((position.play(move), missing))
        elif isinstance(entry, Move) and position.turn == player and entry in position.legal_moves():
            found.moves += 1
            waiting.append((position.play(entry), None))
        else:
            raise WrongProofError.because(
                phrase("It gives no legal move for its player in {position}.", position=position)
            )
    # Whatever is listed may be looked up and believed, so nothing may escape the walk.
    if used != len(proof.strategies[player]):
        raise WrongProofError.because(phrase("It lists positions that its moves never reach."))


class LeafCheck:
    """Solves a proof's leaves again: all of them, or a random `sample`.

    A `checkpoint` keeps the leaves that `solver_name` has confirmed. They count towards a later sample.
    """

    def __init__(
        self,
        proof: Proof,
        leaves: list[Leaf],
        *,
        solver_name: str,
        sample: int | None = None,
        seed: int | None = None,
        checkpoint: Path | None = None,
    ) -> None:
        self._need = proof.need
        # Not of the file itself, since another computer may compress the same proof differently.
        digest = hashlib.sha256(repr((str(proof.start.board), proof.need, [*map(str, leaves)])).encode())
        self._journal = checkpoint and Journal(checkpoint, [digest.hexdigest(), solver_name], str)
        done = set(self._journal.read()) if self._journal else set()
        self._left = [leaf for leaf in leaves if str(leaf) not in done]
        self.earlier = len(leaves) - len(self._left)
        if sample is not None and sample < len(leaves):
            chosen = random.Random(seed).sample(range(len(self._left)), max(0, sample - self.earlier))
            # They stay in order, because neighbours share the solver's table.
            self._left = [self._left[index] for index in sorted(chosen)]
        self.total = self.earlier + len(self._left)

    def run(self, solver: Solver) -> Iterator[int]:
        """Yield the count after each leaf. Raises `WrongProofError` if one fails."""
        for count, leaf in enumerate(self._left, self.earlier + 1):
            moving = leaf.position.turn == leaf.player
            if solver(leaf.position, self._need if moving else 1 - self._need) != moving:
                raise WrongProofError.because(
                    phrase("The solver finds another result in {position}.", position=leaf.position)
                )
            if self._journal:
                self._journal.add(str(leaf))
            yield count


def engine_solver(board: Board, memory: float, threads: int) -> Solver:
    """Return Nolipan's own solver, with a new table."""
    from nolipan.tusks.engine.searcher import Searcher

    return Searcher(board, memory, threads).reaches


def program_solver(program: str) -> Solver:
    """Return a solver that runs a program, which answers the line `solve POSITION` with the value first."""

    def reaches(position: Position, need: int) -> bool:
        try:
            answer = subprocess.run([program], input=f"solve {position}\n".encode(), stdout=subprocess.PIPE)
        except OSError as error:
            raise NolipanError("bad-program", phrase("Cannot run {program}.", program=program)) from error
        text = answer.stdout.decode(errors="replace").strip()
        if answer.returncode or text.split()[:1] not in (["1"], ["0"], ["-1"]):
            reason = phrase(
                "{program} gave no value for {position}. It answered “{text}”.",
                program=program,
                position=position,
                text=excerpt(text),
            )
            raise NolipanError("bad-program", reason)
        return int(text.split()[0]) >= need

    return reaches
