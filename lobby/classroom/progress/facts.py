"""Which number facts are known, which are shaky and which are not yet met."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from heapq import nsmallest
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from games.messages import Message
from lobby.classroom.practice.skills import SKILLS, Fact, facts_of
from lobby.models import Pupil
from lobby.models.practice import FactTally

# Sums within 100 are worked out, not remembered, and there are thousands of them.
GRID_SKILLS = ("add_20", "subtract_20", "times", "hundreds")
# A fact is shaky for a class if it is for one in this many of those who have met it.
ONE_IN = 3
MOST_LISTED = 12


class Cell(NamedTuple):
    """One fact, and for how many pupils it is shaky."""

    key: str
    state: str = "unmet"
    shaky: int = 0

    @property
    def fact(self) -> Fact:
        return Fact.from_key(self.key)


@dataclass(frozen=True)
class FactGrid:
    skill: str
    # Those that have been met, by key.
    met: dict[str, Cell]

    @property
    def label(self) -> Message:
        return SKILLS[self.skill]

    @property
    def sign(self) -> str:
        return next(iter(_facts(self.skill).values())).sign

    @property
    def drawn(self) -> bool:
        return self.skill in GRID_SKILLS

    @property
    def columns(self) -> list[int]:
        return sorted({fact.a for fact in _facts(self.skill).values()})

    @property
    def rows(self) -> list[tuple[int, list[tuple[str, str, int]]]]:
        """By the second number: each fact as it is written, its state, and how many find it shaky.

        A fact is there once, so half of the square is blank.
        """
        cells = {
            (fact.a, fact.b): (fact.written, cell.state, cell.shaky)
            for fact, cell in zip(_facts(self.skill).values(), self._cells, strict=True)
        }
        columns, blank = self.columns, ("", "", 0)
        return [
            (b, [cells.get((a, b), blank) for a in columns]) for b in sorted({b for _, b in cells})
        ]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(cell.state for cell in (self._cells if self.drawn else self.met.values()))

    @property
    def shakiest(self) -> list[Cell]:
        shaky = (cell for cell in self.met.values() if cell.state == "shaky")
        return nsmallest(
            MOST_LISTED, shaky, key=lambda cell: (-cell.shaky, len(cell.key), cell.key)
        )

    @cached_property
    def _cells(self) -> list[Cell]:
        return [self.met.get(key) or Cell(key) for key in _facts(self.skill)]


def fact_grids(pupils: Collection[Pupil]) -> list[FactGrid]:
    """One for each skill in which any of them has met a fact."""
    met: defaultdict[str, dict[str, Cell]] = defaultdict(dict)
    facts = FactTally.objects.filter(pupil__in=pupils).values_list("fact", "skill")
    for key, skill, count, shaky in facts.annotate(
        count=Count("*"), shaky=Count("pk", filter=Q(known=False))
    ):
        met[skill][key] = Cell(key, "shaky" if shaky * ONE_IN >= count else "known", shaky)
    return [FactGrid(skill, met[skill]) for skill in SKILLS if skill in met]


def known_counts(pupils: Collection[Pupil]) -> dict[tuple[int, str], int]:
    """By pupil id and skill."""
    known = _tallies(pupils, known=True).values_list("pupil", "skill")
    return {(pupil, skill): count for pupil, skill, count in known.annotate(Count("pk"))}


def shaky_facts(pupils: Collection[Pupil]) -> dict[int, list[Fact]]:
    """By pupil id: a few each, the most often missed first."""
    place = Window(RowNumber(), partition_by="pupil", order_by=(F("right") - F("sums"), "fact"))
    shaky = _tallies(pupils, known=False).annotate(place=place)
    worst = shaky.filter(place__lte=MOST_LISTED).order_by("place")
    found: defaultdict[int, list[Fact]] = defaultdict(list)
    for pupil, key in worst.values_list("pupil", "fact"):
        found[pupil].append(Fact.from_key(key))
    return found


def _tallies(pupils: Collection[Pupil], *, known: bool) -> QuerySet[FactTally]:
    # Django writes `known=False` as "NOT known", which SQLite cannot look up in an index.
    return FactTally.objects.filter(pupil__in=pupils, known__in=[known])


@cache
def _facts(skill: str) -> dict[str, Fact]:
    return {fact.key: fact for facts in facts_of(skill).values() for fact in facts}
