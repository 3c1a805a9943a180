"""Turns the teacher's choices into an activity."""

from dataclasses import replace

from nolipan.classroom.lesson import actions, events
from nolipan.classroom.lesson.activity import Activity
from nolipan.classroom.lesson.race import Race
from nolipan.classroom.lesson.register import Register
from nolipan.classroom.lesson.tables import Tables
from nolipan.classroom.lesson.tournament import Tournament
from nolipan.games.tusks.room import setup_for
from nolipan.i18n.phrases import phrase
from nolipan.pharaoh.game import Rules
from nolipan.runtime.referee import Chance
from nolipan.runtime.seats import RefusedError, checked_name
from nolipan.tusks import Position


def start(action: actions.Start, register: Register, chance: Chance) -> list[events.Event]:
    if isinstance(action, actions.StartRace):
        return [events.ActivityBegan(_race_plan(action))]
    if len(register.joined) < 2:
        raise RefusedError("too-few-pupils", phrase("This needs at least two pupils to have joined."))
    if isinstance(action, actions.StartTables):
        rules = Rules(action.tile_set, action.expert)
        tables = Tables(events.TablesPlan(rules, action.size), register, chance)
        return [events.ActivityBegan(tables.plan), *tables.opening(action.tables)]
    setup = replace(
        setup_for(Position.start(action.chosen_board)), seconds=60 * action.minutes or None, casual=False
    )
    tournament = Tournament(events.TournamentPlan(setup, action.rounds, action.level), register, chance)
    return [events.ActivityBegan(tournament.plan), *tournament.pairing()]


def activity_for(plan: events.Plan, register: Register, chance: Chance) -> Activity:
    match plan:
        case events.RacePlan():
            return Race(plan, register, chance)
        case events.TablesPlan():
            return Tables(plan, register, chance)
        case events.TournamentPlan():
            return Tournament(plan, register, chance)


def _race_plan(action: actions.StartRace) -> events.RacePlan:
    if action.teams is not None and not 2 <= len(action.teams) <= actions.MAX_TEAMS:
        raise RefusedError("team-count", phrase("There are 2 to {most} teams.", most=actions.MAX_TEAMS))
    return events.RacePlan(
        action.tile_set,
        action.rounds,
        action.seconds,
        action.winners,
        action.penalty,
        tuple(map(checked_name, action.teams or ())),
    )
