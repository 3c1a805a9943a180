"""Who wants to play a finished game again, and who does not."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from nolipan.games import events
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.runtime.errors import RefusedError
from nolipan.runtime.presence import GRACE_SECONDS, Presence


@dataclass
class RematchOffer:
    """An offer to play again, with the answers. A rematch needs two people, unless only one was playing."""

    asked: set[str] = field(default_factory=set)
    declined: set[str] = field(default_factory=set)
    was_made: bool = False
    profile: str | None = None  # whose the next solo game is
    room: str | None = None  # the next game, once it is open

    def ask(self, visitor: str, people: set[str], profile: str | None) -> list[events.Event]:
        """Return the events of offering or accepting a rematch. Refuse if too many have declined."""
        if visitor in self.asked:
            return []
        if not self.is_possible_for(visitor, people):
            raise RefusedError("no-rematch", phrase("There will be no rematch this time."))
        return [events.RematchAsked(visitor, profile=profile)]

    def decline(self, visitor: str) -> list[events.Event]:
        """Return the events of declining an open offer, or of withdrawing one's own."""
        return [events.RematchDeclined(visitor)] if self.is_open and visitor not in self.declined else []

    def opens_at(self, people: set[str], presence: Presence, updated: float) -> float | None:
        """Return when the next game opens, or None if it waits for an answer.

        Everyone who is connected must answer. Those who are away are waited for only briefly.
        `updated` is the time of the room's last event.
        """
        undecided = self.undecided(people)
        if not (self.is_open and _are_enough(self.asked, people)):
            return None
        if any(visitor in presence for visitor in undecided):
            return None
        return max((presence.changed.get(one, updated) + GRACE_SECONDS for one in undecided), default=updated)

    def apply(self, event: events.Event, people: set[str]) -> None:
        match event:
            case events.RematchAsked(visitor):
                self.asked.add(visitor)
                self.declined.discard(visitor)
                self.was_made, self.profile = True, event.profile
            case events.RematchDeclined(visitor) if visitor in self.asked:
                self.asked.remove(visitor)
            case events.RematchDeclined(visitor) | events.ListChanged(visitor, listed=False):
                self.asked.discard(visitor)
                self.declined.add(visitor)
                if not _are_enough(people - self.declined, people):
                    self.asked.clear()
            case events.RematchOpened(room):
                self.room = room

    @property
    def is_open(self) -> bool:
        return bool(self.asked) and self.room is None

    def awaits(self, visitor: str, people: set[str]) -> bool:
        """Return whether another's offer is waiting for this visitor's answer."""
        return self.is_open and visitor in self.undecided(people)

    def undecided(self, people: set[str]) -> set[str]:
        return people - self.asked - self.declined

    def is_possible_for(self, visitor: str, people: set[str]) -> bool:
        """Return whether enough others may still agree. Whoever declined may change their own mind."""
        return _are_enough((people - self.declined) | {visitor}, people)

    def news_for(
        self, visitor: str, names: Mapping[str, str | Phrase], away: Container[str] = ()
    ) -> Phrase | None:
        """Say how the offer stands, if that concerns the visitor. `names` has each person in the game."""
        people = set(names)

        def first_of(group: Container[str]) -> str | None:
            return next((person for person in names if person in group and person != visitor), None)

        if self.room or not self.was_made or visitor not in people:
            return None
        if self.awaits(visitor, people) and (asker := first_of(self.asked)):
            return phrase("{name} offers a rematch.", name=names[asker])
        if visitor in self.asked and (awaited := first_of(self.undecided(people))):
            if awaited in away:
                return phrase(
                    "{name} is away, and will find your offer on the home page.", name=names[awaited]
                )
            return phrase("Waiting for {name} to accept the rematch.", name=names[awaited])
        if not self.is_possible_for(visitor, people) and (decliner := first_of(self.declined)):
            return phrase("{name} does not want a rematch.", name=names[decliner])
        return None


def _are_enough(willing: set[str], people: set[str]) -> bool:
    return len(willing) >= min(2, len(people))
