"""Swiss pairings, as a matching of least cost over every possible pair."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice

from nolipan.classroom.activities.tournament.schedules import Pair, schedules

COMPUTER = -1

# As in chess: no repeats; no colour three games ahead; equal scores meet; and colours alternate.
_REPEAT = 10**9
_COLOUR_RUNAWAY = 10**6
_SCORE_GAP = 100
_COLOUR_CLASH = 10

_SCHEDULES_COMPARED = 20


@dataclass
class History:
    """One player's results so far, from which the next round is paired."""

    points: float = 0
    opponents: list[int] = field(default_factory=list)
    colours: list[int] = field(default_factory=list)  # +1 for a game as yellow, -1 as blue

    @property
    def lean(self) -> int:
        """Above nil, this player is due blue. The last game decides between equal counts."""
        return 2 * sum(self.colours) + (self.colours[-1] if self.colours else 0)


def pair(histories: dict[int, History], source: random.Random, rounds_left: int = 1) -> Sequence[Pair]:
    """Returns (yellow, blue) for each board, the leaders first. The computer makes up an odd number.

    `rounds_left` includes this round. A pairing is passed over if it would force a repeat in a later one.
    """
    import networkx  # slow to load, and only tournaments need it

    players = dict(source.sample(sorted(histories.items()), len(histories)))
    if len(players) % 2:
        players[COMPUTER] = History(min(history.points for history in players.values()))
    costs = {match: _cost(*match, players) for match in combinations(players, 2)}
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*match, cost) for match, cost in costs.items())
    cheapest = networkx.min_weight_matching(graph)
    pairs = [match for match in costs if match in cheapest or match[::-1] in cheapest]
    pairs = _with_later_rounds_in_mind(pairs, costs, rounds_left, source)
    order = list(players)
    pairs.sort(key=lambda match: (-sum(players[player].points for player in match), order.index(match[0])))
    return [
        (one, other) if players[one].lean <= players[other].lean else (other, one) for one, other in pairs
    ]


def _with_later_rounds_in_mind(
    cheapest: list[Pair], costs: dict[Pair, int], rounds_left: int, source: random.Random
) -> list[Pair]:
    """Keeps the cheapest pairing if the later rounds can follow it, or else finds one that they can."""
    unmet = [match for match, cost in costs.items() if cost < _REPEAT]
    choices = Counter(player for match in unmet for player in match)
    fewest = min(choices[player] for match in cheapest for player in match)
    others = [match for match in unmet if match not in cheapest]
    # When repeats cannot be avoided to the end, they are put off for as long as they can be.
    for rounds in range(min(rounds_left, fewest), 1, -1):
        if next(schedules(list(choices), others, rounds - 1, source), None):
            break
        found = islice(schedules(list(choices), unmet, rounds, source), _SCHEDULES_COMPARED)
        if pairings := [pairing for schedule in found for pairing in schedule]:
            return min(pairings, key=lambda pairing: sum(costs[match] for match in pairing))
    return cheapest


def _cost(one: int, other: int, players: dict[int, History]) -> int:
    first, second = players[one], players[other]
    balances = sum(first.colours), sum(second.colours)
    # One of the two must take the colour that they have had more of.
    runaway = min(map(abs, balances)) if balances[0] * balances[1] > 0 else 0
    return (
        _REPEAT * max(first.opponents.count(other), second.opponents.count(one))
        + _COLOUR_RUNAWAY * max(0, runaway - 1)
        + _SCORE_GAP * round(2 * (first.points - second.points)) ** 2
        + _COLOUR_CLASH * (2 * runaway + (first.lean * second.lean > 0))
    )
