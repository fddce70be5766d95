"""The stylesheets mirror themselves for Arabic, and hold no words."""

import re

from lobby.languages.extracting import ROOT

SHEETS = sorted(
    path for path in (ROOT / "static" / "css").glob("*.css") if "admin" not in path.name
)
SIDE = re.compile(r"(?<![\w-])(?:(?:margin|padding|border)-(?:top-|bottom-)?)?(?:left|right)\b")
# Where each of the four values goes that must match its mirror image.
MIRRORED = {
    **dict.fromkeys(("margin", "padding", "inset", "border-width"), (0, 3, 2, 1)),
    "border-radius": (1, 0, 3, 2),
}
# A script measured the place from the left, or it is the middle.
EITHER_WAY = re.compile(r"left: (.*var\(--x\).*|50%)")
EXCEPTIONS = {
    "input": "a browser too old for logical properties",
    "dialog, .notices": "the same",
    ".fold > summary::before": "an arrow, which is turned",
    ".die-kept::before": "a tick",
    ".pictures s": "a stroke through a number",
    ".class-sheet .scrolls": "the same shadow at both ends",
    ".odds-kind legend": "it is as wide as its box",
    ".faces .small-die": "older browsers cannot float to the start",
    '[dir="rtl"] .faces .small-die': "the same",
}


def declarations(css):
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    for selector, body in re.findall(r"([^{}]+)\{([^{}]*)\}", css):
        yield from ((selector.strip(), each.strip()) for each in body.split(";") if ":" in each)


def is_one_sided(declaration):
    name, _, value = declaration.partition(":")
    while "(" in value:
        value = re.sub(r"\([^()]*\)", "x", value)
    values = value.split()
    if name in MIRRORED and len(values) > 1:
        four = [*values, values[1]] if len(values) == 3 else (values * 2)[:4]
        return four != [four[place] for place in MIRRORED[name]]
    is_a_name = name.startswith("animation")
    return bool(SIDE.search(declaration)) and not (is_a_name or EITHER_WAY.fullmatch(declaration))


def test_no_rule_says_left_or_right():
    found = [
        (sheet.name, selector, declaration)
        for sheet in SHEETS
        for selector, declaration in declarations(sheet.read_text("utf-8"))
        if is_one_sided(declaration)
    ]
    assert [each for each in found if each[1] not in EXCEPTIONS] == [], "Use inline-start or -end."
    assert {selector for _, selector, _ in found} == EXCEPTIONS.keys()


def test_the_search_knows_each_way_to_say_a_side():
    css = """.a { left: 0; margin-right: 1px; text-align: left; padding: 0 1px 0 calc(1px + 2px);
        border-top-left-radius: 0; border-radius: 1px 0; float: right }
        .b { margin: 0 1px 2px; inset-inline-start: 0; scale: var(--left); left: 50% }"""
    assert [name for name, each in declarations(css) if is_one_sided(each)] == [".a"] * 7


def test_no_stylesheet_holds_words():
    words = re.compile(r'content: "[^"]*[A-Za-z]{2}')
    assert [sheet.name for sheet in SHEETS if words.search(sheet.read_text("utf-8"))] == []
