"""Reads a class list, however it was typed or saved."""

from nolipan.classroom.roster.model import MAX_BYTES, MAX_PUPILS, Entry, RosterError
from nolipan.classroom.roster.reader import read_roster
from nolipan.classroom.roster.text import write_roster

__all__ = ["MAX_BYTES", "MAX_PUPILS", "Entry", "RosterError", "read_roster", "write_roster"]
