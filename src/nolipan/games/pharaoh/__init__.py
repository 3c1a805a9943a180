"""Pharaoh Code as a room."""
