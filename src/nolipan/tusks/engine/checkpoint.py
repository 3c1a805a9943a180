"""Saves the costliest proofs to a file, so that a long solve can resume after an interruption."""

import json
import zipfile
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nolipan.errors import NolipanError
from nolipan.files.disk import reading, replacing
from nolipan.i18n.phrases import phrase
from nolipan.tusks.board_file import board_to_data
from nolipan.tusks.engine.compiled.loading import Table
from nolipan.tusks.engine.compiled.table import EFFORT_MASK, EFFORT_SHIFT
from nolipan.tusks.position import Position

# A change to the hashes or to the facts in `table.py` takes a new format.
FORMAT = 1
_LEAST_EFFORT = 9  # a proof of under 256 nodes is quicker to find again
_STRIDE = 1 << 18  # buckets at a time, so that saving needs little memory beside the table


class Checkpoint:
    """The file that holds one position's proofs.

    Creating it loads the file into the table, if the file exists, and saves at once to check that it can.
    """

    def __init__(self, path: Path, position: Position, table: Table) -> None:
        self._path, self._table = path, table
        self._subject = json.dumps([str(position), board_to_data(position.board)])
        if path.exists():
            self._load()
        self.save()

    def save(self) -> None:
        rows = []
        for start in range(0, len(self._table), _STRIDE):
            part = self._table[start : start + _STRIDE].reshape(-1, 2)
            kept = np.flatnonzero(_effort(part[:, 1]) >= _LEAST_EFFORT)
            rows.append(np.column_stack([(start + kept // 4).astype(np.uint64), part[kept]]))
        with replacing(self._path) as file:
            entries = np.concatenate(rows)
            np.savez(file, format=FORMAT, subject=self._subject, buckets=len(self._table), entries=entries)

    def _load(self) -> None:
        with reading(self._path) as file:
            try:
                with np.lib.npyio.NpzFile(file) as stored:
                    if known := int(stored["format"]) == FORMAT:
                        subject, buckets = str(stored["subject"]), int(stored["buckets"])
                        entries = stored["entries"]
            except (KeyError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
                reason = phrase(
                    "{path} is not a checkpoint, or is damaged. Choose another name.", path=self._path
                )
                raise NolipanError("bad-checkpoint", reason) from error
        if not known:
            raise NolipanError(
                "newer-format", phrase("{path} was saved by a newer version of Nolipan.", path=self._path)
            )
        if subject != self._subject:
            reason = phrase(
                "{path} is the checkpoint of another position. Choose another name.", path=self._path
            )
            raise NolipanError("other-checkpoint", reason)
        _refill(self._table, buckets, entries)


def _effort(words: NDArray[np.uint64]) -> NDArray[np.int64]:
    return (words.view(np.int64) >> EFFORT_SHIFT) & EFFORT_MASK


def _refill(table: Table, old_buckets: int, entries: NDArray[np.uint64]) -> None:
    """Put saved entries into the table.

    If its size differs, each goes to every bucket that its hash might pick.
    """
    old, size = entries[:, 0], np.uint64(len(table))
    first = (old * size // np.uint64(old_buckets)).astype(np.int64)
    last = (((old + np.uint64(1)) * size - np.uint64(1)) // np.uint64(old_buckets)).astype(np.int64)
    copies = last - first + 1
    source = np.repeat(np.arange(len(entries)), copies)
    bucket = first[source] + np.arange(len(source)) - np.repeat(copies.cumsum() - copies, copies)
    order = np.lexsort((-_effort(entries[source, 2]), bucket))
    source, bucket = source[order], bucket[order]
    place = np.arange(len(bucket)) - np.searchsorted(bucket, bucket)
    fits = place < 4
    table.reshape(-1, 4, 2)[bucket[fits], place[fits]] = entries[source[fits], 1:]
