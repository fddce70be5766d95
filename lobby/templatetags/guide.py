"""Pictures of example throws for the rules pages."""

from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from lobby.templatetags.art import picture

register = template.Library()


@cache
def _example(faces: str, sides: int, label: str) -> SafeString:
    shown = [(face.strip("()"), face.startswith("(")) for face in faces.split()]
    dice = (
        [picture("small-die is-spare" if spare else "small-die", f"d{sides}-{face}")]
        for face, spare in shown
    )
    return format_html(
        '<span class="example-dice" role="img" aria-label="{}">{}</span>',
        label or ", ".join(face for face, _ in shown),
        format_html_join("", "{}", dice),
    )


@register.simple_tag
def dice(faces: str, sides: int = 6, label: str = "") -> SafeString:
    """Such as "3 3 3 (5) (6)", where the dice in brackets are faded because they do not count."""
    return _example(faces, sides, label)
