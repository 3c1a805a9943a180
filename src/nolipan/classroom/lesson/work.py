"""The pieces of work that a teacher can move to another pupil, or strike."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from nolipan.i18n.phrases import Phrase

WorkKey = tuple[int, ...]  # names a piece of work within its activity, and is stored in corrections


@dataclass(eq=False, slots=True)
class Work:
    """One pupil's part in one round of Pharaoh Code, or in one game of a tournament.

    It exists even if the pupil did nothing, since a round without an answer is reported too.
    """

    pupil: int | None  # None once a name that had not played was given back
    device: str | None  # where the pupil was when the round or game began
    played: bool = False
    struck: bool = False

    @property
    def owner(self) -> int | None:
        """The pupil for whom this counts, if it counts for anyone."""
        return None if self.struck else self.pupil


class WorkAnswerView(TypedDict):
    number: int
    colour: str
    proof: str
    verdict: str | None
    why: Phrase | None


class WorkLine(NamedTuple):
    """How the console lists a piece of work. `note` is shown in place of answers."""

    round: int
    answers: list[WorkAnswerView]
    note: Phrase | None
