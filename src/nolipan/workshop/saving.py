"""Decides what saving a design does, so that nothing is stored twice or overwritten unseen."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.workshop.designs import MAX_DESIGNS, Design

_ID_LENGTH = 20


class ChangedError(NolipanError):
    """The stored design is no longer the one that the draft began from."""

    def __init__(self, stored: Design) -> None:
        reason = phrase(
            "“{name}” was saved again after this draft was begun, perhaps in another tab.", name=stored.name
        )
        super().__init__("design-changed", reason)
        self.stored = stored


@dataclass(frozen=True)
class Origin:
    """What a draft began from: a design's `key` and its `revision`. With no revision, nothing is checked."""

    key: str = ""
    revision: str | None = None

    def decide(self, new: Design, own: Sequence[Design]) -> Design:
        """Return what to store for a visitor who has `own`. Raise if that would lose work, or is too much."""
        by_id = {design.id: design for design in own if design.kind == new.kind}
        # The second is found when a draft is sent again because the answer to its first save was lost.
        if stored := by_id.get(self.key) or by_id.get(new.id):
            if stored.text != new.text and self.revision not in (None, stored.revision):
                raise ChangedError(stored)
            return replace(new, id=stored.id)
        if same := next((design for design in own if design.text == new.text), None):
            return replace(new, id=same.id)
        if len(own) >= MAX_DESIGNS:
            reason = phrase(
                "A workshop holds {most} boards and tile sets. Delete one first.", most=MAX_DESIGNS
            )
            raise NolipanError("too-many-designs", reason)
        return new


def new_id(visitor: str, kind: str, draft_id: str) -> str:
    """Return an id for a new design: always the same for one draft, and never another visitor's."""
    seed = f"{visitor} {kind} {draft_id or secrets.token_hex()}"
    return hashlib.sha256(seed.encode()).hexdigest()[:_ID_LENGTH]


def is_saved(key: str) -> bool:
    """Tell a stored design's id from the name of a built-in one."""
    return len(key) == _ID_LENGTH and key.isascii() and key.isalnum()
