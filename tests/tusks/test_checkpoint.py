import shutil
from pathlib import Path

import numpy as np
import pytest

from nolipan import NolipanError, tusks
from nolipan.tusks import Position
from nolipan.tusks.engine.limits import Watch
from nolipan.tusks.engine.searcher import Searcher
from nolipan.tusks.engine.solving import Solver

DRAWN = Position.parse("savanna YB./.YY2Y/.B2Y2../B2BYB.B/YBYY3Y/BB2.Y/BB2. y")
OTHER = Position.start("calf")


class AfterNodes:
    def __init__(self, nodes):
        self.nodes, self.searcher = nodes, None

    def is_set(self):
        return self.searcher.nodes >= self.nodes


def nodes_to_solve(checkpoint=None, memory=8, stop_at=10**12):
    cancel = AfterNodes(stop_at)
    cancel.searcher = Searcher(DRAWN.board, memory, watch=Watch(cancel=cancel))
    assert Solver(cancel.searcher, DRAWN, checkpoint=checkpoint).solve().value == 0
    return cancel.searcher.nodes


@pytest.fixture(scope="module")
def whole():
    return nodes_to_solve()


@pytest.mark.parametrize("memory", [8, 3, 21])
def test_an_interrupted_solve_goes_on_in_a_table_of_any_size(tmp_path, whole, memory):
    with pytest.raises(tusks.StoppedError):
        nodes_to_solve(tmp_path / "work", stop_at=whole // 2)
    assert nodes_to_solve(tmp_path / "work", memory) < 0.7 * whole
    assert nodes_to_solve(tmp_path / "work") < 0.05 * whole
    assert [path.name for path in tmp_path.iterdir()] == ["work"]


def test_a_checkpoint_of_format_1_still_saves_its_work(tmp_path, whole):
    copy = shutil.copy(Path(__file__).with_name("format-1.checkpoint"), tmp_path)
    assert nodes_to_solve(Path(copy)) < 0.05 * whole


def newer(path):
    with path.open("wb") as file:
        np.savez(file, format=2)


def cut_short(path):
    tusks.solve(OTHER, checkpoint=path, afresh=True)
    path.write_bytes(path.read_bytes()[:-30])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("my homework"), "not a checkpoint"),
        (Path.touch, "not a checkpoint"),
        (cut_short, "damaged"),
        (newer, "newer version"),
        (lambda path: tusks.solve(OTHER.play("a1-a2"), checkpoint=path, afresh=True), "another position"),
    ],
)
def test_a_file_that_is_something_else_is_refused_and_left_alone(tmp_path, make, cause):
    make(path := tmp_path / "work")
    before = path.read_bytes()
    with pytest.raises(NolipanError, match=cause):
        tusks.solve(OTHER, checkpoint=path, afresh=True)
    assert path.read_bytes() == before


def test_a_place_that_cannot_be_written_is_refused_before_the_work(tmp_path):
    with pytest.raises(NolipanError, match="Cannot write"):
        tusks.solve(Position.start(), checkpoint=tmp_path / "missing" / "work", afresh=True)
