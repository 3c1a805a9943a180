"""Finds ways to play several more rounds of a tournament in which no two players meet again."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

Pair = tuple[int, int]

# The search runs while a class waits, so it is bounded. Many short tries find more than one long one.
_TRIES = 30
_STEPS_IN_A_TRY = 400


def schedules(
    players: Sequence[int], allowed: Sequence[Pair], rounds: int, source: random.Random
) -> Iterator[list[list[Pair]]]:
    """Yields random schedules of so many rounds, each of which pairs everyone and uses a pair at most once.

    It yields nothing if there is no such schedule, or none was found within the bounds of the search.
    """
    boards = len(players) // 2
    as_given = {frozenset(pair): pair for pair in allowed}
    for _ in range(_TRIES):
        opponents: dict[int, set[int]] = {player: set() for player in source.sample(players, len(players))}
        for one, other in allowed:
            opponents[one].add(other)
            opponents[other].add(one)
        if (games := _search(opponents, rounds * boards, source)) is not None:
            pairs = (as_given[frozenset(game)] for game in games)
            yield [list(islice(pairs, boards)) for _ in range(rounds)]


def _search(opponents: dict[int, set[int]], wanted: int, source: random.Random) -> list[Pair] | None:
    """Fills one round after another by backtracking, always pairing the player with the fewest choices."""
    games: list[Pair] = []
    steps = wanted + _STEPS_IN_A_TRY

    def extend(waiting: set[int]) -> bool:
        nonlocal steps
        if len(games) == wanted:
            return True
        waiting = waiting or set(opponents)
        one = min((p for p in opponents if p in waiting), key=lambda p: len(opponents[p] & waiting))
        choices = sorted(opponents[one] & waiting)
        for other in source.sample(choices, len(choices)):
            if (steps := steps - 1) < 0:
                break
            games.append((one, other))
            opponents[one].remove(other)
            opponents[other].remove(one)
            if extend(waiting - {one, other}):
                return True
            games.pop()
            opponents[one].add(other)
            opponents[other].add(one)
        return False

    return games if extend(set(opponents)) else None
