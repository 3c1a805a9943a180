from pathlib import Path

from nolipan.tusks import engine
from nolipan.tusks.engine.compiled.loading import shipped_weights
from training.__main__ import Generation, Proofs, Run

SCHEDULE = [Generation(shards=1, nodes=20, history=number, epochs=1, walks=20) for number in range(2)]


def test_a_run_that_was_stopped_ends_with_the_same_weights(tmp_path):
    def train(seed):
        run = Run(tmp_path, seed, games=6, schedule=SCHEDULE)
        return run.teach_proofs("most-herds", run.train()["most-herds"], Proofs(walks=20, positions=300))

    whole = train(1)
    for path in (tmp_path / "seed-1").glob("1-[ms]*"):
        path.unlink()
    for first, resumed, other, shipped in zip(
        whole, train(1), train(2), shipped_weights("most-herds"), strict=True
    ):
        assert (first == resumed).all()
        assert (first != other).any()
        assert first.shape == shipped.shape


def test_the_weights_stay_under_5_mb():
    sizes = [path.stat().st_size for path in Path(engine.__file__).with_name("weights").iterdir()]
    assert len(sizes) == 2
    assert sum(sizes) < 5_000_000
