"""The studies that profiles save from the analysis board."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("profile", sa.String, sa.ForeignKey("profiles.id"), primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("changed", sa.Double, nullable=False),
        sa.Column("revision", sa.String, nullable=False),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("text", sa.String, nullable=False),
    )
