"""Everyone on the same roll: the whole class on their devices, or teams whose claims the teacher enters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from nolipan.classroom.lesson import actions, events
from nolipan.classroom.lesson.activity import Activity, Standing, not_now, ranked, was_here_since
from nolipan.classroom.lesson.register import Pupil, Register
from nolipan.pharaoh.deal import Deal, roll_that_makes_a_tile
from nolipan.pharaoh.pyramid import Pyramid
from nolipan.pharaoh.round import Countdown
from nolipan.phrases import Phrase, phrase
from nolipan.rooms.referee import Chance, Step
from nolipan.rooms.seats import Presence, RefusedError

EXTENSION_SECONDS = 15


@dataclass
class RaceRound:
    deal: Deal
    practice: bool
    started: float
    present: set[int]
    clock: Countdown | None = None
    closed: bool = False
    answers: list[tuple[events.Answered, float]] = field(default_factory=list)  # with the seconds taken
    sat_out: set[int] = field(default_factory=set)

    @property
    def finals(self) -> dict[int, events.Answered]:
        return {answer.entrant: answer for answer, _ in self.answers if not answer.late}

    @property
    def winners(self) -> Counter[int]:
        """How many have won each slot."""
        return Counter(answer.slot for answer in self.finals.values() if answer.verdict == "correct")


class Race(Activity):
    def __init__(self, plan: events.RacePlan, register: Register, chance: Chance) -> None:
        super().__init__(register, chance)
        self.plan = plan
        self.rounds: list[RaceRound] = []
        self.scores: Counter[int] = Counter()  # of the closed rounds that count

    @property
    def open_round(self) -> RaceRound | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def counted(self) -> list[RaceRound]:
        return [round_ for round_ in self.rounds if not round_.practice]

    @property
    def finished(self) -> bool:
        return self.ended or (len(self.counted) >= self.plan.rounds and not self.open_round)

    @property
    def round_number(self) -> int:
        return len(self.rounds)

    @property
    def is_ticking(self) -> bool:
        return self.open_round is not None

    def entrants(self) -> list[int]:
        teams = range(len(self.plan.teams))
        return list(teams) or [pupil.id for pupil in self.register.joined]

    def name(self, entrant: int) -> str | Phrase:
        if not self.plan.teams:
            return self.register.pupils[entrant].label
        return self.plan.teams[entrant] or phrase("Team {number}", number=entrant + 1)

    def standings(self) -> list[Standing]:
        """Among those who share a place, whoever was quicker in the last round is named first."""
        closed = next((round_ for round_ in reversed(self.rounds) if round_.closed), None)
        seconds = {answer.entrant: taken for answer, taken in closed.answers} if closed else {}
        entrants = sorted(self.entrants(), key=lambda entrant: seconds.get(entrant, inf))
        return ranked((entrant, self.name(entrant), (self.scores[entrant],)) for entrant in entrants)

    def gone(self, round_: RaceRound) -> list[int]:
        """The slots that have all their winners."""
        return [slot for slot, count in round_.winners.items() if count == self.plan.winners]

    def has_played(self, pupil: Pupil) -> bool:
        answers = (answer for round_ in self.counted for answer, _ in round_.answers)
        return not self.plan.teams and any(answer.entrant == pupil.id for answer in answers)

    def play(self, pupil: Pupil, action: actions.Action) -> Sequence[events.Event]:
        if self.plan.teams or not isinstance(action, actions.Answer | actions.SitOut):
            raise not_now()
        round_ = self._round_to_answer(pupil.id)
        if isinstance(action, actions.Answer):
            return [self._judged(round_, pupil.id, action.slot, action.text)]
        return [] if pupil.id in round_.sat_out else [events.SatOut(pupil.id)]

    def command(self, action: actions.Steer | actions.Claim | actions.Strike) -> Sequence[events.Event]:
        round_, teams = self.open_round, range(len(self.plan.teams))
        match action:
            case actions.Claim(team=team) if team in teams:
                return [self._judged(self._round_to_answer(team), team, action.slot, action.text)]
            case actions.Strike(team=team) if team in teams and round_ and team in round_.finals:
                return [events.Struck(team)]
            case actions.Steer(type="step-back") if teams and self.rounds:
                latest = round_ and round_.answers and round_.answers[-1][0]
                return [events.Struck(latest.entrant) if latest else events.SteppedBack()]
            case actions.Steer(type="next" | "practise") if not round_ and not self.finished:
                return self._deal(practice=action.type == "practise")
            case actions.Steer(type="start-clock") if teams and round_:
                return [events.ClockSet(self.plan.seconds)]
            case actions.Steer(type="extend") if round_ and round_.clock:
                return [events.ClockExtended(EXTENSION_SECONDS)]
            case actions.Steer(type="skip") if round_:
                return [events.RoundClosed()]
        raise not_now()

    def closing(self) -> Sequence[events.Event]:
        return [events.RoundClosed()] if self.open_round else []

    def next_step(self, presence: Presence) -> Step[events.Event] | None:
        round_ = self.open_round
        # Teams go on telling the teacher their claims after the time is up.
        if round_ is None or round_.clock is None or self.plan.teams:
            return None
        done = round_.finals.keys() | round_.sat_out
        thinking = (str(pupil) for pupil in self.entrants() if pupil not in done)
        waits = not done or any(was_here_since(round_.started, pupil, presence) for pupil in thinking)
        return Step(round_.clock.ends if waits else 0, [events.RoundClosed()])

    def apply(self, event: events.Event, now: float) -> None:
        if isinstance(event, events.Dealt):
            deal = Deal(self.plan.tile_set, event.pyramid, event.dice)
            self.rounds.append(RaceRound(deal, event.practice, now, set(self.entrants())))
        elif isinstance(event, events.RaceEvent):
            self._apply_to_round(self.rounds[-1], event, now)

    def _apply_to_round(self, round_: RaceRound, event: events.RaceEvent, now: float) -> None:
        match event:
            case events.ClockSet(seconds):
                round_.clock = Countdown(now, seconds)
            case events.ClockExtended(seconds) if round_.clock:
                ends = max(now, round_.clock.ends) + seconds
                round_.clock = Countdown(round_.clock.started, ends - round_.clock.started)
            case events.Answered(entrant):
                round_.answers.append((event, now - round_.started))
                round_.present.add(entrant)
            case events.SatOut(entrant):
                round_.sat_out.add(entrant)
                round_.present.add(entrant)
            case events.Struck(entrant):
                round_.answers.remove([entry for entry in round_.answers if entry[0].entrant == entrant][-1])
            case events.SteppedBack() if not round_.closed:
                self.rounds.pop()
            case events.RoundClosed() | events.SteppedBack():
                round_.closed = isinstance(event, events.RoundClosed)
                gains = {entrant: answer.scarabs for entrant, answer in round_.finals.items()}
                (self.scores.update if round_.closed else self.scores.subtract)(
                    {} if round_.practice else gains
                )

    def _deal(self, *, practice: bool) -> Sequence[events.Event]:
        source, tile_set = self.chance.source(f"deal {len(self.rounds)}"), self.plan.tile_set
        if self.rounds:
            pyramid = self.rounds[-1].deal.pyramid.refilled(self.rounds[-1].winners, tile_set, source)
        else:
            pyramid = Pyramid.deal(tile_set, source)
        dealt = events.Dealt(roll_that_makes_a_tile(tile_set, pyramid, source), pyramid, practice)
        return [dealt] if self.plan.teams else [dealt, events.ClockSet(self.plan.seconds)]

    def _round_to_answer(self, entrant: int) -> RaceRound:
        if self.open_round is None:
            raise RefusedError("round-over", phrase("That round is over."))
        if entrant in self.open_round.finals:
            raise RefusedError("one-tile", phrase("It is one answer a round, and this one has been given."))
        return self.open_round

    def _judged(self, round_: RaceRound, entrant: int, slot: int, text: str) -> events.Answered:
        if slot not in range(len(round_.deal.tiles)):
            raise RefusedError("no-such-tile", phrase("That tile is not in the pyramid."))
        tile, verdict = round_.deal.tiles[slot], round_.deal.judge(slot, text)
        if not verdict.final:
            raise RefusedError(verdict.code, verdict.reason)
        late = verdict.correct and slot in self.gone(round_)
        if late and any((answer.entrant, answer.slot) == (entrant, slot) for answer, _ in round_.answers):
            raise RefusedError("tile-taken", phrase("{number} is already taken.", number=tile.number))
        loss = -tile.scarabs if self.plan.penalty else 0
        scarabs = 0 if late else tile.scarabs if verdict.correct else loss
        return events.Answered(entrant, slot, text.strip(), verdict.code, scarabs, late)
