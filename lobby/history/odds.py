"""Whether a die's faces have come up as evenly as a fair die's would."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, exp, lgamma, log, sqrt

# With fewer throws of each face expected, the test means nothing.
LEAST_EXPECTED = 5


@dataclass(frozen=True)
class ChiSquare:
    statistic: float
    freedom: int

    @property
    def chance(self) -> float:
        """How often a fair die would be at least this uneven: the p-value."""
        half = self.statistic / 2
        if half == 0:
            return 1.0
        odd = self.freedom % 2
        chance = erfc(sqrt(half)) if odd else 0.0
        for degrees in range(odd, self.freedom, 2):
            chance += exp(degrees / 2 * log(half) - half - lgamma(degrees / 2 + 1))
        return min(chance, 1.0)


def chi_square(faces: Sequence[int]) -> ChiSquare | None:
    """Pearson's test of these counts against equal odds, or None if they are too few."""
    if not faces or (expected := sum(faces) / len(faces)) < LEAST_EXPECTED:
        return None
    return ChiSquare(sum((seen - expected) ** 2 for seen in faces) / expected, len(faces) - 1)
