"""Every table at once for the console and the projector, and one table for a pupil who sits at it."""

from typing import cast

from nolipan.classroom.lesson.hall import as_player
from nolipan.classroom.lesson.race_view import discussion
from nolipan.classroom.lesson.register import Pupil
from nolipan.classroom.lesson.tables import Tables
from nolipan.classroom.lesson.tournament import Tournament, went_unplayed
from nolipan.games.pharaoh.room import PharaohRoom
from nolipan.games.room import Room
from nolipan.games.tusks.view import board_view, frame_views
from nolipan.i18n.phrases import phrase
from nolipan.runtime.referee import View
from nolipan.runtime.seats import Presence

_EMPTY_SEAT = phrase("Empty seat")


def for_pupil(room: Room, pupil: Pupil, presence: Presence, now: float) -> View:
    """Returns the game's own view for a pupil at it, with any empty seat named as such."""
    view = room.view(as_player(pupil), presence, now)
    for seat in cast(list[View], view["seats"]):
        if seat["vacant"]:
            seat["name"] = _EMPTY_SEAT
    return view


def tables_view(tables: Tables, presence: Presence, *, with_scores: bool) -> View:
    return {
        "way": "tables",
        "operations": tables.plan.rules.tile_set.operations,
        "tables": [
            {"number": table + 1, **_pharaoh_table(room, presence, with_scores=with_scores)}
            for table, room in sorted(tables.tables.items())
            if room.people
        ],
    }


def _pharaoh_table(room: PharaohRoom, presence: Presence, *, with_scores: bool) -> View:
    running = room.game.running
    ended = [round_ for round_ in room.game.rounds[-2:] if round_.phase == "over"]
    right = [(c.slot, c.proof) for c in ended[-1].claims.values() if c.verdict == "correct"] if ended else []
    return {
        "round": len(room.game.rounds),
        "finished": room.finished,
        "paused": room.pause is not None,
        "dice": running.deal.dice if running and not room.pause else None,
        "seats": [
            {
                **_seat_view(room, index, presence),
                "score": total if with_scores else None,
                "tiles": [
                    {"number": claim.tile.number, "colour": claim.tile.colour}
                    for claim in running.claims_of(index)
                ]
                if running and not room.pause
                else [],
            }
            for index, total in enumerate(room.game.totals())
            if not room.seats[index].vacant
        ],
        "discussion": discussion(ended[-1].deal, right) if ended else None,
    }


def tournament_view(tournament: Tournament, presence: Presence, now: float) -> View:
    return {
        "way": "tournament",
        "number": len(tournament.rounds),
        "total": tournament.plan.rounds,
        "playing": tournament.is_ticking,
        "timed": bool(tournament.plan.setup.seconds),
        "board": board_view(tournament.games[0].board),
        "boards": [
            {
                "number": table + 1,
                "id": room.id,
                "seats": [_seat_view(room, index, presence) for index in range(2)],
                "frame": frame_views([room.position])[0]
                | {"move": str(room.moves[-1]) if room.moves else None},
                "clocks": room.clocks(now),
                "finished": room.finished,
                "winner": None if went_unplayed(room) else room.winner,
                "unplayed": went_unplayed(room),
            }
            for table, room in tournament.tables.items()
        ],
    }


def _seat_view(room: Room, index: int, presence: Presence) -> View:
    visitor = room.seats[index].visitor
    name = _EMPTY_SEAT if room.seats[index].vacant else room.name(index)
    return {"name": name, "away": visitor is not None and visitor not in presence}
