import hmac
from collections import Counter

import pytest

from games import commitment, cup, new_seed
from games.dice import throw

SEED = bytes(range(32))


def test_the_published_vectors():
    assert throw(SEED, 0, 6, 6) == (4, 1, 5, 2, 4, 6)
    assert cup(SEED, 2)(1, 12) == (11,)
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_each_seed_is_new_and_32_bytes():
    seeds = {new_seed() for _ in range(20)}
    assert len(seeds) == 20
    assert {len(seed) for seed in seeds} == {32}


@pytest.mark.parametrize("sides", [6, 12])
def test_bytes_from_252_are_skipped_and_the_next_block_follows(sides):
    stream = b"".join(hmac.digest(SEED, b"7:%d" % block, "sha256") for block in range(100))
    assert {251, 252, 255} <= set(stream)
    faces = tuple(byte % sides + 1 for byte in stream if byte < 252)
    assert throw(SEED, 7, len(faces), sides) == faces


# The limits are chi-squared at p = 0.001.
@pytest.mark.parametrize(("dice", "sides", "limit"), [(6, 6, 20.5), (1, 12, 31.3)])
def test_every_face_turns_up_at_its_rate(dice, sides, limit):
    counts = Counter(face for move in range(24_000) for face in throw(SEED, move, dice, sides))
    fair = counts.total() / sides
    assert sorted(counts) == list(range(1, sides + 1))
    assert sum((count - fair) ** 2 / fair for count in counts.values()) < limit
