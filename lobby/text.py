"""The one cleaner for what people type, so that both databases and every page can hold it."""

import unicodedata

from lobby.refusals import Refusal

NAME_LENGTH = 24
# Folding can lengthen a name: one Arabic ligature becomes 18 letters.
NAME_KEY_LENGTH = 200

# Persian and Indic spelling and emoji need the joiners; other format characters only hide things.
_JOINERS = "\u200c\u200d"
# Letters and symbols by category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_HIDDEN_CATEGORIES = {"Cc", "Cf", "Cs"}


def clean_text(text: str) -> str:
    """One line of text: composed, single-spaced, with no control or direction characters."""
    shown = "".join(
        char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or (unicodedata.category(char) not in _HIDDEN_CATEGORIES and char not in _BLANKS)
    )
    return unicodedata.normalize("NFC", " ".join(shown.split()))


def name_key(name: str) -> str:
    """What two names share when they differ only in case, spacing or invisible marks."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(char for char in folded if not _is_invisible(char))[:NAME_KEY_LENGTH]


def clean_name(text: str) -> str:
    """A person's name, or a refusal that says what is wrong with it."""
    name = clean_text(text)
    if all(unicodedata.category(char).startswith("M") for char in name_key(name)):
        raise Refusal("invalid", "Type a name first.")
    if len(name) > NAME_LENGTH:
        raise Refusal("invalid", f"That name is too long. Use {NAME_LENGTH} letters at most.")
    return name


def _is_invisible(char: str) -> bool:
    return char.isspace() or char in _JOINERS or "\ufe00" <= char <= "\ufe0f" or char == "\u034f"
