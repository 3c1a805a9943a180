"""The process that writes reports. It imports neither the web server nor the database, to start quickly.

The server sends it an `Order`, then each lesson's events in batches, and gets back a `Receipt`.
"""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from typing import BinaryIO

from nolipan.classroom.classes import LessonLine
from nolipan.classroom.lesson.lesson import LESSONS
from nolipan.classroom.report import export, words
from nolipan.classroom.report.figures import Figures
from nolipan.classroom.report.records import Learner, pupils_and_teams, standings_of
from nolipan.classroom.report.replay import DamagedLessonError, Row
from nolipan.classroom.report.report import Report
from nolipan.errors import NolipanError
from nolipan.i18n.languages import LANGUAGES, Language, language
from nolipan.i18n.phrases import phrase
from nolipan.tusks.words import PLAYER_NAMES
from nolipan.web.common.templating import environment
from nolipan.web.teach.report.orders import LENGTH, Order, Receipt

_NICENESS = 3  # behind live rooms, but ahead of the engine, since a teacher is waiting
_MOST_ROWS_IN_MEMORY = 16_000
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000  # nearly all that a report allocates is kept or freed at once


def main() -> None:
    """Fill orders until the server closes the pipe. An order of None asks it to get ready for one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if sys.platform != "win32":
        os.nice(_NICENESS)
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            if order := pickle.load(sys.stdin.buffer):
                reply = pickle.dumps(_fill(order))

                with open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
                    pipe.write(LENGTH.pack(len(reply)) + reply)
            else:
                _warm_up()


def _warm_up() -> None:
    _ = LESSONS.events
    for code in LANGUAGES:
        _ = language(code).catalogue
        for name in ("common/parts", "teach/report/sections", "teach/report/parts", "teach/report/charts"):
            environment(language(code)).get_template(f"{name}.html")


def _fill(order: Order) -> Receipt | NolipanError:
    try:
        report = Report.read(order.choice, order.lines, _rows)
    except NolipanError as error:
        return NolipanError(error.code, error.reason)
    try:
        _write(report, order)
    except OSError as error:
        reason = phrase("The server could not write the report: {cause}", cause=error.strerror or error)
        return NolipanError("storage-failed", reason)
    menu = [Learner(one.key, one.number, one.name) for one in report.pupils]
    return Receipt(menu, report.unreadable, report.lacks_pupil)


def _rows(_line: LessonLine) -> list[Row]:
    """The next lesson's events. An empty batch ends them, and None says that the rest cannot be read."""
    rows: list[Row] = []
    while batch := pickle.load(sys.stdin.buffer):
        rows += batch
    if batch is None:
        raise DamagedLessonError
    return rows


def _write(report: Report, order: Order) -> None:
    wording = language(order.language)
    with order.file.open("wb") as file:
        if order.form == "page":
            _write_page(report, wording, file)
        elif order.form == "xlsx":
            wanted = [sheet for name, sheet in report.sheets().items() if any(sheet.rows) or name == "pupils"]
            large = sum(len(learner.turns) for learner in report.learners) > _MOST_ROWS_IN_MEMORY
            export.write_xlsx(wanted, wording, file, order.file.parent if large else None)
        else:
            export.write_csv(report.sheets()[order.form], wording, file)


def _write_page(report: Report, wording: Language, file: BinaryIO) -> None:
    pupils, teams = pupils_and_teams(report.learners)
    environment(wording).get_template("teach/report/sections.html").stream(
        report=report,
        pupils=pupils,
        teams=teams,
        tournaments=standings_of(pupils),
        figures_of=Figures,
        words=words,
        colours=PLAYER_NAMES,
    ).dump(file, "utf-8")


if __name__ == "__main__":
    main()
