"""A lesson with its views: one for the console, one for the projector, and one for each device."""

import secrets
from collections.abc import Collection

from nolipan.classroom.classes import SchoolClass
from nolipan.classroom.lesson import events, hall_view, race_view
from nolipan.classroom.lesson.actions import Action
from nolipan.classroom.lesson.activity import Standing, deciding_tie_break, may_be_shown, standings_view
from nolipan.classroom.lesson.hall import Hall, presence_at
from nolipan.classroom.lesson.race import Race
from nolipan.classroom.lesson.register import Pupil
from nolipan.classroom.lesson.rules import LessonRules
from nolipan.classroom.lesson.tables import Tables
from nolipan.classroom.lesson.tournament import Tournament, went_unplayed
from nolipan.classroom.lesson.work_view import correction_view
from nolipan.games.room import Room
from nolipan.games.tusks.room import TusksRoom
from nolipan.i18n.phrases import Phrase, counted, phrase
from nolipan.runtime.hub import Hub
from nolipan.runtime.referee import RoomType, View
from nolipan.runtime.seats import Presence, Visitor

_UNPLAYED = {
    "winner": None,
    "headline": phrase("Not played"),
    "why": phrase("The round ended before this game began, so it does not count."),
}


class Lesson(LessonRules):
    _ranked: list[Standing] | None = None

    def apply(self, event: events.Event, at: float) -> None:
        super().apply(event, at)
        if not isinstance(event, events.Answered | events.SatOut):  # those count when the round closes
            self._ranked = None

    def _standings(self) -> list[Standing]:
        """Kept, since every device's view needs them."""
        if self._ranked is None:
            self._ranked = self.activity.standings() if self.activity else []
        return self._ranked

    def game_of(self, visitor: Visitor) -> tuple[int, Room] | None:
        """The table that this device's pupil sits at, and its game."""
        pupil, hall = self.register.on_device.get(visitor.id), self.live_activity
        table = hall.table_of(pupil) if pupil and isinstance(hall, Hall) else None
        return (table, hall.tables[table]) if table is not None and isinstance(hall, Hall) else None

    def screen_of(self, visitor: Visitor) -> str:
        """When this changes, the device needs another page."""
        if seated := self.game_of(visitor):
            return f"game {len(self.activities)}.{seated[1].id}"
        return "pupil" if visitor.id in self.register.on_device else "door"

    def audience(self, event: events.Event | None) -> Collection[str] | None:
        devices = self.register.on_device
        match event, self.live_activity:
            case events.Answered(), Race() as race if event.slot in race.gone(race.rounds[-1]):
                return None
            case events.Answered(entrant) | events.SatOut(entrant), Race():
                return [device for device, pupil in devices.items() if pupil.id == entrant]
            case events.AtTable(table), Hall() as hall if not hall.finished:
                apart = {pupil for at, room in hall.tables.items() if at != table for pupil in room.people}
                return [device for device, pupil in devices.items() if str(pupil.id) not in apart]
            case None, activity if not isinstance(activity, Hall):
                return ()
        return None

    def view(self, visitor: Visitor, presence: Presence, now: float) -> View:
        shared: View = {"held": self.held is not None, "ended": self.ended, "round": self.round_mark}
        if visitor.desk:
            return shared | self._desk_view(presence, self.clock.read(now), private=visitor.desk == "console")
        shared["screen"] = self.screen_of(visitor)
        pupil = self.register.on_device.get(visitor.id)
        if pupil is None:
            return shared | {"me": None, "door": None if self.ended else self.register.door_view(visitor.id)}
        shared["mayLeaveAs"] = None if self.ended or self.has_played(pupil) else pupil.label
        if seated := self.game_of(visitor):
            table, room = seated
            present = presence_at(room, self.pupils_present(presence))
            if isinstance(room, TusksRoom) and went_unplayed(room):
                shared["ending"] = _UNPLAYED
            if isinstance(self.activity, Tournament):
                shared["whatNext"] = self._after_game(self.activity, pupil)
            game = hall_view.for_pupil(room, pupil, present, self.clock.read(now))
            return game | shared | {"table": self._heading_of(table)}
        return shared | self._pupil_view(pupil, self.clock.read(now))

    def _heading_of(self, table: int) -> Phrase:
        if isinstance(self.activity, Tournament):
            return phrase("Round {round} · Board {number}", round=len(self.activity.rounds), number=table + 1)
        return phrase("Table {number}", number=table + 1)

    def _after_game(self, tournament: Tournament, pupil: Pupil) -> Phrase:
        """Tells a pupil whose game has ended what comes next, or how the tournament went."""
        if not tournament.is_in_last_round:
            return phrase("The teacher will start the next round.")
        if not tournament.finished:
            return phrase("That was the last round. The results come when every game has ended.")
        own = next(line for line in self._standings() if line.entrant == pupil.id)
        points = counted(
            "{points} point", "{points} points", 1 if own.score == 1 else 2, points=format(own.score, "g")
        )
        if not may_be_shown([own], self.ranking):
            return phrase("Final result: {points}.", points=points)
        if (tie_break := deciding_tie_break(own, self._standings())) is None:
            return phrase("Final result: {points}, place {place}.", points=points, place=own.place)
        return phrase(
            "Final result: {points}, place {place}. Tie-break: opponents' points {total}.",
            points=points,
            place=own.place,
            total=format(tie_break, "g"),
        )

    def _why_without_game(self) -> Phrase | None:
        """Explains to a pupil at no board why the others are playing a tournament and they are not."""
        tournament = self.live_activity
        if not isinstance(tournament, Tournament) or tournament.finished:
            return None
        if tournament.is_in_last_round:
            return phrase(
                "The tournament's last round had already begun. Watch the big screen until the next game."
            )
        return phrase("This round of the tournament had already begun. You will play in the next one.")

    def _pupil_view(self, pupil: Pupil, now: float) -> View:
        activity = self.activity
        plays = activity is not None and not (isinstance(activity, Race) and activity.plan.teams)
        standings = self._standings() if plays else []
        own = next((line for line in standings if line.entrant == pupil.id), None)
        if isinstance(activity, Hall) and not activity.was_in(pupil):
            own = None
        placed = own is not None and bool(may_be_shown([own], self.ranking))
        race = self.live_activity if plays and isinstance(self.live_activity, Race) else None
        return {
            "me": {
                "name": pupil.label,
                "score": own and own.score,
                "place": own.place if own and placed else None,
                "tieBreak": deciding_tie_break(own, standings) if own and placed else None,
            },
            "whatNext": self._why_without_game(),
            "unit": self._unit,
            "finished": activity is not None and activity.finished,
            "race": race and race_view.for_pupil(race, pupil.id, now, covered=self._covers(race)),
        }

    def _desk_view(self, presence: Presence, now: float, *, private: bool) -> View:
        activity = self.activity
        here = presence.connections
        shown = self._correctable() if private else self.register.joined
        correction = self.corrections.latest if private else None
        return {
            "locked": self.register.locked,
            "ranking": self.ranking,
            "address": self.address,
            **({"correction": correction_view(correction, self.register)} if correction else {}),
            "pupils": [
                {
                    **self.register.name_view(p),
                    "joined": bool(p.device),
                    "away": p.device not in here,
                    "removed": p.removed,
                }
                for p in shown
            ],
            "requests": [
                {"number": r.number, "label": r.pupil.label, "moving": bool(r.pupil.device)}
                for r in self.register.requests.values()
            ],
            "unit": self._unit,
            "finished": activity is not None and activity.finished,
            **standings_view(self._standings(), "everyone" if private else self.ranking),
            "activity": self._activity_view(self.pupils_present(presence), now, private=private),
        }

    def _correctable(self) -> list[Pupil]:
        """Lists the pupils who have joined or are on the class list, and any other name that has work."""
        pupils = self.register.current
        if all(pupil.device or pupil.listed for pupil in pupils):
            return pupils
        players = {w.pupil for activity in self.activities for w in activity.work.values() if w.played}
        return [pupil for pupil in pupils if pupil.device or pupil.listed or pupil.id in players]

    def _activity_view(self, present: Presence, now: float, *, private: bool) -> View | None:
        match self.live_activity:
            case Race() as race:
                return race_view.for_teacher(race, now, covered=self._covers(race), private=private)
            case Tables() as tables:
                return hall_view.tables_view(
                    tables, present, with_scores=private or self.ranking == "everyone"
                )
            case Tournament() as tournament:
                return hall_view.tournament_view(tournament, present, now)
        return None

    def _covers(self, race: Race) -> bool:
        """Teams' claims are heard while the clock is stopped, so their table stays in sight."""
        return self.held is not None and race.open_round is not None and not race.plan.teams

    @property
    def _unit(self) -> str:
        return "points" if isinstance(self.activity, Tournament) else "scarabs"


LESSONS = RoomType(events.LessonOpened, Lesson, events.Event, Action)


async def open_lesson(hub: Hub[Lesson], teacher: Visitor, school_class: SchoolClass) -> str:
    code = await hub.unused_code()
    seed = secrets.token_hex(16)
    opened = events.LessonOpened(school_class.id, school_class.title, school_class.pupils, seed, code)
    return await hub.open(teacher, [opened])
