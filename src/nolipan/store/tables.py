"""The database's tables. Changing them takes a migration, and a test compares the two.

A row with a `school_class` is erased with that class, and one with a `pupil` when that pupil leaves its list.
Salvage tells a stray row's table by the types of its columns in their order, so a new table needs an order
that no other has.
"""

import time

import sqlalchemy as sa

REVISION = "0006"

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
    sa.Column("title", sa.String),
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

pupil_levels = sa.Table(
    "pupil_levels",
    metadata,
    sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), primary_key=True),
    sa.Column("pupil", sa.String, primary_key=True),
    sa.Column("level", sa.Integer, nullable=False),
)

# What the teacher has written for each pupil's parents.
comments = sa.Table(
    "comments",
    metadata,
    sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), primary_key=True),
    sa.Column("pupil", sa.String, primary_key=True),
    sa.Column("text", sa.String, nullable=False),
)

# A class's last settings, and how far it has come in a unit.
class_plans = sa.Table(
    "class_plans",
    metadata,
    sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), primary_key=True),
    sa.Column("next_lesson", sa.Integer, nullable=False),
    sa.Column("settings", sa.JSON, nullable=False),
    sa.Column("unit", sa.String),
)

# A teacher's saved plans, which belong to no class.
units = sa.Table(
    "units",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("visitor", sa.String, nullable=False, index=True),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("data", sa.JSON, nullable=False),
)

homework = sa.Table(
    "homework",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), nullable=False, index=True),
    sa.Column("title", sa.String, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("due", sa.String),
    sa.Column("settings", sa.JSON, nullable=False),
)

# One pupil's part of a homework. In a class without a list it has a number and no `pupil`.
assignments = sa.Table(
    "assignments",
    metadata,
    sa.Column("homework", sa.String, sa.ForeignKey("homework.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), nullable=False, index=True),
    sa.Column("pupil", sa.String),
    sa.Column("link", sa.String, nullable=False),
    sa.Column("handed_in", sa.Double),
    sa.Column("answers", sa.JSON, nullable=False),
)

# Where a class's homework links open.
pocket_addresses = sa.Table(
    "pocket_addresses",
    metadata,
    sa.Column("school_class", sa.String, sa.ForeignKey("classes.id"), primary_key=True),
    sa.Column("updated", sa.Double, nullable=False, default=time.time),
    sa.Column("address", sa.String, nullable=False),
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

studies = sa.Table(
    "studies",
    metadata,
    sa.Column("profile", sa.String, sa.ForeignKey("profiles.id"), primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    # Here, because a rescue tells tables apart by their columns' types, and `designs` has its time last.
    sa.Column("changed", sa.Double, nullable=False),
    sa.Column("revision", sa.String, nullable=False),
    sa.Column("label", sa.String, nullable=False),
    sa.Column("text", sa.String, nullable=False),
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
