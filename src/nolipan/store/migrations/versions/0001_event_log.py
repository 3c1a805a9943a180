"""Classes and their teachers; rooms, their members and their events."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "classes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("pupils", sa.JSON, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "teachers",
        sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), primary_key=True),
        sa.Column("visitor", sa.String, primary_key=True, index=True),
    )
    op.create_table(
        "rooms",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("code", sa.String, index=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("contest", sa.String),
        sa.Column("score", sa.Integer),
        sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), index=True),
    )
    op.create_table(
        "members",
        sa.Column("room", sa.String, sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("visitor", sa.String, primary_key=True, index=True),
    )
    op.create_table(
        "events",
        sa.Column("room", sa.String, sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("action", sa.String),
    )
