"""Swiss pairings, as a matching of least cost over every possible pair."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

COMPUTER = -1

# As in chess: no repeats; no colour three games ahead; equal scores meet; and colours alternate.
_REPEAT = 10**9
_COLOUR_RUNAWAY = 10**6
_SCORE_GAP = 100
_COLOUR_CLASH = 10


@dataclass
class History:
    points: float = 0
    opponents: list[int] = field(default_factory=list)
    colours: list[int] = field(default_factory=list)  # +1 for a game as yellow, -1 as blue

    @property
    def lean(self) -> int:
        """Above nil, this player is due blue. The last game decides between equal counts."""
        return 2 * sum(self.colours) + (self.colours[-1] if self.colours else 0)


def pair(histories: dict[int, History], source: random.Random) -> Sequence[tuple[int, int]]:
    """(yellow, blue) for each board, the leaders first. The computer makes up an odd number."""
    import networkx  # slow to load, and only tournaments need it

    players = dict(source.sample(sorted(histories.items()), len(histories)))
    if len(players) % 2:
        players[COMPUTER] = History(min(history.points for history in players.values()))
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(
        (one, other, _cost(players[one], other, players[other])) for one, other in combinations(players, 2)
    )
    order = list(players)
    pairs = [sorted(match, key=order.index) for match in networkx.min_weight_matching(graph)]
    pairs.sort(key=lambda match: (-sum(players[player].points for player in match), order.index(match[0])))
    return [
        (one, other) if players[one].lean <= players[other].lean else (other, one) for one, other in pairs
    ]


def _cost(first: History, opponent: int, second: History) -> int:
    balances = sum(first.colours), sum(second.colours)
    # One of the two must take the colour that they have had more of.
    runaway = min(map(abs, balances)) if balances[0] * balances[1] > 0 else 0
    return (
        _REPEAT * first.opponents.count(opponent)
        + _COLOUR_RUNAWAY * max(0, runaway - 1)
        + _SCORE_GAP * round(2 * (first.points - second.points)) ** 2
        + _COLOUR_CLASH * (2 * runaway + (first.lean * second.lean > 0))
    )
