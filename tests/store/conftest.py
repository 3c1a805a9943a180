from contextlib import ExitStack

import pytest

from nolipan.store.database import postgres_address
from nolipan.store.opening import opened


@pytest.fixture
def new_place(request, tmp_path_factory):
    def new(kind):
        if kind == "sqlite":
            return tmp_path_factory.mktemp("data")
        return postgres_address(request.getfixturevalue("postgres").new_database())

    return new


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request, new_place):
    return new_place(request.param)


@pytest.fixture
def store(place):
    """Its transactions and its log."""
    with ExitStack() as stack:
        yield stack.enter_context(opened(place))
