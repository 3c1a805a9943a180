"""Says why a move was a mistake, by what happens on the board in the review's two lines."""

from nolipan.phrases import Phrase, counted, phrase
from nolipan.tusks.engine.findings import ReviewedMove
from nolipan.tusks.pieces import Move, Player, opponent
from nolipan.tusks.position import Position
from nolipan.tusks.scoring import scoring_heights
from nolipan.tusks.words import PLAYER_NAMES


def what_it_cost(reviewed: ReviewedMove) -> Phrase:
    played, best = reviewed.played, reviewed.best
    if reviewed.verdict != "mistake":
        before, after = format(best.chance, ".0%"), format(played.chance, ".0%")
        return phrase("The estimated chance falls from {before} to {after}.", before=before, after=after)
    if played.best == 0 and not played.proven:
        return phrase("It throws away a win.")
    if played.best == 0:
        return phrase("It turns a win into a draw.")
    if best.worst == 1:
        return phrase("It turns a win into a loss.")
    return (
        phrase("It turns a draw into a loss.")
        if best.proven
        else phrase("It loses, and there was no need to.")
    )


def why(reviewed: ReviewedMove) -> Phrase:
    """The plainest difference between the move that was played and the better one."""
    position, played, better = reviewed.position, reviewed.played.move, reviewed.best.move
    player = position.turn or "yellow"
    other = opponent(player)
    after, instead = position.play(played), position.play(better)
    reply = next(iter(reviewed.punishment[1:]), None) if after.turn == other else None
    values = {"other": PLAYER_NAMES[other], "reply": reply, "better": better}
    if reply and _counts(after, reply.target, player) and _counts(after.play(reply), reply.target, other):
        return phrase("{other} can now take the stack on {point} with {reply}.", point=reply.target, **values)
    if _counts(position, better.target, other) and _counts(instead, better.target, player):
        return phrase("{better} would have taken the stack on {point}.", point=better.target, **values)
    joins_two = all(_counts(position, point, player) for point in (played.origin, played.target))
    if joins_two and position.board.scoring == "most-herds":
        return phrase("It joins two of your herds, and they now count as one.")
    if reply and _gains(after, reply, other):
        return phrase("{other} can now build on {point} with {reply}.", point=reply.target, **values)
    if _gains(position, better, player) and not _gains(position, played, player):
        return phrase(
            "{better} would have built a stack that counts, on {point}.", point=better.target, **values
        )
    spare, kept = (
        _movers(after, player) - _movers(after, other),
        _movers(instead, player) - _movers(instead, other),
    )
    if kept > spare:
        return counted(
            "After {better} you are {count} movable stack better off.",
            "After {better} you are {count} movable stacks better off.",
            kept - spare,
            better=better,
        )
    return phrase("The difference shows only later: compare the two lines.")


def _counts(position: Position, point: str, player: Player) -> bool:
    """Whether the stack there is one of the player's herds, or their tallest where that wins."""
    stack, heights = position[point], scoring_heights(position.board, position.stacks, player)
    if stack is None or stack.colour != player or stack.height == 1:
        return False
    return stack.height in (heights if position.board.scoring == "most-herds" else heights[:1])


def _gains(position: Position, move: Move, player: Player) -> bool:
    had_one = any(_counts(position, point, player) for point in (move.origin, move.target))
    return _counts(position.play(move), move.target, player) and not had_one


def _movers(position: Position, player: Player) -> int:
    origins = {move.origin for move in Position(position.board, position.stacks, player).legal_moves()}
    return sum(1 for origin in origins if (stack := position[origin]) and stack.colour == player)
