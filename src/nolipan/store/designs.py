"""Saved boards and tile sets in SQL."""

import sqlalchemy as sa

from nolipan.store.tables import designs
from nolipan.store.transactions import Transactions
from nolipan.workshop.designs import Design


class SqlDesigns:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def of(self, visitor: str | None, design_id: str | None = None) -> list[Design]:
        query = sa.select(*(designs.c[name] for name in Design.__annotations__))
        query = query.order_by(designs.c.updated.desc())
        if visitor is not None:
            query = query.where(designs.c.visitor == visitor)
        if design_id is not None:
            query = query.where(designs.c.id == design_id)
        return await self._transactions.run(lambda link: [Design(*row) for row in link.execute(query)])

    async def save(self, design: Design, visitor: str) -> None:
        def write(connection: sa.Connection) -> None:
            if not connection.execute(designs.update().filter_by(id=design.id), vars(design)).rowcount:
                connection.execute(designs.insert(), {**vars(design), "visitor": visitor})

        await self._transactions.run(write)

    async def delete(self, design_id: str) -> None:
        await self._transactions.run(lambda link: link.execute(designs.delete().filter_by(id=design_id)))
