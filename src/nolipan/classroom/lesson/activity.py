"""What the ways to play have in common. Their times are on the lesson's clock, which stops for a pause."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nolipan.classroom.lesson import actions, events
from nolipan.classroom.lesson.register import Pupil, Register
from nolipan.classroom.lesson.work import Work
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.runtime.referee import Chance, TimedEvents, View
from nolipan.runtime.seats import GRACE_SECONDS, Presence, RefusedError

_TOP = 5


@dataclass(frozen=True)
class Standing:
    entrant: int
    name: str | Phrase
    score: float
    place: int
    tie_break: float | None = None  # in a tournament, the points of the opponents met


def ranked(scores: Iterable[tuple[int, str | Phrase, tuple[float, ...]]]) -> list[Standing]:
    """Orders (entrant, name, score and any tie-break). Ties share the place."""
    lines = sorted(scores, key=lambda line: line[2], reverse=True)
    marks = [line[2] for line in lines]
    return [
        Standing(entrant, name, score[0], marks.index(score) + 1, *score[1:])
        for entrant, name, score in lines
    ]


class Activity(ABC):
    """In its `presence`, a pupil is known by `str(pupil.id)`, whatever their device."""

    def __init__(self, register: Register, chance: Chance) -> None:
        self.register = register
        self.chance = chance
        self.ended = False  # by the teacher
        self.work: dict[tuple[int, ...], Work] = {}  # in the order played; the keys are stored in corrections

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def round_number(self) -> int:
        """Changes with each round, so that an action meant for an earlier one is refused."""

    @property
    @abstractmethod
    def is_ticking(self) -> bool:
        """Whether anything is lost if time runs on with nobody there."""

    def has_played(self, pupil: Pupil) -> bool:
        """Whether anything that this pupil did counts for them."""
        return any(work.played and work.owner == pupil.id for work in self.work.values())

    def was_in(self, pupil: Pupil) -> bool:
        """Whether any round or game is this pupil's, even one in which they did nothing."""
        return any(work.pupil == pupil.id for work in self.work.values())

    def ranked_pupils(self) -> list[Pupil]:
        """Those who have joined, and those without a device to whom the teacher has moved work."""
        players = {work.owner for work in self.work.values() if work.played}
        return [p for p in self.register.pupils if p.device or (p.id in players and not p.removed)]

    def forget_idle_work(self, pupil: Pupil) -> None:
        """Takes the rounds that went by off a name that was picked by mistake and given back."""
        for work in self.work.values():
            if work.pupil == pupil.id and work.device == pupil.last_device and not work.played:
                work.pupil = None
        self.recount()

    @abstractmethod
    def recount(self) -> None:
        """Brings the scores up to date after work has changed hands."""

    @abstractmethod
    def play(self, pupil: Pupil, action: actions.Action) -> Sequence[events.Event]: ...

    @abstractmethod
    def command(
        self, action: actions.RoundCommand | actions.Claim | actions.Strike
    ) -> Sequence[events.Event]: ...

    @abstractmethod
    def closing(self) -> Sequence[events.Event]:
        """What must happen first if the teacher ends it now."""

    @abstractmethod
    def next_step(self, presence: Presence) -> TimedEvents[events.Event] | None: ...

    @abstractmethod
    def apply(self, event: events.Event, now: float) -> None: ...

    @abstractmethod
    def standings(self) -> list[Standing]: ...


def not_now() -> RefusedError:
    return RefusedError("not-now", phrase("That cannot be done now."))


def was_here_since(roll: float, pupil: str, presence: Presence) -> bool:
    """Whoever saw the roll gets its whole time, even if their screen locks while they work on paper."""
    return pupil in presence or presence.changed[pupil] + GRACE_SECONDS > roll


def may_be_shown(standings: Sequence[Standing], ranking: events.Ranking) -> list[Standing]:
    """A whole class at nil shares first place, so to be in the top five one must have scored."""
    if ranking == "top-five":
        return [line for line in standings if line.place <= _TOP and line.score > 0]
    return [] if ranking == "nobody" else list(standings)


def deciding_tie_break(line: Standing, standings: Sequence[Standing]) -> float | None:
    """Returns the line's tie-break if it parts this entrant from another with the same score."""
    decides = any(other.score == line.score and other.place != line.place for other in standings)
    return line.tie_break if decides else None


def standings_view(standings: Sequence[Standing], ranking: events.Ranking) -> View:
    """The top five are five names, and a count of the others who tie with the fifth."""
    lines = may_be_shown(standings, ranking)
    named = lines[:_TOP] if ranking == "top-five" else lines
    return {
        "standings": [
            {
                "entrant": line.entrant,
                "name": line.name,
                "score": line.score,
                "place": line.place,
                "tieBreak": deciding_tie_break(line, standings),
            }
            for line in named
        ],
        "alsoTied": len(lines) - len(named),
    }
