"""A short filter for the names that pupils type. The teacher can rename whatever it misses.

Turning away a child's real name is worse than missing a joke, so most words count only when they
stand alone: Cassandra, Essex, Dickson and Yoshito all pass.
"""

import re
import unicodedata

# No real name holds one of these.
_ANYWHERE = """
    fuck bitch asshole arsehole dickhead shithead bullshit wanker bollock nigger nigga faggot
    whore dildo vagina blowjob retard bastard scheisse arschloch putain connard mierda
"""
_ALONE = """
    anal anus arse ass boob boobies butthead butthole cock crap cum cunt dick fag fart fck fuk
    hitler idiot kkk merde moron nazi paki penis piss poo poop porn porno prick pussy puta rape
    rapist sex sexy shit shitty slut stupid tit titties turd twat wank
"""
_BEFORE = "big dumb fat jack mr my smart ur your"
_AFTER = "s face head hole bag boy girl man lord"
# Real names that spell a word when their parts are run together.
_INNOCENT = re.compile(r"\b(ana l|ana ?\d+|anu s|assmann?|dickmann?)\b", re.IGNORECASE)

_LOOK_ALIKES = str.maketrans("аеорсухкіѕ", "aeopcyxkis")
_AS_LETTERS = (str.maketrans("0134578@$!", "oieastbasi"), str.maketrans("0134578@$v", "oleastbasu"))


def _any_of(words: str, gap: str = "") -> str:
    """A pattern for these words, with letters held down ("fuuun") and gaps between them."""
    spelled = (gap.join(f"{letter}+" for letter in word) for word in words.split())
    return f"(?:{'|'.join(spelled)})"


_RUDE = re.compile(
    rf"{_any_of(_ANYWHERE)}|\b{_any_of(_ANYWHERE, ' ?')}"
    rf"|\b{_any_of(_BEFORE)}?{_any_of(_ALONE, ' ?')}{_any_of(_AFTER)}?\b"
)


def is_rude(name: str) -> bool:
    """Sees through case, accents, spacing, punctuation and digits that stand for letters."""
    letters = unicodedata.normalize("NFKD", name)
    letters = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    letters = _INNOCENT.sub("x", letters)
    plain = letters.casefold().translate(_LOOK_ALIKES)
    humps_apart = re.sub("(?<=[a-z])(?=[A-Z])", " ", letters).casefold()
    readings = [plain, humps_apart]
    unnumbered = re.sub(r"\b\d{2,}\b", "", plain)
    for word in (unnumbered, unnumbered.rstrip("0123456789!")):
        readings += [word.translate(table) for table in _AS_LETTERS]
    return any(_RUDE.search(re.sub(r"[\W\d_]+", " ", reading)) for reading in readings)
