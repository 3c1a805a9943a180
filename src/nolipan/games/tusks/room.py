"""A room for Tusk Tactics: the game's rules, plus clocks, undo, hints and a computer player."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from nolipan.games import actions, events
from nolipan.games.actions import Action
from nolipan.games.events import Event
from nolipan.games.room import Room, Summary
from nolipan.games.tusks.clock_tags import clock_tags
from nolipan.games.tusks.clocks import PlayerClocks
from nolipan.games.tusks.question import Question
from nolipan.games.tusks.remarks import animal_view, what_is_next, what_went_well
from nolipan.games.tusks.view import ClockView, TusksView, board_view, frame_views
from nolipan.games.view import RoomView
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.runtime.errors import RefusedError
from nolipan.runtime.presence import Presence
from nolipan.runtime.referee import TimedEvents
from nolipan.runtime.visitor import Visitor
from nolipan.tusks import notation, words
from nolipan.tusks.board_file import board_from_data, board_to_data
from nolipan.tusks.ending import Ending
from nolipan.tusks.pieces import PLAYERS, Move, Player, opponent
from nolipan.tusks.position import Position
from nolipan.tusks.record import Record, computer_name
from nolipan.tusks.scoring import Outcome

_CLOCK_DELAY_SECONDS = 10  # in a lesson, the time to find the board before the clocks start
_UNTIMED_MOVES = 2  # between friends, a move each shows that both are ready


def setup_for(start: Position, *, shuffled: bool = False, hints: bool = False) -> events.TusksSetup:
    """Return the stored setup of a game that begins at `start`."""
    return events.TusksSetup(board_to_data(start.board), str(start), shuffled, hints=hints)


def move_events(before: Position, move: Move | str) -> list[Event]:
    """Return the events of a move, with the game's ending if it brings one."""
    after = before.play(move)
    played = Move.parse(move) if isinstance(move, str) else move
    return [events.Moved(str(played), str(after)), *ending_events(after)]


def ending_events(position: Position) -> list[Event]:
    """Return the event that scores a position where nobody can move, and otherwise none."""
    outcome = position.outcome()
    return [events.Scored(outcome)] if outcome else []


def record_events(record: Record) -> list[Event]:
    """Return the events that play a record's game again, with its ending."""
    positions = record.positions()
    played = ending_events(record.start)
    for position, move in zip(positions, record.moves, strict=False):
        played += move_events(position, move)
    if record.resigned:
        played.append(events.Resigned(record.resigned))
    if record.out_of_time:
        played.append(events.OutOfTime(record.out_of_time))
    if record.counted:
        played.append(events.Scored(record.start.board.variant.score(positions[-1].stacks)))
    return played


@lru_cache(maxsize=32)  # a term's tournaments open hundreds of games from one start
def _stored_start(board: str, start: str) -> Position:
    """Return the first position of a game, given its board's data as JSON."""
    return Position(*notation.read(start, board_from_data(json.loads(board))))


class TusksRoom(Room):
    """A game of Tusk Tactics, with its clocks, undo and hints. Seat 0 is yellow and seat 1 is blue."""

    level_names = words.LEVEL_NAMES

    def __init__(self, room_id: str, opened: events.Opened, setup: events.TusksSetup, at: float) -> None:
        super().__init__(room_id, opened, at)
        self.setup = setup
        self.positions = [_stored_start(json.dumps(setup.board), setup.start)]
        self.board = self.position.board
        self.moves: list[Move] = []
        self.hints_agreed = setup.hints
        self.undo_asked_by: Player | None = None
        self.undo_declined_for: Player | None = None
        self.resigned: Player | None = None
        self.out_of_time: Player | None = None
        self.outcome: Outcome | None = None
        people = [player for player, seat in zip(PLAYERS, self.seats, strict=True) if not seat.level]
        seconds = setup.seconds_left or (dict.fromkeys(people, setup.seconds) if setup.seconds else {})
        self._clocks = PlayerClocks(seconds, None if setup.casual else at + _CLOCK_DELAY_SECONDS)
        self._moves_made_here = 0  # with any that were undone, and without those of an opened record
        self._opened_at = at
        self._is_from_record = False  # then its first moves were stored together with its opening

    @property
    def finished(self) -> bool:
        return bool(self.outcome or self.resigned or self.out_of_time)

    @property
    def ending(self) -> Ending | None:
        counted = self.position.turn is not None
        return Ending.of(self.outcome, counted=counted, resigned=self.resigned, out_of_time=self.out_of_time)

    @property
    def went_unplayed(self) -> bool:
        """Whether a teacher stopped the game before any person had moved, so that it has no result."""
        movers = {position.turn for position in self.positions[:-1]}
        people = {player for player, seat in zip(PLAYERS, self.seats, strict=True) if seat.visitor}
        return self.outcome is not None and not self.setup.casual and not movers & people

    @property
    def allows_rematch(self) -> bool:
        return self.setup.casual

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def level(self) -> int | None:
        """The computer's level, if it plays."""
        return max(seat.level or 0 for seat in self.seats) or None

    @property
    def level_beaten(self) -> int | None:
        """The computer's level, if a person beat it in a whole game on a built-in board."""
        if not self.winner or self.seats[PLAYERS.index(self.winner)].level or self._is_from_record:
            return None
        start, usual = self.positions[0], Position.start(self.board)
        is_whole = Counter(start.stacks) == Counter(usual.stacks) if self.setup.shuffled else start == usual
        return self.level if is_whole and self.board.is_built_in and not self.in_lesson else None

    def default_name(self, index: int) -> Phrase:
        if level := self.seats[index].level:
            # A teacher's list of boards must show who has no classmate to play.
            return phrase("Computer") if self.in_lesson else words.LEVEL_NAMES[level]
        return words.PLAYER_NAMES[PLAYERS[index]]

    def decide(self, visitor: Visitor, action: Action) -> Sequence[Event]:
        decided = super().decide(visitor, action)
        declines = isinstance(action, actions.Sit) and self.hints_agreed and not (action.hints or self.begun)
        return [events.HintsDeclined(), *decided] if declines else decided

    def offers_hints(self, visitor: Visitor) -> bool:
        allowed = self.hints_agreed or (self.setup.casual and any(seat.level for seat in self.seats))
        return allowed and self.begun and not self.finished and bool(self.seats_of(visitor))

    def position_to_hint(self, visitor: Visitor, ply: int) -> Position:
        """Return the position to find a hint for. Refuse unless hints are on and it is the visitor's move."""
        if not self.offers_hints(visitor):
            raise RefusedError("no-hints", phrase("This game has no hints."))
        if ply != len(self.moves) or self.position.turn not in self._players_of(visitor):
            raise RefusedError("not-your-turn", phrase("It is not your turn."))
        return self.position

    def question(self) -> Question | None:
        """Return what to ask the engine, if it is the computer's turn."""
        turn = self.position.turn
        level = self.seats[PLAYERS.index(turn)].level if turn and self.begun and not self.finished else None
        if level is None:
            return None
        return Question(self.position, level, self.chance.source(str(self.position)).getrandbits(32))

    def answer(self, move: Move) -> Sequence[Event]:
        return move_events(self.position, move)

    def clocks(self, now: float) -> dict[Player, ClockView]:
        """Return the seconds that each timed player has left, and how soon the mover's clock starts."""
        return self._clocks.view(self._mover, now)

    def record(self, now: float = 0) -> Record:
        """Return the game so far as a record. Friends' clocks are as at `now`, or else at the last event."""
        yellow, blue = (computer_name(seat.level) if seat.level else seat.name for seat in self.seats)
        counted = self.outcome is not None and self.position.turn is not None and not self.went_unplayed
        moves, seconds = tuple(self.moves), self.setup.seconds
        record = Record(self.positions[0], moves, yellow, blue, self.resigned, self.out_of_time, counted)
        if not (seconds and self.setup.casual):
            return record
        return replace(record, tags=clock_tags(seconds, self._clocks.left(self._mover, now)))

    @property
    def _mover(self) -> Player | None:
        return None if self.finished else self.position.turn

    def summary(self, visitor: Visitor) -> Summary:
        variant = words.board_name(self.board)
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

    def _next_in_play(self, presence: Presence) -> TimedEvents[Event] | None:
        mover = self.position.turn
        if mover is None:
            # The game began on a position where nobody can move.
            return TimedEvents(self.updated, ending_events(self.position))
        return self._start_or_stop_clocks(presence) or self._clocks.running_out(mover)

    def _start_or_stop_clocks(self, presence: Presence) -> TimedEvents[Event] | None:
        """Start friends' clocks when both are here, and stop them when neither is or a seat is empty.

        One player cannot stop them by leaving. In a lesson, the lesson's own time does the stopping.
        """
        if not self._is_timed_between_friends or self._moves_made_here < _UNTIMED_MOVES:
            return None
        here = [seat.visitor in presence for seat in self.seats]
        # After a restart nobody has come or gone, so the clocks stop where the log ends.
        since = max((presence.changed.get(visitor, self.updated) for visitor in self.people), default=0)
        if self._clocks.stopped:
            return TimedEvents(since, [events.Resumed()]) if all(here) else None
        return TimedEvents(since, [events.Paused(None)]) if self.has_vacancy or not any(here) else None

    @property
    def _is_timed_between_friends(self) -> bool:
        return bool(self.setup.seconds) and self.setup.casual

    def _clock_news(self) -> Phrase | None:
        """Say why the clocks of a game in play are not running."""
        if self.finished or not (self._is_timed_between_friends and self._clocks.stopped):
            return None
        if self._moves_made_here < _UNTIMED_MOVES:
            return phrase("The clocks start once you have each made a move.")
        return phrase("The clocks are stopped until both players are here.")

    def _ask_undo(self, players: list[Player]) -> Sequence[Event]:
        """Undo at once against the computer or on a shared screen, and otherwise ask the opponent."""
        if not self.setup.casual:
            raise RefusedError("tournament", phrase("A tournament game has no undo and no rematch."))
        undo = self._undo(players)
        other = opponent(players[0])
        if other in players or self.seats[PLAYERS.index(other)].level:
            return undo
        if not self._may_undo(players):
            raise RefusedError("undo-asked", phrase("An undo has already been asked for on this move."))
        return [events.UndoAsked(players[0])]

    def _undo(self, players: list[Player]) -> Sequence[Event]:
        """Return the event that goes back to just before the last move that one of `players` made."""
        for ply in reversed(range(len(self.moves))):
            if self.positions[ply].turn in players:
                return [events.Undone(ply)]
        raise RefusedError("nothing-to-undo", phrase("You have no move to undo."))

    def _may_undo(self, players: list[Player]) -> bool:
        moved = any(position.turn in players for position in self.positions[:-1])
        barred = self.finished or self.undo_asked_by or self.undo_declined_for in players
        return self.setup.casual and moved and not barred

    def _apply_play(self, event: Event, at: float) -> None:
        self._clocks.apply(event, self._mover, at)
        if isinstance(event, events.Paused | events.Resumed):
            return  # a request to undo still waits for its answer
        asked_by, self.undo_asked_by, self.undo_declined_for = self.undo_asked_by, None, None
        match event:
            case events.HintsDeclined():
                self.hints_agreed = False
            case events.OutOfTime(player):
                self.out_of_time = player
            case events.Moved(move, position):
                self._is_from_record |= at == self._opened_at
                self._moves_made_here += at != self._opened_at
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

    def _view_play(self, shared: RoomView, visitor: Visitor, now: float) -> TusksView:
        players = self._players_of(visitor)
        ending = self.ending
        my_turn = self.begun and not self.finished and self.position.turn in players
        level, is_over = self.level, bool(ending and players)
        computer = PLAYERS[0 if self.seats[0].level else 1]
        return {
            **shared,
            "board": board_view(self.board),
            "frames": frame_views(self.positions, self.moves),
            "legalMoves": [str(move) for move in self.position.legal_moves()] if my_turn else [],
            "start": str(self.positions[0]),
            "level": level,
            "offersHints": self.offers_hints(visitor),
            "canUndo": self._may_undo(players),
            "clocks": self.clocks(now),
            "clockNews": self._clock_news(),
            "undoAskedBy": self.undo_asked_by,
            "undoDeclinedFor": self.undo_declined_for,
            "ending": {
                "winner": ending.winner,
                "cause": ending.cause,
                "headline": self._headline(visitor),
                "why": words.how_it_ended(
                    ending, self.out_of_time if players == [self.out_of_time] else None
                ),
            }
            if ending
            else None,
            "animal": animal_view(self.positions, computer, level, ending) if level else None,
            "wentWell": what_went_well(self.positions, self.moves, players) if is_over else None,
            "mark": self._mark() if is_over else None,
            "next": what_is_next(level, won=self.winner in players) if is_over else None,
        }

    def _mark(self) -> Phrase | None:
        if not (level := self.level_beaten):
            return None
        if self.winner == "yellow":
            return phrase("The yellow mark for {name} is yours.", name=words.LEVEL_NAMES[level])
        return phrase("The blue mark for {name} is yours.", name=words.LEVEL_NAMES[level])

    def _opening_for_rematch(self, seed: str) -> events.Opened:
        start = self.positions[0]
        if self.setup.shuffled:
            start = Position.start(self.board, seed=self.chance.source("rematch start").getrandbits(64))
        if start.turn is None:
            # There is nothing to play again in a finished position.
            start = Position.start(self.board)
        profile, seats = self.rematch.profile or self.setup.profile, self.seats[::-1]
        if self.setup.profile and profile != self.setup.profile:
            seats = [replace(seat, name="") for seat in seats]  # the name was the other profile's
        setup = replace(
            self.setup, start=str(start), hints=self.hints_agreed, profile=profile, seconds_left=None
        )
        return replace(self.opened, setup=setup, seats=tuple(seats), seed=seed)

    def _stored(self, text: str) -> Position:
        """Read a position as the log has it, without asking today's rules whose turn it is."""
        return Position(*notation.read(text, self.board))

    def _players_of(self, visitor: Visitor) -> list[Player]:
        return [PLAYERS[index] for index in self.seats_of(visitor)]

    @property
    def winner(self) -> Player | None:
        return ending.winner if (ending := self.ending) else None

    def points(self, player: Player) -> float:
        """Return what a finished game is worth to a player in a tournament."""
        return 0.5 if self.winner is None else float(self.winner == player)

    def _headline(self, visitor: Visitor) -> Phrase:
        if self.winner is None:
            return words.headline(None)
        if self._players_of(visitor) == [self.winner]:
            return phrase("You win!")
        return phrase("{name} wins!", name=self.name(PLAYERS.index(self.winner)))
