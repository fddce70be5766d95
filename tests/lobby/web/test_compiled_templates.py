import random
from types import SimpleNamespace

import pytest
from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

from games import GAMES
from games.match import Match
from games.messages import msg
from lobby.languages.speaking import speaking
from lobby.play.board import render_board
from lobby.templatetags import parts
from lobby.web import compiled_templates
from tests.support.playing import random_moves

VALUES = {
    "text": "<i>&'",
    "markup": SafeString("<b>"),
    "number": 1234.5,
    "nothing": None,
    "message": msg("%(name)s has left.", name="<Maya>"),
    "thing": SimpleNamespace(size=2, method=lambda: "<called>"),
    "mapping": {"key": "value"},
    "items": [3, 4],
}


def by_django(template, values):
    return template.render(Context(values, use_l10n=False))


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }} {{ markup }} {{ number }} {{ nothing }} {{ message }} {{ missing }}",
        "{{ thing.size }} {{ thing.method }} {{ mapping.key }} {{ items.1 }} {{ thing.missing }}",
        "{{ text|upper }} {{ 7 }} {{ '<br>' }} {{ True }} {{ _('Scores') }}",
        "{% if missing is None and not nothing %}a{% endif %}{% if thing.size > 2 %}b{% endif %}",
        "{% if nothing %}a{% elif 4 in items and text != '' %}b{% else %}c{% endif %}",
        "{% if items|length == 2 or nothing < 1 %}a{% endif %}{% if nothing < 1 %}b{% endif %}",
        "{% translate 'Scores' as word %}{{ word }} {% for item in items %}{{ item }}{% endfor %}",
        "{% token thing.size %} {% icon text %} {% small_die 3 sides=12 %}",
    ],
)
def test_a_compiled_template_says_what_django_would(monkeypatch, source):
    template = Template(source)
    monkeypatch.setattr(compiled_templates, "_template", lambda file: template)
    draw = compiled_templates.compiled.__wrapped__("any")
    with speaking("de"):
        assert draw(SimpleNamespace(**VALUES)) == by_django(template, dict(VALUES))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_board_is_as_django_would_render_it(monkeypatch, game):
    matches = [Match.start(game, 3, {})]
    matches += [after for _, _, after in random_moves(matches[0], random.Random(1), bytes(32))]

    def boards():
        parts._remembered.cache_clear()
        shown = matches[:12] + matches[-3:]
        return [render_board(match, "ABC", game_id="game").split() for match in shown]

    def uncompiled(file):
        template = Engine.get_default().get_template(file)
        return lambda values: by_django(template, vars(values))

    quick = boards()
    monkeypatch.setattr(parts, "compiled", uncompiled)
    slow = boards()
    parts._remembered.cache_clear()
    assert quick == slow
