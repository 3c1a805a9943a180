"""The pieces of work that a teacher can move to another pupil, or strike."""

from dataclasses import dataclass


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
