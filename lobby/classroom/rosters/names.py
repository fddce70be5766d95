"""A pupil's name, from one cell or from two."""

import html
import re
from dataclasses import dataclass
from itertools import takewhile

from lobby.classroom.rosters import vocabulary as words
from lobby.text import clean_text

# Anchored and possessive, or a cell full of @ signs would take seconds.
_EMAIL = re.compile(r"(?<![^\s,])[^\s,@]++@[^\s,.]++\.[^\s,]++")
# Left by systems that export their web pages, as in "O&#39;Neil".
_ENTITY = re.compile(r"&#?\w+;")
_ID_IN_BRACKETS = re.compile(r"[(\[]#?\d{3,}[)\]]")
_LIST_MARKS = re.compile(r"^(?:[#(]?\d+(?:[.):]| ) ?|[-*–—] |[•·▪◦●☐] ?)+")
_COMMA_BEFORE_SUFFIX = re.compile(r", ?(?=(?:Jn?r|Sn?r|II|III|IV)\.?(?:,|$))")
# Two capitals are more often initials, as in "AJ Smith".
_SHORTEST_SURNAME_IN_CAPITALS = 3


@dataclass(frozen=True)
class Name:
    given: str
    family: str = ""

    @property
    def full(self) -> str:
        return f"{self.given} {self.family}".strip()


def from_halves(given: str, family: str) -> Name | None:
    """The name in a first-name cell and a surname cell, or None if they name no pupil."""
    given, family = (tidy(half.replace(",", " ")) for half in (given, family))
    if not given:
        return from_cell(family) if family else None
    if not family and _is_title(given):
        return None
    name = Name(given, family)
    return None if _is_label(name.full) or _is_label(f"{family} {given}".strip()) else name


def from_cell(cell: str, *, family_first: bool = False) -> Name | None:
    """The name in "First Last", "Last, First" or "LAST First", or None if it names no pupil."""
    text = _COMMA_BEFORE_SUFFIX.sub(" ", tidy(cell)).strip(", ")
    if "," in text:
        family, _, given = text.partition(",")
        return from_halves(given, family)
    if not text or _is_label(text) or _is_title(text):
        return None
    parts = text.split()
    capitals = list(takewhile(str.isupper, parts))
    surname = " ".join(capitals)
    if capitals != parts and _is_surname(surname) and parts[len(capitals)].istitle():
        given, family = " ".join(parts[len(capitals) :]), surname
    elif family_first:
        given, family = parts[-1], " ".join(parts[:-1])
    else:
        given, family = parts[0], " ".join(parts[1:])
    # A half with no letters, as in "Sam 2", cannot stand alone.
    return from_halves(given, family) if tidy(given) and tidy(family) else from_halves(text, "")


def tidy(cell: str) -> str:
    """A cell without numbering, addresses or quotation marks. Empty if no letter is left."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    text = clean_text(text).replace('"', "").replace(";", " ")
    text = clean_text(_ID_IN_BRACKETS.sub("", _EMAIL.sub("", text)))
    text = _LIST_MARKS.sub("", text)
    return text if any(map(str.isalpha, text)) else ""


def _is_surname(capitals: str) -> bool:
    return "." not in capitals and sum(map(str.isalpha, capitals)) >= _SHORTEST_SURNAME_IN_CAPITALS


def _is_title(text: str) -> bool:
    return not words.TITLE_WORDS.isdisjoint(words.words_of(text))


def _is_label(text: str) -> bool:
    """Such as "Points Possible", "Teacher: Pat", "Year 4" or "4B"."""
    first, second, *_ = *words.words_of(text), "", ""
    return (
        "".join(words.words_of(text)) in words.NOT_PUPILS
        or ": " in f"{text} "
        or text[0] == "#"
        or text[0].isdigit()
        or (first in words.NUMBERED_TITLES and second[:1].isdigit())
    )
