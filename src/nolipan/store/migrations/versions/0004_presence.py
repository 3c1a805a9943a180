"""Who is connected to each server, and an index for expiry."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "presence",
        sa.Column("room", sa.String, primary_key=True),
        sa.Column("server", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("visitors", sa.JSON, nullable=False),
        sa.Column("changed", sa.JSON, nullable=False),
    )
    op.create_index("ix_rooms_updated", "rooms", ["updated"])
