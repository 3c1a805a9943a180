"""What the console shows for correcting a pupil's work: their rounds and games, and who else they may be."""

from collections.abc import Iterator

from nolipan.classroom.lesson import events
from nolipan.classroom.lesson.activity import Activity
from nolipan.classroom.lesson.corrections import Correction, work_id
from nolipan.classroom.lesson.race import Race
from nolipan.classroom.lesson.register import Pupil, Register, folded
from nolipan.classroom.lesson.rules import LessonRules
from nolipan.classroom.lesson.tables import Tables
from nolipan.classroom.lesson.tournament import Tournament, has_result
from nolipan.i18n.phrases import Phrase, counted, phrase
from nolipan.pharaoh.deal import Deal, Ruling
from nolipan.runtime.referee import View
from nolipan.tusks.pieces import PLAYERS

_Lines = Iterator[tuple[tuple[int, ...], View]]  # each with the key of its work
_RESULTS = {1: phrase("Win"), 0.5: phrase("Draw"), 0: phrase("Loss")}


def work_view(lesson: LessonRules, pupil: Pupil) -> View:
    """Lists a pupil's work by activity, including what was struck, so that it can be counted again."""
    activities = []
    for place, activity in enumerate(lesson.activities):
        title, lines = _title_and_lines(activity, pupil)
        work = [
            {"id": work_id(place, key), "struck": activity.work[key].struck, **line} for key, line in lines
        ]
        if work:
            activities.append({"title": title, "work": work})
    return {"activities": activities, "likely": [other.id for other in _likely(lesson.register, pupil)]}


def correction_view(correction: Correction, register: Register) -> View:
    """Says what a correction did, for the line that offers to undo it."""
    event, pupils = correction.event, register.pupils
    if isinstance(event, events.PupilsMerged):
        said = phrase(
            "Merged {name} into {other}.", name=pupils[event.pupil].label, other=pupils[event.into].label
        )
        return {"number": correction.number, "said": said}
    count, earlier = len(event.work), {pupil for pupil, _ in correction.before.values() if pupil is not None}
    name = ", ".join(pupils[pupil].label for pupil in sorted(earlier))
    if isinstance(event, events.WorkStruck):
        said = counted(
            "Struck {count} round of {name}.", "Struck {count} rounds of {name}.", count, name=name
        )
    elif earlier == {event.to}:
        said = counted(
            "{count} round of {name} counts again.", "{count} rounds of {name} count again.", count, name=name
        )
    else:
        said = counted(
            "Moved {count} round from {name} to {other}.",
            "Moved {count} rounds from {name} to {other}.",
            count,
            name=name,
            other=pupils[event.to].label,
        )
    return {"number": correction.number, "said": said}


def _likely(register: Register, pupil: Pupil) -> list[Pupil]:
    """Finds the listed pupils whom a typed name may mean: "Ava" for Ava Kim, or 하늘 for 김하늘."""
    typed = folded(pupil.name)
    return [
        other
        for other in register.pupils
        if other.listed and not pupil.listed and (typed in folded(other.name) or folded(other.name) in typed)
    ]


def _title_and_lines(activity: Activity, pupil: Pupil) -> tuple[Phrase, _Lines]:
    keys = [key for key, work in activity.work.items() if work.pupil == pupil.id]
    if isinstance(activity, Race):
        return phrase("Whole class"), _race_lines(activity, keys)
    if isinstance(activity, Tables):
        return phrase("Tables"), _table_lines(activity, keys)
    assert isinstance(activity, Tournament)
    return phrase("Tournament"), _tournament_lines(activity, keys)


def _race_lines(race: Race, keys: list[tuple[int, ...]]) -> _Lines:
    for index, place in keys:
        round_ = race.rounds[index]
        answers = [_answer(round_.deal, a.slot, a.proof, a.verdict) for a, _ in round_.work[place].answers]
        # After a merge, a device that stayed silent does not take away from the one that answered.
        unanswered = round_.closed and round_.work[place].pupil not in round_.finals
        if not round_.practice and (answers or unanswered):
            number = sum(not earlier.practice for earlier in race.rounds[: index + 1])
            yield (index, place), _line(number, answers)


def _table_lines(tables: Tables, keys: list[tuple[int, ...]]) -> _Lines:
    for game, number, seat in keys:
        round_ = tables.games[game].game.rounds[number - 1]
        answers = [_answer(round_.deal, c.slot, c.proof, c.verdict) for c in round_.claims_of(seat)]
        if answers or round_.phase == "over":
            yield (game, number, seat), _line(number, answers)


def _tournament_lines(tournament: Tournament, keys: list[tuple[int, ...]]) -> _Lines:
    for game, seat in keys:
        room = tournament.games[game]
        if has_result(room) or tournament.work[game, seat].played:
            number = next(n for n, boards in enumerate(tournament.rounds, 1) if room in boards.values())
            result = _RESULTS[room.points(PLAYERS[seat])] if room.finished else phrase("Still playing")
            note = phrase(
                "{result}, against {name}", result=result, name=tournament.player_name(room, 1 - seat)
            )
            yield (game, seat), {"round": number, "answers": [], "note": note}


def _line(number: int, answers: list[View]) -> View:
    return {"round": number, "answers": answers, "note": None if answers else phrase("No answer")}


def _answer(deal: Deal, slot: int, proof: str, verdict: Ruling | None) -> View:
    tile = deal.tiles[slot]
    why = verdict and deal.explain(slot, proof, verdict)
    return {"number": tile.number, "colour": tile.colour, "proof": proof, "verdict": verdict, "why": why}
