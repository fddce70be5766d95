from collections import Counter
from itertools import product
from math import comb, factorial

import pytest

from games.dicezee.scoring import UPPER, score

THROWS = list(product(range(1, 7), repeat=5))


def exactly(alike):
    """Throws in which one given face shows so many times."""
    return comb(5, alike) * 5 ** (5 - alike)


# Throws of five dice that show all of four given faces, by inclusion and exclusion.
WITH_FOUR_FACES = sum((-1) ** gone * comb(4, gone) * (6 - gone) ** 5 for gone in range(5))


@pytest.mark.parametrize(
    ("box", "points", "throws"),
    [
        ("full_house", 25, 6 * 5 * comb(5, 3)),
        # Three rows of four; each of the two rows of five holds two of them.
        ("small_straight", 30, 3 * WITH_FOUR_FACES - 2 * factorial(5)),
        ("large_straight", 40, 2 * factorial(5)),
        ("dicezee", 50, 6),
    ],
)
def test_how_many_of_all_throws_fit_a_box_of_fixed_worth(box, points, throws):
    assert Counter(score(box, dice) for dice in THROWS) == {points: throws, 0: 7776 - throws}


@pytest.mark.parametrize(
    ("box", "throws"),
    [
        ("three_kind", 6 * (exactly(3) + exactly(4) + exactly(5))),
        ("four_kind", 6 * (exactly(4) + exactly(5))),
        ("chance", 7776),
    ],
)
def test_how_many_of_all_throws_fit_a_box_that_adds_all_dice(box, throws):
    assert Counter(score(box, dice) / sum(dice) for dice in THROWS) == Counter(
        {1: throws, 0: 7776 - throws}
    )


@pytest.mark.parametrize(("face", "box"), list(enumerate(UPPER, 1)))
def test_an_upper_box_over_all_throws_is_binomial(face, box):
    assert Counter(score(box, dice) for dice in THROWS) == {n * face: exactly(n) for n in range(6)}


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ((3, 3, 3, 5, 6), "three_kind", 20),
        ((3, 3, 3, 5, 6), "threes", 9),
        ((3, 3, 3, 5, 6), "four_kind", 0),
        ((3, 5, 3, 5, 3), "full_house", 25),
        ((4, 4, 4, 4, 4), "full_house", 0),
        ((3, 2, 1, 3, 4), "small_straight", 30),
        ((6, 2, 4, 3, 5), "small_straight", 30),
        ((1, 2, 3, 5, 6), "small_straight", 0),
        ((1, 3, 4, 5, 6), "large_straight", 0),
    ],
)
def test_what_a_throw_scores(dice, box, points):
    assert score(box, dice) == points
