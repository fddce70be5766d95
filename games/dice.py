"""The only place where dice are made. A game's seed decides them all, so anyone can check them."""

import hashlib
import hmac
import secrets
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice

SEED_BYTES = 32

# Given how many dice and how many sides, their faces.
Cup = Callable[[int, int], tuple[int, ...]]


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def commitment(seed: bytes) -> str:
    """What players see from the start: it binds the server to the seed without showing it."""
    return hashlib.sha256(seed).hexdigest()


def throw(seed: bytes, move_number: int, dice: int, sides: int) -> tuple[int, ...]:
    # Bytes past the last whole multiple of `sides` would favour the low faces.
    fair = 256 - 256 % sides
    faces = (byte % sides + 1 for byte in _bytes(seed, move_number) if byte < fair)
    return tuple(islice(faces, dice))


def cup(seed: bytes, move_number: int) -> Cup:
    """The dice of one move of a game."""
    return partial(throw, seed, move_number)


def _bytes(seed: bytes, move_number: int) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(seed, f"{move_number}:{block}".encode(), "sha256")
