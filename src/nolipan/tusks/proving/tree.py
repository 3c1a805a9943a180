"""The top of the game tree while it is being proved: what is settled, and which positions to try next.

The tree is a pure function of the findings that it has been given, so a list of those is all that a stopped
proof needs to keep.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from nolipan.tusks.pieces import Move, Player, opponent
from nolipan.tusks.position import Position
from nolipan.tusks.proving.finding import Finding
from nolipan.tusks.proving.proof import Proof, short_text
from nolipan.tusks.symmetry import identity


@dataclass(eq=False, slots=True)
class Node:
    """A contest in one position: yellow wants a result of at least `bar`, and blue wants to prevent that.

    A node is *split* once an attempt has failed to settle it. Its children must then settle it.
    """

    position: Position
    bar: int  # 1 for a win, or 0 for a draw
    winner: Player | None = None  # of the contest, once that is proved
    score: float = 0  # the latest estimate for yellow, if it is split
    children: dict["Node", Move] = field(default_factory=dict)  # only if it is split
    likely: dict["Node", int] = field(default_factory=dict)  # its best children, with the mover's scores

    @property
    def need(self) -> int:
        """The least result that wins the contest for the mover."""
        return self.bar if self.position.turn == "yellow" else 1 - self.bar

    @property
    def is_untried(self) -> bool:
        return not (self.winner or self.children)

    def open_children(self) -> list["Node"]:
        """Return the children that are not settled, with the likely ones first."""
        return [child for child in self.likely | self.children if not child.winner]

    def hope(self, child: "Node") -> float:
        """Return the mover's estimated score after moving to an open child."""
        if child.is_untried:
            return self.likely.get(child, -math.inf)
        return child.score if self.position.turn == "yellow" else -child.score

    def favourite(self) -> "Node | None":
        """Return the child by which the mover hopes to win the contest, or None if all seem to lose.

        It is the first that seems good enough and not the best, so that a small change in the estimates does
        not throw away a branch that is half proved.
        """
        return next((child for child in self.open_children() if self.hope(child) >= self.need), None)


class Tree:
    """The nodes below a start. Transpositions, turns and reflections of a position share one node."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self._nodes: dict[tuple[str, int], Node] = {}
        self._likely_lost = False
        win_bar = 1 if start.turn == "yellow" else 0
        self._win, self._draw = self._node(start, win_bar), self._node(start, 1 - win_bar)

    def add(self, finding: Finding) -> bool:
        """Take in a finding, and tell whether it was new.

        Raises `NolipanError` if its position or moves are wrong.
        """
        board = self._start.board
        position = Position.parse(f"{board.word} {finding.position}", board=board)
        mover = position.turn or "yellow"
        node = self._node(position, finding.need if mover == "yellow" else 1 - finding.need)
        if node.winner or (node.children and finding.reached is None):
            return False
        node.likely = {
            self._node(position.play(move), node.bar): score for move, score in finding.moves.items()
        }
        if finding.reached is None:
            # Of moves that are each other's reflections, the proof will name the first.
            for move in node.position.legal_moves():
                node.children.setdefault(self._node(node.position.play(move), node.bar), move)
            if node is self._win:
                self._likely_lost = max(finding.moves.values(), default=0) < 0
        else:
            node.winner = mover if finding.reached else opponent(mover)
            for child in node.likely:
                child.winner = mover
        return True

    def transposition(self, node: Node) -> Finding | None:
        """Return a finding that settles the node, if a move leads to one that the mover has won already."""
        for move in node.position.legal_moves():
            child = self._nodes.get((identity(node.position.play(move)), node.bar))
            if child and child.winner == node.position.turn:
                return Finding(short_text(node.position), node.need, True, {str(move): 0}, 0)
        return None

    def root(self) -> Node | None:
        """Bring the tree up to date, and return the contest to work on, or None once the result is proved.

        A win or a loss that was guessed right takes one contest, and anything else two.
        """
        for root in self._win, self._draw:
            _update(root, set())
        if self._win.winner == self._start.turn or self._draw.winner not in (None, self._start.turn):
            return None
        order = (self._draw, self._win) if self._likely_lost else (self._win, self._draw)
        return next((root for root in order if not root.winner), None)

    def proof(self) -> Proof:
        """Return the proof, once there is no root left to work on."""
        for root, winner in (self._win, self._start.turn), (self._draw, opponent(self._start.turn or "blue")):
            if winner and root.winner == winner:
                return Proof(self._start, winner, {winner: self._strategy(root)})
        roots = self._win, self._draw
        return Proof(self._start, None, {root.winner: self._strategy(root) for root in roots if root.winner})

    def _node(self, position: Position, bar: int) -> Node:
        # A node keeps the way round in which it was first met, as that is what the workers' tables hold.
        if (key := (identity(position), bar)) not in self._nodes:
            node = self._nodes[key] = Node(position, bar)
            if outcome := position.outcome():
                node.winner = outcome.winner or ("blue" if bar else "yellow")
        return self._nodes[key]

    def _strategy(self, root: Node) -> dict[str, str]:
        player, listed = root.winner, dict[str, str]()

        def visit(node: Node, *, chosen: bool) -> None:
            position = node.position
            if position.turn is None or listed.get(text := short_text(position), "leaf") != "leaf":
                return
            winning = [child for child in node.likely | node.children if child.winner == player]
            if position.turn == player and winning:
                wanted = identity(winning[0].position)
                moves = position.legal_moves()
                listed[text] = str(next(move for move in moves if identity(position.play(move)) == wanted))
                visit(winning[0], chosen=True)
            elif winning and len(winning) == len(node.children):
                listed[text] = "branch"
                for child in winning:
                    visit(child, chosen=False)
            elif not chosen:
                listed[text] = "leaf"

        visit(root, chosen=False)
        return listed


def untried(node: Node) -> Iterator[Node]:
    """Yield the untried nodes that an open node waits for, most urgent first. One may come more than once."""
    if node.is_untried:
        yield node
    elif favourite := node.favourite():
        yield from untried(favourite)
    else:
        for child in defences(node):
            yield from untried(child)


def defences(node: Node) -> list[Node]:
    """Return the open children of a node whose mover seems lost, in the order in which to work on them.

    Each gets one attempt before any gets a branch, and then the stoutest goes first. So if the move that led
    here was wrong, that shows before much has been spent on it.
    """
    return sorted(node.open_children(), key=lambda child: (not child.is_untried, -node.hope(child)))


def _update(node: Node, seen: set[Node]) -> None:
    """Carry results and scores up to an open node from all that lies below it."""
    if node.winner or not node.children or node in seen:
        return
    seen.add(node)
    for child in node.children:
        _update(child, seen)
    mover = node.position.turn or "yellow"
    if any(child.winner == mover for child in node.children):
        node.winner = mover
    elif left := node.open_children():
        node.score = max(map(node.hope, left)) * (1 if mover == "yellow" else -1)
    else:
        node.winner = opponent(mover)
