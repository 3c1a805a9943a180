"""Files that a user names by path."""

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


def read_file(path: Path, most: int) -> bytes:
    """One byte over `most` is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise cannot_read(path, error) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """The file gets all that is written, durably, or stays as it was."""
    draft = Path(f"{path}.part")
    try:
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
    if os.path.lexists(path):
        raise NolipanError("file-exists", phrase("{path} already exists. Choose another name.", path=path))


def is_path(text: str) -> bool:
    """For an argument that may also be a built-in name."""
    return text.lower().endswith(".toml") or os.path.isfile(text)  # noqa: PTH113 - Path raises for a long text


def cannot_read(path: Path, error: OSError) -> NolipanError:
    return NolipanError(
        "cannot-read", phrase("Cannot read {path}: {cause}", path=path, cause=cause_of(error))
    )


def cannot_write(path: Path, error: OSError) -> NolipanError:
    return NolipanError(
        "cannot-write", phrase("Cannot write {path}: {cause}", path=path, cause=cause_of(error))
    )


def cause_of(error: OSError) -> Phrase | str:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))
