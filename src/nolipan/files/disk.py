"""Reads and writes the files that a user names by path, and words the errors."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import Phrase, phrase

# The system explains in English, so the usual causes are worded here.
_CAUSES = {
    errno.ENOENT: phrase("There is no such file."),
    errno.EISDIR: phrase("It is a folder."),
    errno.EACCES: phrase("Permission was denied."),
    errno.ENOSPC: phrase("The disk is full."),
}


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """Open a file for reading. Raises `NolipanError` (`cannot-read`) if opening or reading it fails."""
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        reason = phrase("Cannot read {path}: {cause}", path=path, cause=_cause_of(error))
        raise NolipanError("cannot-read", reason) from error


def read_file(path: Path, most: int) -> bytes:
    """Return the start of a file: up to `most` bytes and one more, so that the caller can tell a long one."""
    with reading(path) as file:
        return file.read(most + 1)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Write a file atomically: yield a draft beside it, then sync the draft to disk and rename it.

    If the block fails, the file stays as it was. A `private` draft has an unguessable name, and only
    its owner may read it. Raises `NolipanError` (`cannot-write`) in place of any `OSError`.
    """
    draft = Path(f"{path}.{os.urandom(4).hex()}.part" if private else f"{path}.part")
    try:
        if private:
            draft.touch(0o600, exist_ok=False)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def check_is_new(path: Path) -> None:
    """Raise `NolipanError` (`file-exists`) if anything has this path already."""
    if os.path.lexists(path):
        raise NolipanError("file-exists", phrase("{path} already exists. Choose another name.", path=path))


def is_path(text: str) -> bool:
    """Tell whether an argument names a file rather than a built-in board or tile set."""
    return text.lower().endswith(".toml") or os.path.isfile(text)  # noqa: PTH113 - Path raises for a long text


def cannot_write(path: Path, error: OSError) -> NolipanError:
    """Return the error that says why a file or folder could not be written."""
    cause = phrase("There is no such folder.") if error.errno == errno.ENOENT else _cause_of(error)
    return NolipanError("cannot-write", phrase("Cannot write {path}: {cause}", path=path, cause=cause))


def _cause_of(error: OSError) -> Phrase | str:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))
