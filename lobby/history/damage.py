"""Rows that were changed behind the server's back can hold anything. History must still open."""

from lobby.refusals import Refusal

# What reading such a row may raise. The engine's own errors are all ValueErrors.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError)


def damaged() -> Refusal:
    return Refusal(
        "invalid", "What is stored of this game has been damaged, so it cannot be read back."
    )
