"""Learners' profiles and their notes, and the owner's switches."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "profiles",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("visitor", sa.String, nullable=False, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "notes",
        sa.Column("profile", sa.String, sa.ForeignKey("profiles.id"), primary_key=True),
        sa.Column("activity", sa.String, primary_key=True),
        sa.Column("subject", sa.String, primary_key=True),
        sa.Column("step", sa.String, primary_key=True),
        sa.Column("outcome", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("detail", sa.String, nullable=False),
    )
    op.create_table("switches", sa.Column("name", sa.String, primary_key=True))
