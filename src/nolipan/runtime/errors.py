"""The error with which a room turns down an action or a visitor."""

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase


class RefusedError(NolipanError):
    """The room will not do this, and nothing has changed."""


def no_such_room() -> RefusedError:
    return RefusedError("no-such-room", phrase("There is no game at this link."))
