from django.core.management import call_command
from django.template import engines

from lobby.languages.speaking import speaking


def template(source):
    return engines["django"].from_string("{% load static %}" + source)


def test_a_fixed_string_follows_the_language():
    page, said = template('{% translate "Lesson" %}'), []
    for code in ("en", "de", "en", "de"):
        with speaking(code):
            said.append(page.render())
    assert said[0] == said[2] == "Lesson"
    assert said[1] == said[3] != "Lesson"


def test_tags_with_a_variable_a_filter_or_a_name_are_worked_out_each_time():
    page = template(
        '{% translate word %} {% translate "x"|add:word|add:"y" %} '
        '{% translate "Lesson" as named %}{{ named }} {% static "css/"|add:word %}'
    )
    for word in ("one", "two"):
        *words, address = page.render({"word": word}).split()
        assert words == [word, f"x{word}y", "Lesson"]
        assert address.endswith(f"/css/{word}")


def test_standing_in_for_djangos_library_raises_no_warning():
    call_command("check", "--tag", "templates", "--fail-level", "WARNING")
