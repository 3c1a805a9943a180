"""Who is the same pupil from lesson to lesson, while the class list is corrected and renumbered."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from nolipan.classroom.lesson.register import Pupil, folded
from nolipan.classroom.lesson.rules import LessonRules
from nolipan.classroom.roster import Entry


@dataclass(frozen=True)
class Identity:
    key: str
    number: int | None
    name: str


# A line of the list, known by its newest form, with its forms from the newest to the oldest.
_Lines = dict[Entry, list[Entry]]


def identities(lessons: Sequence[LessonRules], listed: Sequence[Entry]) -> list[list[Identity]]:
    """For each lesson, those of its register. `listed` is the class's list as it is today."""
    lines: _Lines = {entry: [entry] for entry in listed}
    # Going back one lesson at a time, a name may be corrected in one week and renumbered in the next.
    traced = [_trace(lesson.register.pupils, lines) for lesson in reversed(lessons)][::-1]
    by_name: defaultdict[str, set[Entry]] = defaultdict(set)
    for line, forms in lines.items():
        for form in forms:
            by_name[folded(form.name)].add(line)
    return [_identify(lesson, found, by_name) for lesson, found in zip(lessons, traced, strict=True)]


def _trace(pupils: Sequence[Pupil], lines: _Lines) -> dict[int, Entry]:
    """The line of each listed pupil, by their id. Adds this lesson's forms to `lines`."""
    old = {pupil.id: pupil.listed for pupil in pupils if pupil.listed}
    later = {line: forms[-1] for line, forms in lines.items()}
    found = _by_name(old, later)
    for index, entry in old.items():
        if index not in found:
            names = entry.name, pupils[index].name
            corrected = (
                line
                for line, form in later.items()
                if form.number == entry.number
                and line not in found.values()
                and any(_alike(name, form.name) for name in names)
            )
            found[index] = next(corrected, entry)
        lines.setdefault(found[index], []).append(entry)
    return found


def _by_name(old: dict[int, Entry], later: dict[Entry, Entry]) -> dict[int, Entry]:
    """Namesakes keep their order, as long as there are as many of them as before."""
    groups: defaultdict[str, tuple[list[int], list[Entry]]] = defaultdict(lambda: ([], []))
    for index in sorted(old, key=lambda index: old[index].number):
        groups[folded(old[index].name)][0].append(index)
    for line in sorted(later, key=lambda line: later[line].number):
        groups[folded(later[line].name)][1].append(line)
    return {
        index: line
        for before, after in groups.values()
        if len(before) == len(after)
        for index, line in zip(before, after, strict=True)
    }


def _alike(one: str, other: str) -> bool:
    """A number may pass to a new pupil, so only a name close to the old one is a correction."""
    if _words(one) <= _words(other) or _words(other) <= _words(one):
        return True
    # One wrong letter changes a whole Hangul syllable, so a short name is also compared by its letters.
    return _likeness(one, other, "NFC") >= 0.6 or _likeness(one, other, "NFD") >= 0.75


def _words(name: str) -> set[str]:
    return set(name.casefold().split())


def _likeness(one: str, other: str, form: Literal["NFC", "NFD"]) -> float:
    first, second = (unicodedata.normalize(form, folded(name)) for name in (one, other))
    return SequenceMatcher(None, first, second).ratio()


def _identify(lesson: LessonRules, found: dict[int, Entry], by_name: dict[str, set[Entry]]) -> list[Identity]:
    """Whoever typed their name is known by it, if nobody shares it."""
    pupils = lesson.register.pupils
    here = Counter(folded((pupil.listed or pupil).name) for pupil in pupils)

    def identify(pupil: Pupil) -> Identity:
        name, line = folded(pupil.name), found.get(pupil.id)
        if line is None and here[name] == 1 and len(by_name.get(name, ())) == 1:
            (line,) = by_name[name]
        if line is None:
            key = f"typed {name}" if here[name] == 1 else f"once {lesson.id} {pupil.id}"
            return Identity(key, None, pupil.label)
        # A name given in the console stands until the list itself is corrected.
        unchanged = pupil.listed and pupil.listed.name == line.name
        return Identity(
            f"listed {line.number} {line.name}", line.number, pupil.name if unchanged else line.name
        )

    return [identify(pupil) for pupil in pupils]
