from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from games.probability.events import EVENTS
from games.probability.tally import usual_range

ONE_THROW = [event for event in EVENTS.values() if event.throws == 1]


@pytest.mark.parametrize("event", ONE_THROW, ids=lambda event: event.key)
def test_the_counting_agrees_with_trying_every_throw(event):
    throws = list(product(range(1, event.sides + 1), repeat=event.dice))
    ways = sum(event.play(faces).happened for faces in throws)
    assert (event.counting.ways, event.counting.out_of) == (ways, len(throws))
    assert event.play(event.example).happened
    cells = [*event.counting.faces, *(cell for row in event.counting.grid for cell in row)]
    assert not cells or (sum(cell.counts for cell in cells), len(cells)) == (ways, len(throws))


def test_the_chances_are_those_of_the_closed_forms():
    for total in range(2, 13):
        assert EVENTS[f"sum-{total}"].counting.chance == Fraction(6 - abs(7 - total), 36)
    # Of four faces: all different, one pair, or two pairs, times the orders.
    blanks = [4, 4 * 3 + 4, 24 + 12 * 3, 24 + 12 * 12 + 6 * 6, 4 * 60 + 12 * 30, 6 * 180]
    assert [EVENTS[f"yardkle-{n}"].counting.ways for n in range(1, 7)] == blanks


def test_a_dicezee_in_three_throws_agrees_with_following_every_throw_of_every_try():
    tables = Counter({(): Fraction(1)})
    for _ in range(3):
        after = Counter()
        for kept, chance in tables.items():
            for faces in product(range(1, 7), repeat=5 - len(kept)):
                ((face, count),) = Counter(kept + faces).most_common(1)
                after[(face,) * count] += chance / 6 ** len(faces)
        tables = after
    finished = sum(chance for kept, chance in tables.items() if len(kept) == 5)
    assert EVENTS["dicezee-3"].counting.chance == finished == Fraction(2_783_176, 6**10)


def test_a_try_keeps_the_most_alike_changes_its_mind_and_stops_at_a_dicezee():
    play = EVENTS["dicezee-3"].play
    assert play((2, 2, 1, 3, 4, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1)) == (
        ((2, 2, 1, 3, 4), (2, 2, 6, 6, 6), (6, 6, 6, 6, 6)),
        True,
    )
    assert play((3,) * 5 + (1,) * 10) == (((3,) * 5,), True)
    assert not play((1, 2, 3, 4, 5) * 3).happened


def test_the_working_for_six_dice_takes_away_each_reason_to_score():
    *_, triples, pairs = map(str, EVENTS["yardkle-6"].counting.steps)
    assert triples.startswith("2,656 of those have three or more dice the same")
    unbroken = "1,440 − 360 = 1,080".replace(" ", "\N{NO-BREAK SPACE}")
    assert pairs.endswith(f"three pairs, which scores too: {unbroken} ways are left.")


@pytest.mark.parametrize("key", ["face-6", "sum-7", "plus", "yardkle-4", "dicezee-3"])
def test_real_throws_close_in_on_the_chance_and_fewer_are_the_start_of_more(key):
    event = EVENTS[key]
    tries = list(event.tries(bytes(32), 10_000))
    low, high = usual_range(event.counting.chance, 10_000)
    spare = (high - low) / 2
    assert low - spare <= sum(each.happened for each in tries) <= high + spare
    assert list(event.tries(bytes(32), 7)) == tries[:7]
