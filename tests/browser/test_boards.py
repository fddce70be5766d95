"""The boards in states that a real game reaches only by luck, with the real styles and script."""

import pytest
from django.template import Context, Template
from playwright.sync_api import expect

from games.polydi.rules import SYMBOL
from lobby.play.board import render_board
from tests.support.browser import DESKTOP, SMALL_PHONE, assert_accessible
from tests.support.playing import BANK, play, roll, rolls

NAMES = ["W" * 24, "عبد الرحمن بن محمد", "שרה", "李小龙", "Grandma Rosalind", "Kofi", "Ana", "Ben"]
PAGE = """{% extends "table/page.html" %}
{% block body_attrs %}{{ block.super }} data-mine="{{ mine }}"{% endblock %}
{% block board %}<form id="board-form" method="post">{{ board }}</form>{% endblock %}"""
SHOW_PICKS = """async () => {
    const { showPicks } = await import("/static/js/picking.js");
    const form = document.getElementById("board-form");
    showPicks(form);
    form.addEventListener("change", () => showPicks(form));
}"""
OUT_OF_REACH = """() => [...document.querySelectorAll("form :is(input, button)")]
    .filter((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return width && !control.contains(document.elementFromPoint(x + width / 2, y + height - 2));
    })
    .map((control) => control.id)"""
CUT_OR_BROKEN = """(names) => names
    .filter((name) => {
        const text = document.createRange();
        text.selectNodeContents(name);
        const words = name.textContent.split(" ").length;
        return name.scrollWidth > name.clientWidth || text.getClientRects().length > words;
    })
    .map((name) => name.textContent)"""
WIDEST_WHILE_STAMPING = """(stamp) => {
    stamp.style.animation = "none";
    stamp.getAnimations();
    stamp.style.animation = "";
    const [landing] = stamp.getAnimations();
    return Math.max(...[0, 350, 450, 540].map((ms) => {
        landing.currentTime = ms;
        return stamp.getBoundingClientRect().right;
    }));
}"""

CROWDED = {
    "polydi": play("polydi", rolls(SYMBOL), players=8, level=5),
    "dicezee": play("dicezee", roll(2, 2, 5, 5, 5), players=8),
    "yardkle": play("yardkle", rolls(6, *[1] * 7), roll(2, 2, 2, 6, 5, 3), players=8),
}


@pytest.fixture
def show(server, new_page):
    def show_board(match, size=SMALL_PHONE, mine="0", names=NAMES, **options):
        board = render_board(match, names, game_id="game")
        html = Template(PAGE).render(Context({"game": match.game, "board": board, "mine": mine}))
        page = new_page(size, **options)
        page.route("**/board", lambda route: route.fulfill(body=html, content_type="text/html"))
        page.goto(f"{server.url}/board")
        page.evaluate(SHOW_PICKS)
        return page

    return show_board


@pytest.mark.parametrize("size", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("game", CROWDED)
def test_eight_long_names_leave_every_control_in_reach(show, game, size):
    page = show(CROWDED[game], size)
    assert page.evaluate(OUT_OF_REACH) == []
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


@pytest.mark.parametrize("game", CROWDED)
def test_a_crowded_board_is_accessible(show, game):
    assert_accessible(show(CROWDED[game]))


def test_the_ending_is_accessible(show):
    page = show(play("polydi", rolls(9), BANK, rolls(9, 8, 7), target=20))
    expect(page.get_by_role("heading", name="wins!")).to_be_visible()
    assert_accessible(page)


def test_the_roll_button_follows_the_dice_that_are_kept(show):
    page = show(CROWDED["yardkle"])
    page.check("#keep-0")
    expect(page.locator("#do-roll")).to_be_disabled()
    page.check("#keep-1")
    page.check("#keep-2")
    expect(page.get_by_role("button", name="Roll 3 dice 200 at risk")).to_be_enabled()
    expect(page.locator(".worth")).to_have_text(
        "You are keeping: three 2s +200", use_inner_text=True
    )


def test_a_box_is_chosen_and_then_confirmed(show):
    page = show(CROWDED["dicezee"])
    expect(page.locator("#do-score")).to_be_disabled()
    page.check("#box-full_house")
    with page.expect_request("**/board") as sent:
        page.get_by_role("button", name="Write 25 in Full house").click()
    assert sent.value.post_data == "box=full_house&action=score"


def test_a_box_picked_by_mistake_can_be_unpicked(show):
    page = show(CROWDED["dicezee"])
    box, write = page.locator("#box-full_house"), page.locator("#do-score")
    ways = (box.click, lambda: box.press("Space"), lambda: box.press("Escape"))
    for unpick in (*ways, page.locator("#keep-0").click):
        box.press("Space")
        expect(page.locator("[data-main]")).to_contain_text("Write 25")
        unpick()
        expect(box).not_to_be_checked()
        expect(page.locator("[data-main]")).to_have_id("do-roll")
        expect(write).to_contain_text("pick a box first")
        expect(write).to_be_disabled()


def test_wipe_buttons_and_the_ending_show_whole_names_on_a_small_phone(show):
    names = ["Maya", "Christopher", "Christina", "Medium Bot", *NAMES[4:]]
    last_turns = [roll(2, 2, 3, 3, 4, 6)] * 3
    winning_turn = [rolls(6, 1, 1, 1), roll(1, 1, 1, 2, 3, 5), BANK]
    over = play("yardkle", winning_turn, last_turns, target=1000, players=4)
    for match, where, count in ((CROWDED["polydi"], ".wipes", 7), (over, ".standings", 4)):
        shown = show(match, names=names).locator(f"{where} bdi:not([dir])")
        expect(shown).to_have_count(count)
        assert shown.evaluate_all(CUT_OR_BROKEN) == []


def test_a_short_phone_has_boxes_to_hit_and_eight_whole_names(show):
    names = ["Maya", "Christopher", "Christina", "Medium Bot", *NAMES[4:]]
    page = show(CROWDED["dicezee"], (360, 600), names=names)
    assert page.evaluate(OUT_OF_REACH) == []
    heights = page.locator("[name=box]").evaluate_all("all => all.map(box => box.offsetHeight)")
    assert len(heights) == 13
    assert min(heights) >= 44
    assert page.locator(".player-name").evaluate_all(CUT_OR_BROKEN) == []


def test_a_yardkle_s_stamp_stays_on_a_small_phone_as_it_lands(show):
    yardkle = play("yardkle", rolls(6, 1), roll(2, 2, 3, 3, 4, 6))
    page = show(yardkle, reduced_motion="no-preference")
    assert page.locator(".stamp").evaluate(WIDEST_WHILE_STAMPING) <= SMALL_PHONE[0]


@pytest.mark.parametrize(("game", "field"), [("yardkle", "#keep-4"), ("dicezee", "#box-ones")])
def test_enter_on_a_die_or_a_box_makes_no_move(show, game, field):
    page, sent = show(CROWDED[game]), []
    page.on("request", lambda request: sent.append(request.post_data))
    page.check(field)
    page.keyboard.press("Enter")
    with page.expect_request("**/board"):
        page.click("#do-roll")
    assert [body.split("action=")[-1] for body in sent if body] == ["roll"]


def test_others_see_kept_dice_but_cannot_keep_one(show):
    page = show(CROWDED["dicezee"], mine="1")
    page.locator(".die").first.click()
    expect(page.locator("#keep-0")).not_to_be_checked()
    expect(page.get_by_role("checkbox")).to_have_count(0)
    page.evaluate("document.getElementById('keep-0').checked = true")
    expect(page.get_by_text("Kept", exact=True).first).to_be_visible()


def test_a_browser_without_popovers_can_open_every_card(show):
    page = show(CROWDED["dicezee"])
    page.evaluate("""() => {
        document.getElementById("card").removeAttribute("popover");
        delete HTMLButtonElement.prototype.popoverTargetElement;
    }""")
    page.get_by_role("button", name="All cards").click()
    expect(page.get_by_role("columnheader", name="Ben")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("columnheader", name="Ben")).to_be_hidden()


def test_a_phone_can_open_every_card_and_the_log(show):
    page = show(CROWDED["dicezee"], mine="1")
    page.get_by_role("button", name="All cards").click()
    expect(page.get_by_role("columnheader", name="Ben")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Rolls").click()
    expect(page.locator("#log")).to_contain_text("threw 2, 2, 5, 5, 5", use_inner_text=True)
    expect(page.locator("#log")).to_be_in_viewport()
