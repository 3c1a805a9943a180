"""Every table at once, for the console and the projector. A pupil sees their game's own view."""

from collections.abc import Sequence
from typing import TypedDict

from nolipan.classroom.activities.multi_table import TableSeatView, seat_view
from nolipan.classroom.activities.pharaoh import DiscussionView, discussion, round_line, work_answer
from nolipan.classroom.activities.tables.rules import TablesRules
from nolipan.classroom.lesson.activity import ActivityView, ViewContext
from nolipan.classroom.lesson.work import WorkKey, WorkLine
from nolipan.games.pharaoh.room import PharaohRoom
from nolipan.runtime.presence import Presence


class TakenTileView(TypedDict):
    number: int
    colour: str


class TablePlayerView(TableSeatView):
    score: int | None
    tiles: list[TakenTileView]


class TableCardView(TypedDict):
    number: int
    round: int
    finished: bool
    paused: bool
    dice: Sequence[int] | None
    seats: list[TablePlayerView]
    discussion: DiscussionView | None  # of its last round


class TablesView(ActivityView):
    operations: str
    tables: list[TableCardView]


def desk_view(tables: TablesRules, presence: Presence, context: ViewContext, *, private: bool) -> TablesView:
    with_scores = private or context.ranking == "everyone"
    return {
        "way": tables.way,
        "operations": tables.plan.rules.tile_set.operations,
        "tables": [
            _table_view(table, room, presence, with_scores=with_scores)
            for table, room in sorted(tables.tables.items())
            if room.people
        ],
    }


def _table_view(table: int, room: PharaohRoom, presence: Presence, *, with_scores: bool) -> TableCardView:
    running = room.game.running
    ended = [round_ for round_ in room.game.rounds[-2:] if round_.phase == "over"]
    right = [(c.slot, c.proof) for c in ended[-1].claims.values() if c.verdict == "correct"] if ended else []
    return {
        "number": table + 1,
        "round": len(room.game.rounds),
        "finished": room.finished,
        "paused": room.pause is not None,
        "dice": running.deal.dice if running and not room.pause else None,
        "seats": [
            {
                **seat_view(room, index, presence),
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


def work_line(tables: TablesRules, key: WorkKey) -> WorkLine | None:
    game, number, seat = key
    round_ = tables.games[game].game.rounds[number - 1]
    answers = [work_answer(round_.deal, c.slot, c.proof, c.verdict) for c in round_.claims_of(seat)]
    return round_line(number, answers) if answers or round_.phase == "over" else None
