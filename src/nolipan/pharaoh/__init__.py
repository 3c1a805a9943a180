"""Pharaoh Code (파라오 코드): judging proofs, finding solutions and counting odds."""

from nolipan.pharaoh.chances import odds
from nolipan.pharaoh.dice import DiceError
from nolipan.pharaoh.solver import solutions
from nolipan.pharaoh.verdict import Verdict, judge

__all__ = ["DiceError", "Verdict", "judge", "odds", "solutions"]
