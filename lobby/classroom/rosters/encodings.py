"""From bytes to text, when nobody says which encoding they are in."""

import codecs
import re
import unicodedata
from itertools import pairwise

from lobby.classroom.rosters.headings import names_a_column
from lobby.refusals import Refusal

# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Excel's "CSV" around Europe, "CSV (Macintosh)" and "CSV (MS-DOS)". A tie goes to the first.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac_roman", "cp850")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE_BYTES = 2**14


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return _strictly(data, encoding)
    even, odd = data[::2].count(0), data[1::2].count(0)
    # Without a mark, UTF-16 shows by the zero half of each plain letter and separator.
    if abs(even - odd) > 2 + len(data) // 40:
        return _strictly(data, "utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        words = {word for word in _WORD.findall(data[:_SAMPLE_BYTES]) if not word.isascii()}
        likeliest = min(_CODE_PAGES, key=lambda page: _strangeness(words, page))
        return data.decode(likeliest, "replace")


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(
            "invalid", "That file is damaged, or is not text. Save it again as “CSV UTF-8”."
        ) from None


def _strangeness(words: set[bytes], code_page: str) -> int:
    """The wrong code page gives words such as "JosŽ" and "Micha³", and spoils the headings."""
    decoded = [part for word in words for part in word.decode(code_page, "replace").split()]
    return sum(_is_strange(word) - names_a_column(word) for word in decoded)


def _is_strange(word: str) -> bool:
    word = word.lstrip("‘“„«•–—€£").rstrip("”»…°ºª€")
    for part in filter(None, re.split("(?<=.)[’´–·](?=.)", word)):
        if not part.isalpha():
            return True
        scripts = {unicodedata.name(letter).split()[0] for letter in part}
        only_accents = len(part) > 2 and not any(letter.isascii() for letter in part)
        if len(scripts) > 1 or (only_accents and scripts == {"LATIN"}):
            return True
        if not part.isupper() and any(
            second.isupper() and not (first + second).isascii() for first, second in pairwise(part)
        ):
            return True
    return False
