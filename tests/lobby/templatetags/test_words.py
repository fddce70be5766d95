from django.template import Context, Template

from games.polydi.rules import SYMBOL
from lobby.templatetags.words import isolated, points, step_in_words
from tests.support.playing import BANK, play, rolls, wipe

WIPE = play("polydi", rolls(9), BANK, rolls(SYMBOL), wipe(0)).last_step


def test_points_have_commas_and_a_real_minus():
    assert [points(number) for number in (0, 4250, -1000)] == ["0", "4,250", "−1,000"]


def test_a_step_names_both_players_each_in_isolation():
    assert isolated("שרה") == "\u2068שרה\u2069"
    sara, leo = isolated("שרה"), isolated("Leo")
    assert step_in_words(WIPE, ["שרה", "Leo"]) == f"{leo} wiped {sara}. {sara} lost 9 points."


def test_a_name_that_looks_like_a_placeholder_is_left_alone():
    assert step_in_words(WIPE, ["Ida", "{other}"]).startswith(isolated("{other}"))


def test_names_in_a_step_stay_text_in_a_template():
    values = Context({"step": WIPE, "names": ["<i>", "<b>"]})
    assert "<" not in Template("{{ step|step_in_words:names }}").render(values)
