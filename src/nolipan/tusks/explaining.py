"""Says why a move was a mistake, by what happens on the board in the review's lines, and where a game turned.

The sentences name each player by colour, because the reader may have played either side, or neither.
"""

from collections.abc import Sequence
from typing import Literal

from nolipan.i18n.phrases import Phrase, counted, phrase
from nolipan.tusks.engine.findings import ReviewedMove, TurningPoint
from nolipan.tusks.engine.turning import winner_throughout
from nolipan.tusks.pieces import Move, Player, opponent
from nolipan.tusks.position import Position
from nolipan.tusks.record import Record
from nolipan.tusks.words import PLAYER_NAMES

_Effect = Literal["takes", "buries", "builds"]


def what_it_cost(reviewed: ReviewedMove) -> Phrase:
    """Say how much worse the move made the result, or the estimated chance."""
    played, best = reviewed.played, reviewed.best
    if reviewed.verdict != "mistake":
        before, after = (format(chance, ".0%") for chance in reviewed.chances)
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


def won_throughout(moves: Sequence[ReviewedMove]) -> Phrase | None:
    """Say so if one player had a proved win from the start, and has no proved mistake."""
    if not (winner := winner_throughout(moves)):
        return None
    colour = PLAYER_NAMES[winner]
    if all(one.played.proven for one in moves):
        return phrase("{colour} had a proved win from the start, and never slipped.", colour=colour)
    return phrase("{colour} had a proved win from the start, and no slip was proved.", colour=colour)


def how_it_turned(turn: TurningPoint, reviewed: ReviewedMove) -> list[Phrase]:
    """Say how far the chance fell at the turning point, and what would have been better."""
    values = {
        "colour": PLAYER_NAMES[reviewed.position.turn or "yellow"],
        "before": format(turn.before, ".0%"),
        "after": format(turn.after, ".0%"),
    }
    if turn.practical:
        fall = phrase(
            "{colour}'s practical chances fell most here, from an estimated {before} to {after}.", **values
        )
    else:
        fall = phrase("{colour}'s chances fell most here, from an estimated {before} to {after}.", **values)
    if turn.better is None:
        return [fall, phrase("No better move was found.")]
    if reviewed.best.best < 0:
        return [fall, phrase("{move} looks like a tougher defence.", move=turn.better)]
    return [fall, phrase("Better: {line}", line=turn.better)]


def why(reviewed: ReviewedMove) -> Phrase:
    """Say what the plainest difference is between the move that was played and the better one."""
    reasons = (_at_once, _down_the_lines, _in_mobility, _in_the_reply)
    found = (reason(reviewed, reviewed.position.turn or "yellow") for reason in reasons)
    return next(filter(None, found), phrase("The difference shows only later: compare the two lines."))


def _at_once(reviewed: ReviewedMove, player: Player) -> Phrase | None:
    """Explain by what the move, the better move or the reply does to a stack that counts."""
    position, played, better = reviewed.position, reviewed.played.move, reviewed.best.move
    after, instead, other = position.play(played), position.play(better), opponent(player)
    reply = _reply(reviewed)
    threat = reply and _effect(after, reply)
    if instead.turn == other and reply in instead.legal_moves() and _effect(instead, reply) == threat:
        threat = None  # the better move allows it too
    own, missed = _effect(position, played), _effect(position, better)
    if reply and threat in ("takes", "buries"):
        return _threat_in_words(threat, other, reply)
    if missed == "takes" and own != missed:
        return phrase("{better} would have taken the stack on {point}.", better=better, point=better.target)
    if missed == "buries" and own != missed:
        return phrase(
            "{better} would have put a neutral on the stack on {point}.", better=better, point=better.target
        )
    joins_two = all(_counts(position, point, player) for point in (played.origin, played.target))
    if joins_two and position.board.variant.has_herds:
        return phrase(
            "It joins two of {colour}'s herds, and they now count as one.", colour=PLAYER_NAMES[player]
        )
    if reply and threat:
        return _threat_in_words(threat, other, reply)
    if missed == "builds" and not own:
        return phrase(
            "{better} would have built a stack that counts, on {point}.", better=better, point=better.target
        )
    return None


def _down_the_lines(reviewed: ReviewedMove, player: Player) -> Phrase | None:
    """Explain by a stack that is gained later, if the better line does end better.

    The lines are likely play, not forced play, and the sentences say so.
    """
    bad, good = (Record(reviewed.position, line) for line in (reviewed.punishment, reviewed.line))
    if not good.moves or _lead(good.positions()[-1], player) <= _lead(bad.positions()[-1], player):
        return None
    other = opponent(player)
    if (moves := _up_to_a_gain(bad, other)) and len(moves) > 2:
        return phrase(
            "Play may go on {line}, and {other} has a stack that counts on {point}.",
            line=" ".join(map(str, moves[1:])),
            other=PLAYER_NAMES[other],
            point=moves[-1].target,
        )
    if (moves := _up_to_a_gain(good, player)) and len(moves) > 1:
        return phrase(
            "Play could have gone {line}, giving {colour} a stack that counts on {point}.",
            colour=PLAYER_NAMES[player],
            line=" ".join(map(str, moves)),
            point=moves[-1].target,
        )
    return None


def _in_mobility(reviewed: ReviewedMove, player: Player) -> Phrase | None:
    """Explain by how many stacks each player can still move."""
    after, instead = (reviewed.position.play(one.move) for one in (reviewed.played, reviewed.best))
    spare, kept = (_movers(one, player) - _movers(one, opponent(player)) for one in (after, instead))
    if kept <= spare:
        return None
    return counted(
        "After {better} {colour} is {count} movable stack better off.",
        "After {better} {colour} is {count} movable stacks better off.",
        kept - spare,
        better=reviewed.best.move,
        colour=PLAYER_NAMES[player],
    )


def _in_the_reply(reviewed: ReviewedMove, player: Player) -> Phrase | None:
    if (reply := _reply(reviewed)) is None:
        return None
    if effect := _effect(reviewed.position.play(reviewed.played.move), reply):
        return _threat_in_words(effect, opponent(player), reply)
    values = {"other": PLAYER_NAMES[opponent(player)], "reply": reply}
    if reviewed.played.best < 0:
        return phrase("{other} now wins with {reply}, though that shows only later.", **values)
    if reviewed.played.best == 0:
        return phrase("{other} now gets at least a draw with {reply}.", **values)
    return phrase("The engine expects {other} to answer {reply}.", **values)


def _threat_in_words(effect: _Effect, other: Player, reply: Move) -> Phrase:
    values = {"other": PLAYER_NAMES[other], "reply": reply, "point": reply.target}
    if effect == "takes":
        return phrase("{other} can now take the stack on {point} with {reply}.", **values)
    if effect == "buries":
        return phrase("{other} can now put a neutral on the stack on {point} with {reply}.", **values)
    return phrase("{other} can now build on {point} with {reply}.", **values)


def _reply(reviewed: ReviewedMove) -> Move | None:
    """Return the other player's answer to the move, or None if they are stuck."""
    answers = reviewed.position.play(reviewed.played.move).turn != reviewed.position.turn
    return next(iter(reviewed.punishment[1:]), None) if answers else None


def _effect(position: Position, move: Move) -> _Effect | None:
    """Return what a move does for its player to the stacks that count, if anything."""
    player, after = position.turn or "yellow", position.play(move)
    stack = after[move.target]
    if _counts(position, move.target, opponent(player)):
        return "takes" if stack and stack.colour == player else "buries"
    had_one = any(_counts(position, point, player) for point in (move.origin, move.target))
    return "builds" if _counts(after, move.target, player) and not had_one else None


def _up_to_a_gain(line: Record, player: Player) -> tuple[Move, ...]:
    """Return the line up to the first move that gains the player a stack which still counts at its end."""
    positions = line.positions()
    for ply, (position, move) in enumerate(zip(positions, line.moves, strict=False)):
        lasts = all(_counts(later, move.target, player) for later in positions[ply + 1 :])
        if position.turn == player and lasts and _effect(position, move):
            return line.moves[: ply + 1]
    return ()


def _lead(position: Position, player: Player) -> int:
    """Return how many points the player is ahead by."""
    variant = position.board.variant
    ours, theirs = (variant.heights(position.stacks, side) for side in (player, opponent(player)))
    return variant.points(ours) - variant.points(theirs)


def _counts(position: Position, point: str, player: Player) -> bool:
    """Tell whether the stack there adds to the player's points. A lone elephant never does."""
    stack, variant = position[point], position.board.variant
    if stack is None or stack.colour != player or stack.height == 1:
        return False
    return stack.height in variant.counting(variant.heights(position.stacks, player))


def _movers(position: Position, player: Player) -> int:
    origins = {move.origin for move in Position(position.board, position.stacks, player).legal_moves()}
    return sum(1 for origin in origins if (stack := position[origin]) and stack.colour == player)
