"""The figures of any set of turns: one pupil's, one lesson's, or a whole class's."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from nolipan.classroom.report.records import Attempt, Learner, Turn
from nolipan.pharaoh.mistakes import Mistake
from nolipan.pharaoh.operations import ALL

_TIME_BANDS = (0, 5, 10, 15, 20, 30, 45, 60)


@dataclass(frozen=True)
class Figures:
    turns: Sequence[Turn]

    @classmethod
    def of(cls, learners: Iterable[Learner]) -> "Figures":
        return cls([turn for learner in learners for turn in learner.turns])

    @cached_property
    def attempts(self) -> list[Attempt]:
        return [attempt for turn in self.turns for attempt in turn.attempts]

    @cached_property
    def right(self) -> int:
        """A right proof counts even if it came too late."""
        return sum(attempt.mistake is None for attempt in self.attempts)

    @property
    def accuracy(self) -> float | None:
        return _share(self.right, len(self.attempts))

    @property
    def unanswered(self) -> int:
        """How many rounds had no answer although a tile was there to be made."""
        return sum(not turn.attempts and not turn.obstacle for turn in self.turns)

    @property
    def scarabs(self) -> int:
        return sum(attempt.scarabs for attempt in self.attempts)

    @property
    def seconds(self) -> float | None:
        """The median."""
        return median(self._times) if self._times else None

    @cached_property
    def reach(self) -> float | None:
        """The scarabs of the tiles won, as a share of those of the best tiles on offer."""
        return _share(sum(turn.won for turn in self.turns), sum(turn.best for turn in self.turns))

    @cached_property
    def operations(self) -> dict[str, tuple[int, int]]:
        """For each sign, how many proofs with it were right and how many wrong."""
        tally = Counter((sign, not one.mistake) for one in self.attempts for sign in one.operations)
        return {sign: (tally[sign, True], tally[sign, False]) for sign in ALL}

    @cached_property
    def mistakes(self) -> list[tuple[Mistake, int]]:
        """The commonest first, but those that nothing explains last: they teach the least."""
        tally = Counter(attempt.mistake for attempt in self.attempts if attempt.mistake)
        return sorted(tally.most_common(), key=lambda entry: entry[0] == "other")

    @property
    def commonest_mistake(self) -> Mistake | None:
        return max(self.mistakes, key=lambda entry: entry[1], default=(None, 0))[0]

    @cached_property
    def time_bands(self) -> dict[int, int]:
        """How many answers came in the band that begins at each number of seconds."""
        tally = Counter(bisect_right(_TIME_BANDS, time, lo=1) for time in self._times)
        return {band: tally[count] for count, band in enumerate(_TIME_BANDS, 1)} if tally else {}

    def example(self, mistake: Mistake) -> tuple[Turn, Attempt]:
        return next((turn, one) for turn in self.turns for one in turn.attempts if one.mistake == mistake)

    def by_lesson(self) -> dict[int, "Figures"]:
        return self._split(turn.lesson for turn in self.turns)

    def by_activity(self) -> dict[int, "Figures"]:
        return self._split(turn.activity for turn in self.turns)

    def by_round(self) -> dict[int, "Figures"]:
        return self._split(turn.round for turn in self.turns)

    def _split(self, keys: Iterable[int]) -> dict[int, "Figures"]:
        parts: dict[int, list[Turn]] = {}
        for key, turn in zip(keys, self.turns, strict=True):
            parts.setdefault(key, []).append(turn)
        return {key: Figures(parts[key]) for key in sorted(parts)}

    @cached_property
    def _times(self) -> list[float]:
        return [attempt.seconds for attempt in self.attempts if attempt.seconds is not None]


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
