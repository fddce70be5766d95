"""How well each seat of a finished game chose, for the class report."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Quality:
    decisions: int
    best: int


def decision_quality(game: Any) -> dict[int, Quality] | None:
    return None
