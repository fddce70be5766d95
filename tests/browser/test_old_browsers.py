"""Chromium as a stand-in for old iPads: without the APIs and CSS that their Safari lacks."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, TABLET
from tests.support.classes import Member
from tests.support.clients import Visitor, started_room
from tests.support.compatibility import imitate_safari
from tests.support.pages import click_move, connected, script_on, shows_move, sit_down

pytestmark = pytest.mark.compatibility

NEWER_APIS = "[Object.hasOwn, [].at, document.forms[0].requestSubmit, window.HTMLDialogElement]"


def safari(version):
    return lambda page: imitate_safari(page.context, version)


def at_a_sum(server):
    teacher = Member(server.url).host(maths="on")
    pupils = [Member(server.url).enter(teacher.class_code, name) for name in ("Maya", "Leo")]
    script_on(server, teacher.tell("start")["tables"][0], "rolls(8, 5)")
    return teacher, min(pupils, key=lambda pupil: pupil.sit().state()["you"])


def test_safari_15_0_sets_a_house_rule_and_plays(server, new_page):
    ann = Visitor(server.url)
    ann.make_room(game="dicezee")
    Visitor(server.url).join(ann.code, "Bo")
    page = connected(sit_down(new_page, server, ann, SMALL_PHONE, safari("15")))
    assert page.evaluate(NEWER_APIS) == [None] * 4
    page.get_by_text("Clock, maths and hints").click()
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.locator('select[name="clock"]').select_option("300")
    assert ann.state()["clock"] == 300
    page.get_by_role("button", name="Start the game").click()
    click_move(page, "roll")
    shows_move(page, 1)
    page.locator("#keep-0").press("Enter")
    page.keyboard.press("w")
    expect(page.locator("#spoken")).to_contain_text("Your turn, Ann. 2 throws left.")
    click_move(page, "score", box="chance")
    shows_move(page, 2)
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]


def test_safari_15_0_runs_a_lesson(server, new_page):
    teacher, pupil = at_a_sum(server)
    teacher.code = pupil.code
    laptop = sit_down(new_page, server, teacher, TABLET, safari("15"))
    laptop.goto(f"{server.browser_url}/c/{teacher.class_code}/")
    for button in ("Pause", "Resume"):
        with laptop.expect_response(f"**/{button.lower()}/"):
            laptop.get_by_role("button", name=button).click()

    tablet = connected(sit_down(new_page, server, pupil, TABLET, safari("15")))
    expect(tablet.locator("#sum")).to_be_hidden()
    tablet.locator("#do-bank").click()
    tablet.get_by_label("8 + 5 =").fill("１３")
    tablet.get_by_role("button", name="Check").click()
    shows_move(tablet, 3)
    expect(tablet.locator("#sum")).to_be_hidden()

    laptop.locator("#tables").get_by_role("link", name=pupil.class_state()["name"]).click()
    # The form saves itself only once the new page's scripts have run.
    laptop.wait_for_url("**/pupils/**")
    with laptop.expect_response("**/sums/"):
        laptop.get_by_label("No sums").check()
    assert pupil.class_state()["sums"] == "off"


@pytest.fixture
def unwatched_page(browser):
    """As `new_page`, but here the policy is meant to stop scripts."""
    with browser.new_context(reduced_motion="reduce") as context:
        yield lambda size: context.new_page()


@pytest.mark.parametrize("version", ["12.2", "14.5"])
def test_an_older_safari_gets_the_plain_forms_by_itself(server, unwatched_page, version):
    ann, bo = started_room(server.url, "dicezee")
    page = sit_down(unwatched_page, server, bo, before_opening=safari(version))
    expect(page.get_by_role("link", name="Hold")).to_be_visible()
    ann.move("roll")
    ann.move("score", box="chance")
    shows_move(page, 2)
    with page.expect_response("**/move/") as sent:
        click_move(page, "roll")
    assert sent.value.request.is_navigation_request()
    shows_move(page, 3)
    assert page.locator("html[data-js]").count() == 0


def test_a_sum_can_be_done_on_safari_12(server, unwatched_page):
    _, pupil = at_a_sum(server)
    page = sit_down(unwatched_page, server, pupil, before_opening=safari("12.2"))
    page.locator("#do-bank").click()
    expect(page.get_by_role("button", name="Check")).to_be_in_viewport(ratio=1)
    page.get_by_label("8 + 5 =").fill("١٣")
    page.get_by_role("button", name="Check").click()
    shows_move(page, 3)
