"""The projector's ending, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.classes import FIRST_NAMES, Member

pytestmark = pytest.mark.slow

WALL = (1280, 720)
REVEALED = """() => [...document.querySelectorAll('.podium-who, .podium-foot section')]
    .map(each => Number(getComputedStyle(each).opacity)).join('')"""
SIX_SCORES = """
    from lobby.models import Classroom
    from tests.support.playing import BANK, rolls
    from tests.support.rooms import script
    (table,) = Classroom.objects.get(code="{code}").last_round().table_codes()
    script(table, [[rolls(face), BANK] for face in (9, 8, 7, 3, 2, 1)])
"""


def test_the_podium_is_revealed_in_turn_and_only_once(server, new_page):
    teacher = Member(server.url).host(table_size=6)
    for name in FIRST_NAMES[:6]:
        Member(server.url).enter(teacher.class_code, name)
    teacher.tell("start")
    server.python(SIX_SCORES.format(code=teacher.class_code))

    def projector(**options):
        page = new_page(WALL, **options)
        cookies = teacher.http.cookies.items()
        page.context.add_cookies(
            [{"name": name, "value": value, "url": server.browser_url} for name, value in cookies]
        )
        page.goto(f"{server.browser_url}/c/{teacher.class_code}/projector/")
        return page

    def revealed(page):
        """First place, second, third, and what the class did."""
        return page.evaluate(REVEALED)

    wall = projector()
    teacher.tell("end-round")
    wall.wait_for_selector("#podium")
    assert wall.evaluate("document.documentElement.scrollWidth") == WALL[0]
    assert revealed(wall).startswith("00")
    expect(wall.locator("#step-3 .podium-who")).to_have_css("opacity", "1")

    # A key takes over from the timer. Motion is reduced, so nothing is ever half shown.
    for _ in range(4):
        wall.keyboard.press("PageUp")
    assert revealed(wall) == "0000"
    wall.keyboard.press("PageDown"), wall.keyboard.press("Space")
    assert revealed(wall) == "0110"
    assert wall.evaluate("document.getAnimations().length") == 0

    teacher.tell("pause")
    expect(wall.locator(".podium-foot")).to_contain_text("Paused")
    teacher.tell("resume")
    expect(wall.locator(".podium-foot")).to_contain_text("Round 1 is over")
    assert revealed(wall) == "0110"
    wall.reload()
    assert revealed(wall)[1:] == "110"
    for _ in range(6):
        wall.keyboard.press("ArrowRight")
    assert revealed(wall) == "1111"
    assert_accessible(wall)

    teacher.tell("end")
    expect(wall.locator("#podium-title")).to_have_text("Today’s podium")
    assert revealed(wall).startswith("00")
    assert revealed(projector(java_script_enabled=False)) == "1111"
