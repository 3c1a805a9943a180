"""Each connection takes a file handle. This asks the system for many, and stays calm when they run out."""

import errno
import logging
import socket
import sys
import time
from contextlib import suppress
from math import inf
from typing import Any

_MOST_FILES = 65536
_COMPLAINT_GAP_SECONDS = 60


def allow_many_files() -> None:
    """Raise this process's limit, which many systems set to 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (_MOST_FILES, most, 10240):  # macOS refuses more than the last
        if allowed < wanted <= _MOST_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return


class PatientListener(socket.socket):
    """A listening socket that ends asyncio's round of accepting at the first lack of a handle.

    Asyncio would try 2,048 times in a row, and each failure would schedule another such round.
    """

    _ran_out = False

    def accept(self) -> tuple[socket.socket, Any]:
        if self._ran_out:
            self._ran_out = False
            raise BlockingIOError
        try:
            return super().accept()
        except OSError as error:
            self._ran_out = _is_out_of_handles(error)
            raise


class OutOfHandlesFilter(logging.Filter):
    """Turns all the tracebacks that come from a lack of handles into one plain line a minute."""

    _complained = -inf

    def filter(self, record: logging.LogRecord) -> bool:
        if not (record.exc_info and _is_out_of_handles(record.exc_info[1])):
            return True
        if time.monotonic() - self._complained < _COMPLAINT_GAP_SECONDS:
            return False
        self._complained = time.monotonic()
        record.msg = (
            "The server has run out of file handles, so new connections must wait. Raise its limit of open"
            " files: ulimit -n, or LimitNOFILE under systemd."
        )
        record.args = record.exc_info = record.exc_text = None
        return True


def _is_out_of_handles(error: BaseException | None) -> bool:
    if error is None:
        return False
    return getattr(error, "errno", None) in (errno.EMFILE, errno.ENFILE) or _is_out_of_handles(
        error.__context__
    )
