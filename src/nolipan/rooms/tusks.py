"""A room for Tusk Tactics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nolipan.phrases import Phrase, phrase
from nolipan.rooms import actions, events
from nolipan.rooms.actions import Action
from nolipan.rooms.events import Event
from nolipan.rooms.room import Room, Summary, View
from nolipan.rooms.seats import RefusedError, Visitor
from nolipan.rooms.tusks_view import board_view, frame_views
from nolipan.tusks import notation, words
from nolipan.tusks.board import board_from_data, board_to_data
from nolipan.tusks.pieces import PLAYERS, Move, Player, opponent
from nolipan.tusks.position import Position
from nolipan.tusks.record import Record
from nolipan.tusks.scoring import Outcome


@dataclass(frozen=True)
class Question:
    """What the engine is asked when it is the computer's turn."""

    position: Position
    level: int
    seed: int


def setup_for(start: Position, *, shuffled: bool = False) -> events.TusksSetup:
    return events.TusksSetup(board_to_data(start.board), str(start), shuffled)


def move_events(before: Position, move: Move | str) -> list[Event]:
    after = before.play(move)
    played = Move.parse(move) if isinstance(move, str) else move
    return [events.Moved(str(played), str(after)), *ending_events(after)]


def ending_events(position: Position) -> list[Event]:
    outcome = position.outcome()
    return [events.Scored(outcome)] if outcome else []


class TusksRoom(Room):
    """Seat 0 is yellow and seat 1 is blue."""

    def __init__(self, room_id: str, opened: events.Opened, setup: events.TusksSetup, at: float) -> None:
        super().__init__(room_id, opened, at)
        self.setup = setup
        self.board = board_from_data(setup.board)
        self.positions = [self._stored(setup.start)]
        self.moves: list[Move] = []
        self.undo_asked_by: Player | None = None
        self.undo_declined_for: Player | None = None
        self.resigned: Player | None = None
        self.outcome: Outcome | None = None

    @property
    def finished(self) -> bool:
        return bool(self.outcome or self.resigned)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def default_name(self, index: int) -> Phrase:
        return phrase("Computer") if self.seats[index].level else words.PLAYER_NAMES[PLAYERS[index]]

    def question(self) -> Question | None:
        turn = self.position.turn
        level = self.seats[PLAYERS.index(turn)].level if turn and self.begun and not self.finished else None
        if level is None:
            return None
        return Question(self.position, level, self._random(str(self.position)).getrandbits(32))

    def record(self) -> Record:
        yellow, blue = (seat.name or (f"Nolipan {seat.level}" if seat.level else "") for seat in self.seats)
        return Record(self.positions[0], tuple(self.moves), yellow, blue, self.resigned)

    def summary(self, visitor: Visitor) -> Summary:
        variant = words.BOARD_NAMES[self.board.name]
        if self.finished:
            return Summary(variant, self._headline(visitor))
        if not self.begun:
            return Summary(variant, phrase("Waiting for a friend"))
        if self._players_of(visitor) == [self.position.turn]:
            return Summary(variant, phrase("Your turn"), your_turn=True)
        return Summary(variant, phrase("Move {number}", number=len(self.moves) + 1))

    def _decide_play(self, visitor: Visitor, action: Action) -> Sequence[Event] | None:
        if isinstance(action, actions.AtPly) and action.ply != len(self.moves):
            raise RefusedError("stale", phrase("The game had already moved on. Look again."))
        players = self._players_of(visitor)
        match action:
            case actions.PlayMove():
                if self.position.turn not in players:
                    raise RefusedError("not-your-turn", phrase("It is not your turn."))
                return move_events(self.position, action.move)
            case actions.AskUndo():
                return self._ask_undo(players)
            case actions.AnswerUndo():
                if self.undo_asked_by is None or opponent(self.undo_asked_by) not in players:
                    raise RefusedError("no-undo-asked", phrase("Nobody has asked you to undo a move."))
                return self._undo([self.undo_asked_by]) if action.agree else [events.UndoDeclined()]
            case actions.Resign():
                self._check_own_seat(visitor, action.seat)
                return [events.Resigned(PLAYERS[action.seat])]
        return None

    def _ask_undo(self, players: list[Player]) -> Sequence[Event]:
        undo = self._undo(players)
        other = opponent(players[0])
        if other in players or self.seats[PLAYERS.index(other)].level:
            return undo
        if not self._may_undo(players):
            raise RefusedError("undo-asked", phrase("An undo has already been asked for on this move."))
        return [events.UndoAsked(players[0])]

    def _undo(self, players: list[Player]) -> Sequence[Event]:
        """Back to just before the last move that one of `players` made."""
        for ply in reversed(range(len(self.moves))):
            if self.positions[ply].turn in players:
                return [events.Undone(ply)]
        raise RefusedError("nothing-to-undo", phrase("You have no move to undo."))

    def _may_undo(self, players: list[Player]) -> bool:
        moved = any(position.turn in players for position in self.positions[:-1])
        return moved and not (self.finished or self.undo_asked_by or self.undo_declined_for in players)

    def _apply_play(self, event: Event, at: float) -> None:
        asked_by, self.undo_asked_by, self.undo_declined_for = self.undo_asked_by, None, None
        match event:
            case events.Moved(move, position):
                self.moves.append(Move.parse(move))
                self.positions.append(self._stored(position))
            case events.Undone(ply):
                del self.moves[ply:], self.positions[ply + 1 :]
            case events.UndoAsked(player):
                self.undo_asked_by = player
            case events.UndoDeclined():
                self.undo_declined_for = asked_by
            case events.Resigned(player):
                self.resigned = player
            case events.Scored(outcome):
                self.outcome = outcome

    def _view_play(self, visitor: Visitor, now: float) -> View:
        players = self._players_of(visitor)
        my_turn = self.begun and not self.finished and self.position.turn in players
        return {
            "board": board_view(self.board),
            "frames": frame_views(self.positions, self.moves),
            "legalMoves": [str(move) for move in self.position.legal_moves()] if my_turn else [],
            "canUndo": self._may_undo(players),
            "undoAskedBy": self.undo_asked_by,
            "undoDeclinedFor": self.undo_declined_for,
            "ending": {"winner": self._winner, "headline": self._headline(visitor), "why": why}
            if (why := self._why_it_ended())
            else None,
        }

    def _opening_for_rematch(self, seed: str) -> events.Opened:
        setup = self.setup
        if setup.shuffled:
            start = Position.start(self.board, seed=self._random("rematch start").getrandbits(64))
            setup = setup_for(start, shuffled=True)
        return replace(self.opened, setup=setup, seats=tuple(reversed(self.seats)), seed=seed)

    def _stored(self, text: str) -> Position:
        """A position as the log has it, without asking today's rules whose turn it is."""
        return Position(*notation.read(text, self.board))

    def _players_of(self, visitor: Visitor) -> list[Player]:
        return [PLAYERS[index] for index in self.seats_of(visitor)]

    @property
    def _winner(self) -> Player | None:
        if self.resigned:
            return opponent(self.resigned)
        return self.outcome.winner if self.outcome else None

    def _headline(self, visitor: Visitor) -> Phrase:
        if self._winner is None:
            return words.headline(None)
        if self._players_of(visitor) == [self._winner]:
            return phrase("You win!")
        return phrase("{name} wins!", name=self.name(PLAYERS.index(self._winner)))

    def _why_it_ended(self) -> Phrase | None:
        if self.resigned:
            return words.resigned(self.resigned)
        return words.why_it_ended(self.outcome) if self.outcome else None
