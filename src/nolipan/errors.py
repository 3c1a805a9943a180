"""The base of every error that bad input causes."""

from nolipan.i18n.phrases import Phrase


class NolipanError(ValueError):
    """Reports bad input. `code` is stable for programs, and `str()` explains the cause in English."""

    def __init__(self, code: str, reason: Phrase) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)
