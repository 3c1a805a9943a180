"""Opens a database with the kind of log that suits it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from nolipan.store.database import Place, open_database
from nolipan.store.log import SqlLog
from nolipan.store.transactions import Transactions


@contextmanager
def opened(place: Place) -> Iterator[tuple[Transactions, SqlLog]]:
    with closing(Transactions(open_database(place))) as transactions:
        if not transactions.shared:
            yield transactions, SqlLog(transactions)
            return
        from nolipan.store.shared_log import SharedLog  # it needs the extra

        with closing(SharedLog(transactions)) as log:
            yield transactions, log
