"""Who is in a lesson, and on which device."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from nolipan.classroom.lesson import actions, events
from nolipan.classroom.lesson.actions import MAX_PUPILS
from nolipan.classroom.roster import Entry
from nolipan.files.textfile import normalized
from nolipan.i18n.phrases import phrase
from nolipan.runtime.errors import RefusedError
from nolipan.runtime.names import bare, checked_name

MAX_NAMES = 500  # a name stays in the register when its seat is given up


@dataclass
class Pupil:
    """A name in the register, from the class list or typed, and the device that now plays under it."""

    id: int
    name: str
    listed: Entry | None = None
    device: str | None = None
    last_device: str | None = None  # stays when the seat is given up
    label: str = ""  # the name, told apart from a namesake's
    arrival: int = 0  # higher for whoever took their seat later
    removed: bool = False
    merged_into: int | None = None  # only for a typed name; a listed one stays free for its own child


@dataclass(frozen=True)
class Request:
    """A device's request for a pupil's seat, which waits for the teacher's answer."""

    number: int
    pupil: Pupil


class NameView(TypedDict):
    id: int
    name: str
    label: str
    number: int | None


class DoorNameView(NameView):
    taken: bool


class UnseatedView(TypedDict):
    why: str  # "removed", "moved" or "merged"
    name: str


class DoorView(TypedDict):
    """The screen for joining, which a device sees until it has a seat."""

    locked: bool
    asking: str | None
    moving: bool
    declined: str | None
    unseated: UnseatedView | None
    names: list[DoorNameView]


class Register:
    """The names in one lesson. It decides who may join, and which device plays under each name."""

    def __init__(self, listed: Sequence[Entry]) -> None:
        self.pupils = [Pupil(index, entry.name, entry) for index, entry in enumerate(listed)]
        self.on_device: dict[str, Pupil] = {}
        self.requests: dict[str, Request] = {}  # by the device that asks
        self.locked = False
        self._declined: dict[str, Pupil] = {}  # by the device that asked
        self._once_seated: set[str] = set()
        self._unseated: dict[str, tuple[str, Pupil]] = {}  # why each device lost its seat, and whose it was
        self._requests_made = 0
        self._arrivals = 0
        self._relabel()

    @property
    def joined(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.device]

    @property
    def current(self) -> list[Pupil]:
        """Every pupil but the typed names that were merged into another."""
        return [pupil for pupil in self.pupils if pupil.merged_into is None]

    def enter(self, device: str, action: actions.Join | actions.Pick) -> list[events.Event]:
        if device in self.on_device:
            raise RefusedError("already-seated", phrase("You already have a seat."))
        if isinstance(action, actions.Join):
            return self._join(device, _required_name(action.name), namesake=action.namesake)
        if action.pupil is None:
            return [events.MoveAsked(device, None)] if device in self.requests else []
        pupil = self.pupil(action.pupil)
        return self._claim(device, self._after_merges(pupil))

    def command(self, action: actions.RegisterCommand) -> list[events.Event]:
        if isinstance(action, actions.Rename):
            return [events.Renamed(self.pupil(action.pupil).id, _required_name(action.name))]
        if isinstance(action, actions.Remove):
            return [events.Seated(self.pupil(action.pupil).id, None, "removed")]
        for device, request in self.requests.items():
            if request.number == action.request:
                if not action.allow:
                    return [events.MoveAsked(device, None, declined=True)]
                if not request.pupil.device:
                    self._check_not_full()
                return [events.Seated(request.pupil.id, device)]
        raise RefusedError("stale", phrase("That request is no longer waiting."))

    def apply(self, event: events.RegisterEvent) -> None:
        match event:
            case events.PupilAdded(name):
                self.pupils.append(Pupil(len(self.pupils), name))
                self._relabel()
            case events.Renamed(index, name):
                self.pupils[index].name = name
                self._relabel()
            case events.Seated(index, device, why):
                self._seat(self.pupils[index], device, why)
            case events.MoveAsked(device, None, declined):
                request = self.requests.pop(device)
                if declined:
                    self._declined[device] = request.pupil
            case events.MoveAsked(device, int(index)):
                self._declined.pop(device, None)
                self._requests_made += 1
                self.requests[device] = Request(self._requests_made, self.pupils[index])
            case events.Locked(locked):
                self.locked = locked

    def mark_merged(self, index: int, into: int | None) -> None:
        """Retires a typed name, so that typing it again leads to `into`. None brings the name back."""
        if not self.pupils[index].listed:
            self.pupils[index].merged_into = into
            self.requests = {asker: r for asker, r in self.requests.items() if r.pupil.id != index}
            self._relabel()

    def door_view(self, device: str) -> DoorView:
        """What a device without a seat sees: the names that it may pick."""
        request, declined = self.requests.get(device), self._declined.get(device)
        unseated = self._unseated.get(device)
        return {
            "locked": self.locked,
            "asking": request.pupil.label if request else None,
            "moving": bool(request and request.pupil.device),
            "declined": declined.label if declined else None,
            "unseated": {"why": unseated[0], "name": unseated[1].label} if unseated else None,
            "names": [
                {**self.name_view(pupil), "taken": bool(pupil.device)}
                for pupil in self.current
                if pupil.device or (self._may_return(device, pupil) if self.locked else pupil.listed)
            ],
        }

    def name_view(self, pupil: Pupil) -> NameView:
        return {
            "id": pupil.id,
            "name": pupil.name,
            "label": pupil.label,
            "number": pupil.listed.number if pupil.listed else None,
        }

    def _seat(self, pupil: Pupil, device: str | None, why: events.Departure | None) -> None:
        if pupil.device and (device or why in ("removed", "merged")):
            self._unseated[pupil.device] = why or "moved", pupil
        pupil.device, pupil.removed = device, not device and why in ("removed", None)
        if device:
            self._arrivals += 1
            pupil.last_device, pupil.arrival = device, self._arrivals
            self._once_seated.add(device)
            self._declined.pop(device, None)
            self._unseated.pop(device, None)
        self.on_device = {one.device: one for one in self.pupils if one.device}
        # Whoever else asked for this seat sees it taken, or free, and chooses again.
        self.requests = {
            asker: request
            for asker, request in self.requests.items()
            if asker != device and request.pupil is not pupil
        }

    def _join(self, device: str, name: str, *, namesake: bool) -> list[events.Event]:
        known = (self._after_merges(pupil) for pupil in self.pupils if folded(pupil.name) == folded(name))
        same = list({pupil.id: pupil for pupil in known}.values())
        # A typed name that was removed is not offered for picking, so typing it again must find it.
        free = [pupil for pupil in same if not pupil.device and (len(same) == 1 or not pupil.listed)]
        if free:
            return self._claim(device, free[0])
        if same and not namesake:
            raise RefusedError("name-taken", phrase("That name is already here. If it is you, tap it."))
        self._check_room()
        if len(self.pupils) >= MAX_NAMES:
            reason = phrase("This lesson has had {most} names, which is the limit.", most=MAX_NAMES)
            raise RefusedError("too-many-names", reason)
        return [events.PupilAdded(name), events.Seated(len(self.pupils), device)]

    def _after_merges(self, pupil: Pupil) -> Pupil:
        while pupil.merged_into is not None:
            pupil = self.pupils[pupil.merged_into]
        return pupil

    def _claim(self, device: str, pupil: Pupil) -> list[events.Event]:
        # Locking after a removal must still keep a nuisance out, so the way back is by the teacher.
        if pupil.device or (self.locked and self._may_return(device, pupil)):
            return [events.MoveAsked(device, pupil.id)]
        self._check_room()
        return [events.Seated(pupil.id, device)]

    def _may_return(self, device: str, pupil: Pupil) -> bool:
        """Whether this name or device has been in the lesson before. The lock is only for newcomers."""
        if pupil.listed:
            return pupil.last_device is not None or device in self._once_seated
        return pupil.last_device == device

    def _check_room(self) -> None:
        if self.locked:
            raise RefusedError("locked", phrase("The teacher has locked this class."))
        self._check_not_full()

    def _check_not_full(self) -> None:
        if len(self.on_device) >= MAX_PUPILS:
            raise RefusedError("class-full", phrase("This class is full: it seats {most}.", most=MAX_PUPILS))

    def pupil(self, index: int) -> Pupil:
        if index not in range(len(self.pupils)):
            raise RefusedError("no-such-pupil", phrase("That pupil is not in this class."))
        return self.pupils[index]

    def _relabel(self) -> None:
        by_name: dict[str, list[Pupil]] = {}
        for pupil in self.current:
            by_name.setdefault(folded(pupil.name), []).append(pupil)
        for same in by_name.values():
            for place, pupil in enumerate(same):
                mark = pupil.listed.number if pupil.listed else chr(ord("A") + place % 26)
                pupil.label = f"{pupil.name} ({mark})" if len(same) > 1 else pupil.name


def folded(name: str) -> str:
    """Return a name in a form that ignores case, spacing, letter width and invisible characters."""
    return "".join(normalized("NFKC", bare(name)).casefold().split())


def _required_name(text: str) -> str:
    if not (name := checked_name(text)):
        raise RefusedError("no-name", phrase("Type a name."))
    return name
