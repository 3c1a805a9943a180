"""Tusk Tactics as a room."""
