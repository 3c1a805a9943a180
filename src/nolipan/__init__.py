"""Tusk Tactics and Pharaoh Code: `from nolipan import pharaoh, tusks`."""

from nolipan.errors import NolipanError

__all__ = ["NolipanError"]
