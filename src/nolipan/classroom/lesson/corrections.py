"""Lets the teacher move, strike and merge pupils' work, during a lesson and after it, and undo that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nolipan.classroom.lesson import actions, events
from nolipan.classroom.lesson.actions import MAX_PUPILS
from nolipan.classroom.lesson.activity import Activity
from nolipan.classroom.lesson.register import Pupil, Register
from nolipan.classroom.lesson.work import Work
from nolipan.i18n.phrases import phrase
from nolipan.runtime.errors import RefusedError


@dataclass(frozen=True)
class Correction:
    """A correction that was made, with what is needed to undo it."""

    number: int
    event: events.WorkMoved | events.WorkStruck | events.PupilsMerged
    before: dict[Work, tuple[int | None, bool]]  # the pupil of each piece, and whether it was struck


class Corrections:
    """The corrections of one lesson. They are undone from the latest backwards."""

    def __init__(self, register: Register, activities: Sequence[Activity]) -> None:
        self._register = register
        self._activities = activities
        self._in_force: list[Correction] = []
        self._made = 0

    @property
    def latest(self) -> Correction | None:
        return self._in_force[-1] if self._in_force else None

    def decide(self, action: actions.Correction) -> list[events.Event]:
        match action:
            case actions.MoveWork():
                return [events.WorkMoved(self._checked(action.work), self._receiver(action.to).id)]
            case actions.StrikeWork():
                return [events.WorkStruck(self._checked(action.work))]
            case actions.Merge():
                return self._merge(self._receiver(action.pupil), self._receiver(action.into))
            case actions.UndoCorrection():
                if self.latest is None or self.latest.number != action.correction:
                    raise RefusedError("stale", phrase("Only the latest correction can be undone."))
                return self._undo(self.latest)

    def apply(self, event: events.CorrectionEvent) -> None:
        """Changes whose the work is. The activities then count their scores again."""
        if isinstance(event, events.CorrectionUndone):
            self._revert(self._in_force.pop())
            return
        if isinstance(event, events.PupilsMerged):
            changed = self._work_of(event.pupil, event.into)
        else:
            by_id = self._work_by_id()
            changed = [by_id[work_id] for work_id in event.work]
        self._made += 1
        self._in_force.append(Correction(self._made, event, {w: (w.pupil, w.struck) for w in changed}))
        for work in changed:
            match event:
                case events.WorkMoved():
                    work.pupil, work.struck = event.to, False
                case events.WorkStruck():
                    work.struck = True
                case events.PupilsMerged():
                    work.pupil = event.into
        if isinstance(event, events.PupilsMerged):
            self._register.mark_merged(event.pupil, event.into)

    def _merge(self, pupil: Pupil, into: Pupil) -> list[events.Event]:
        if pupil is into:
            raise RefusedError("same-pupil", phrase("Choose a different pupil."))
        merged = events.PupilsMerged(pupil.id, into.id, pupil.device, into.device)
        if not pupil.device:
            return [merged]
        # A child with two devices is holding the one that joined last.
        last = max((one for one in (pupil, into) if one.device), key=lambda one: one.arrival)
        return [*_unseated([pupil, into]), merged, events.Seated(into.id, last.device)]

    def _undo(self, correction: Correction) -> list[events.Event]:
        merged = correction.event
        if not isinstance(merged, events.PupilsMerged) or not merged.device:
            return [events.CorrectionUndone()]
        pupil, into = (self._register.pupils[index] for index in (merged.pupil, merged.into))
        seats = {pupil.id: merged.device, into.id: merged.into_device}
        if pupil.device or not into.device or into.device not in seats.values():
            return [events.CorrectionUndone()]  # the seats have changed hands since, and stay as they are
        others = self._register.on_device.keys() - {into.device}
        returning = [
            events.Seated(index, device)
            for index, device in seats.items()
            if device == into.device or (device and device not in others and len(others) + 2 <= MAX_PUPILS)
        ]
        return [*_unseated([into]), events.CorrectionUndone(), *returning]

    def _revert(self, correction: Correction) -> None:
        if isinstance(merged := correction.event, events.PupilsMerged):
            self._register.mark_merged(merged.pupil, None)
            # What the child has done since the merge goes back with them.
            for work in self._work_of(merged.into):
                if merged.device and work.device == merged.device:
                    work.pupil = merged.pupil
        for work, (pupil, struck) in correction.before.items():
            work.pupil, work.struck = pupil, struck

    def _receiver(self, index: int) -> Pupil:
        pupil = self._register.pupil(index)
        if pupil.merged_into is not None:
            raise RefusedError("stale", phrase("{name} has already been merged.", name=pupil.label))
        return pupil

    def _checked(self, work_ids: Sequence[str]) -> tuple[str, ...]:
        by_id = self._work_by_id()
        if not all(work_id in by_id and by_id[work_id].pupil is not None for work_id in work_ids):
            raise RefusedError("no-such-work", phrase("That answer is not in this lesson."))
        return tuple(dict.fromkeys(work_ids))

    def _work_by_id(self) -> dict[str, Work]:
        return {
            work_id(place, key): work
            for place, activity in enumerate(self._activities)
            for key, work in activity.work.items()
        }

    def _work_of(self, *pupils: int) -> list[Work]:
        return [work for work in self._work_by_id().values() if work.pupil in pupils]


def work_id(activity: int, key: tuple[int, ...]) -> str:
    """Names a piece of work in messages and in the log, by its activity and its key there."""
    return ".".join(map(str, (activity, *key)))


def _unseated(pupils: Iterable[Pupil]) -> list[events.Event]:
    return [events.Seated(pupil.id, None, "merged") for pupil in pupils if pupil.device]
