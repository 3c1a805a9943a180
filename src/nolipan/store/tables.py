"""The database's tables. Changing them takes a migration, and a test compares the two."""

import sqlalchemy as sa

REVISION = "0004"

metadata = sa.MetaData()

classes = sa.Table(
    "classes",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("key", sa.String, nullable=False, unique=True),
    sa.Column("title", sa.String, nullable=False),
    sa.Column("pupils", sa.JSON, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
)

teachers = sa.Table(
    "teachers",
    metadata,
    sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), primary_key=True),
    sa.Column("visitor", sa.String, primary_key=True, index=True),
)

# `rooms` and `members` are indexes for lists and look-ups. The truth is in `events`.
rooms = sa.Table(
    "rooms",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("code", sa.String, index=True),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    sa.Column("finished", sa.Boolean, nullable=False),
    sa.Column("contest", sa.String),
    sa.Column("score", sa.Integer),
    sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), index=True),
)

members = sa.Table(
    "members",
    metadata,
    sa.Column("room", sa.String, sa.ForeignKey("rooms.id"), primary_key=True),
    sa.Column("visitor", sa.String, primary_key=True, index=True),
)

events = sa.Table(
    "events",
    metadata,
    sa.Column("room", sa.String, sa.ForeignKey("rooms.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("data", sa.JSON, nullable=False),
    sa.Column("action", sa.String),
)

profiles = sa.Table(
    "profiles",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("visitor", sa.String, nullable=False, index=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
)

notes = sa.Table(
    "notes",
    metadata,
    sa.Column("profile", sa.String, sa.ForeignKey("profiles.id"), primary_key=True),
    sa.Column("activity", sa.String, primary_key=True),
    sa.Column("subject", sa.String, primary_key=True),
    sa.Column("step", sa.String, primary_key=True),
    sa.Column("outcome", sa.String, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("detail", sa.String, nullable=False),
)

designs = sa.Table(
    "designs",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("visitor", sa.String, nullable=False, index=True),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("text", sa.String, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
)

# Who is connected to each of the servers that share a PostgreSQL database. A backup leaves it out.
presence = sa.Table(
    "presence",
    metadata,
    sa.Column("room", sa.String, primary_key=True),
    sa.Column("server", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("visitors", sa.JSON, nullable=False),
    sa.Column("changed", sa.JSON, nullable=False),
)

# Those that are on.
switches = sa.Table("switches", metadata, sa.Column("name", sa.String, primary_key=True))
