import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from nolipan.store import tables
from nolipan.store.database import FILE_NAME, engine_for, open_database, postgres_address, upgrade
from tests.store.rows import everything_in
from tests.support.refusals import refused


@pytest.mark.parametrize("first", [None, "0001"])
def test_a_new_database_and_a_migrated_one_have_the_schema(place, first):
    if first:
        old = engine_for(place)
        with old.begin() as connection:
            upgrade(connection, first)
        old.dispose()
    engine = open_database(place)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, tables.metadata) == []
        assert context.get_current_revision() == tables.REVISION
    engine.dispose()


def test_a_newer_database_is_refused_untouched(place):
    engine = engine_for(place)
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    engine.dispose()
    files = list(place.iterdir()) if engine.name == "sqlite" else []
    before = everything_in(place), [file.read_bytes() for file in files]
    with refused("newer-format"):
        open_database(place)
    assert (everything_in(place), [file.read_bytes() for file in files]) == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / FILE_NAME).write_text("my homework " * 100)
    with refused("cannot-open"):
        open_database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "my homework " * 100


def test_servers_may_start_together_on_an_empty_postgresql(new_place):
    place = new_place("postgresql")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: open_database(place).dispose(), range(4)))
    assert everything_in(place)["alembic_version"] == [{"version_num": tables.REVISION}]


def test_a_database_that_is_not_there_is_named_without_its_password(postgres):
    address = f"postgres://nolipan:hunter2@127.0.0.1:{postgres.port}/absent?password=hunter2"
    with refused("cannot-open") as raised:
        open_database(postgres_address(address))
    assert '"absent" does not exist' in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "text", ["games.db", "sqlite:///games.db", "mysql://a:hunter2@b/c", "postgresql://b:x/c"]
)
def test_any_other_address_is_refused(text):
    with refused("bad-database") as raised:
        postgres_address(text)
    assert "hunter2" not in str(raised.value)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_a_new_folder_is_closed_to_other_users(tmp_path):
    open_database(tmp_path / "new").dispose()
    assert (tmp_path / "new").stat().st_mode & 0o777 == 0o700
