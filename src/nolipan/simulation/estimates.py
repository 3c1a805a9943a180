"""Figures that come from a sample, each with its 95% interval."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from nolipan.i18n.phrases import Phrase

_Z = 1.96


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Figure:
    """An estimate as it is shown. `form` is its format, and `scale` is where a bar for it would end."""

    label: Phrase
    estimate: Estimate
    form: str = ".1%"
    scale: float = 1

    @property
    def texts(self) -> tuple[str, ...]:
        """The mean, and the ends of its interval."""
        return tuple(format(value, self.form) for value in vars(self.estimate).values())


def mean_of(sample: Sequence[float]) -> Estimate:
    mean = statistics.fmean(sample)
    spread = _Z * math.sqrt(_variance(sample) / len(sample))
    return Estimate(mean, mean - spread, mean + spread)


def share_of(sample: Sequence[float]) -> Estimate:
    """Estimate the mean of values from 0 to 1, by Wilson's interval for coin tosses that vary as much."""
    share, variance = statistics.fmean(sample), _variance(sample)
    tosses = len(sample) * (share * (1 - share) / variance if variance > 1e-12 else 1)
    middle, scale = share + _Z**2 / (2 * tosses), 1 + _Z**2 / tosses
    spread = _Z * math.sqrt(share * (1 - share) / tosses + (_Z / (2 * tosses)) ** 2)
    return Estimate(share, max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale))


def _variance(sample: Sequence[float]) -> float:
    mean = statistics.fmean(sample)
    return sum((value - mean) ** 2 for value in sample) / max(1, len(sample) - 1)
