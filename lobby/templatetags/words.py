"""Numbers and moves as people read them."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.match import Step
from games.messages import Text, msg, reader, sentences
from games.words import fill
from lobby.text import isolated

register = template.Library()


@register.filter(is_safe=True)
def points(number: int) -> str:
    """Such as "4,250", with a real minus sign."""
    return reader.get().number(number).replace("-", "−")


@register.filter(is_safe=True)
def tenths(number: float) -> str:
    """Such as "4.5". Django's `floatformat` gives Arabic the comma that `points` has for 1,000."""
    return reader.get().number(number, 1)


@register.filter
def as_name(name: str) -> SafeString:
    """A player's name, marked up to stand in a sentence."""
    return format_html('<bdi class="name">{}</bdi>', name)


def with_names(words: Text, names: Sequence[str], seat: int | None, other: int | None) -> Text:
    """An account's or a moment's words, with the names of the seats that they are about."""
    seats = (("name", seat), ("other", other))
    return fill(words, **{gap: isolated(names[each]) for gap, each in seats if each is not None})


def who_played(seat: int | None, by: str) -> Text:
    """What goes before the account of a move that its player did not make."""
    if by == "clock":
        return msg("Time is up.") if seat is None else msg("The clock played for %(name)s.")
    if by == "skip" and seat is not None:
        return msg("%(name)s was skipped, so Dicehall played the turn.")
    return ""


@register.filter
def step_in_words(step: Step, names: Sequence[str]) -> Text:
    """Plain text, not markup, such as "Maya threw a plus. Plus: 9 points lost."."""
    account = step.account
    words = sentences(who_played(step.seat, step.by), account.aloud or account.text, account.note)
    return with_names(words, names, step.seat, account.other)


@register.filter
def at(items: Sequence[object], place: int) -> object:
    return items[place]
