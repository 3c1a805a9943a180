"""What a Tusks room asks the engine."""

from nolipan.runtime.referee import Question

__all__ = ["Question"]
