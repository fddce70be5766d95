"""Layouts in a longer language and in a right-to-left one, and the switch between them."""

import json
import re

import pytest
from playwright.sync_api import expect

from games import GAMES
from tests.support.browser import DESKTOP, SMALL_PHONE, assert_accessible
from tests.support.clients import started_room
from tests.support.pages import connected, sit_down
from tests.support.pseudo import LONG, RIGHT_TO_LEFT, add_pseudo_languages
from tests.support.server import BROWSER_HOST, Server

pytestmark = pytest.mark.slow

SHORT_PHONE = (360, 600)
LANGUAGES = ["en", "es", "fr", "de", "uk", "ar"]
# Words that run off the screen or out of their box, unless it scrolls or shows "…".
OVERFLOWING = """() => {
    const found = [], words = document.createRange(), root = document.documentElement;
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const mayHoldMore = (box) => {
        const { overflowX, textOverflow, clipPath, fontSize } = getComputedStyle(box);
        return overflowX === "auto" && !box.matches(".drawer-sheet")
            || textOverflow === "ellipsis" || clipPath !== "none" || fontSize === "0px"
            || box !== document.body && mayHoldMore(box.parentElement);
    };
    while (texts.nextNode()) {
        const text = texts.currentNode, box = text.parentElement;
        if (!text.data.trim() || !box.checkVisibility() || mayHoldMore(box)) continue;
        words.selectNodeContents(text);
        const { left, right, width } = words.getBoundingClientRect();
        const holder = box.closest(".button, .bar-link, .choice, .player, th, td, .paper, html");
        const room = holder.getBoundingClientRect();
        const from = Math.max(room.left, 0) - 1, to = Math.min(room.right, root.clientWidth) + 1;
        if (width && (left < from || right > to)) {
            found.push(`${box.localName} in .${holder.className}: ${text.data.trim()}`);
        }
    }
    return root.scrollWidth > root.clientWidth ? ["the page scrolls sideways", ...found] : found;
}"""
# Words printed over other words. A box that hides what is under it, or clips, is a layer apart.
OVERLAPPING = """() => {
    const found = [], layers = new Map(), words = document.createRange();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const shown = { visibilityProperty: true, opacityProperty: true };
    const layerOf = (box) => {
        const { position, overflow, clipPath, background } = getComputedStyle(box);
        const covers = position !== "static" && !background.startsWith("rgba(0, 0, 0, 0) none");
        const clips = overflow !== "visible" || clipPath !== "none";
        const apart = covers || clips || /fixed|sticky/.test(position) || box === document.body;
        return apart ? box : layerOf(box.parentElement);
    };
    while (texts.nextNode()) {
        const text = texts.currentNode, box = text.parentElement, said = text.data.trim();
        if (!said || !box.checkVisibility(shown) || box.matches(".die-numeral")) continue;
        words.selectNodeContents(text);
        const layer = layerOf(box), earlier = layers.get(layer) ?? [];
        const lines = [...words.getClientRects()];
        for (const a of lines) for (const [b, other] of earlier) {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            const most = Math.min(a.height, b.height) / 2;
            if (across > 2 && down > most) found.push(`${said} is over ${other}`);
        }
        layers.set(layer, earlier.concat(lines.map(line => [line, said])));
    }
    return found;
}"""
CUT_SHORT = """() => [...document.querySelectorAll("body *")]
    .filter(box => getComputedStyle(box).textOverflow === "ellipsis" && box.checkVisibility())
    .filter(box => box.scrollWidth > box.clientWidth && box.clientWidth > 1)
    .map(box => box.textContent.trim())"""
UNFOLD = "() => document.querySelectorAll('details:not(.drawer)').forEach(fold => fold.open = true)"


@pytest.fixture(scope="module")
def site():
    server = Server(env={"DICEHALL_EXTRA_HOSTS": f"{BROWSER_HOST},testserver"})
    add_pseudo_languages(server.data)
    with server:
        yield server
        server.assert_clean_log()


@pytest.fixture(scope="module")
def screens(site):
    # Dice, codes and seats decide how long some lines are, so each run gets the same ones.
    program = """
        import json, random
        from unittest.mock import patch
        from tests.support.screens import screens
        random.seed(0)
        with patch.multiple("secrets", token_bytes=random.randbytes, choice=random.choice):
            print(json.dumps(screens()))
    """
    return json.loads(site.python(program).splitlines()[-1])


def visit(page, site, cookies, path, language):
    page.goto("about:blank")
    page.context.clear_cookies()
    page.context.add_cookies(
        [{"name": key, "value": cookies[key], "url": site.browser_url} for key in cookies]
    )
    page.goto(site.browser_url + path)
    expect(page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.parametrize("language", [LONG, RIGHT_TO_LEFT])
def test_no_words_overflow_or_overlap(site, screens, new_page, language):
    page, found = new_page(SHORT_PHONE, locale=language), {}
    for name, cookies, path in screens:
        width, height = DESKTOP if "projector" in path else SHORT_PHONE
        page.set_viewport_size({"width": width, "height": height})
        visit(page, site, cookies, path, language)
        page.evaluate(UNFOLD)
        for words in page.evaluate(OVERFLOWING) + page.evaluate(OVERLAPPING):
            found.setdefault(words, []).append(name)
    assert not found, "\n".join(f"{words} ({names[:3]})" for words, names in found.items())


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_small_phone_cuts_no_label_of_a_table_short(site, screens, new_page, language):
    page = new_page(SHORT_PHONE, locale=language)
    tables = [screen for screen in screens if screen[0].endswith(" playing")]
    assert len(tables) == len(GAMES)
    for name, cookies, path in tables:
        visit(page, site, cookies, path, language)
        assert page.evaluate(CUT_SHORT) == [], name


def test_the_home_page_shows_a_small_phone_every_game_at_once(site, new_page):
    page = new_page(SMALL_PHONE)
    page.goto(site.browser_url)
    for game in GAMES:
        expect(page.locator(f'[name="game"][value="{game}"]')).to_be_in_viewport(ratio=0.99)


def test_a_child_changes_language_at_the_table_and_the_dice_keep_their_order(site, new_page):
    ann, bo = started_room(site.url, "dicezee", ("Ann", "Bo"))
    ann.move("roll")
    page = connected(sit_down(new_page, site, ann, SHORT_PHONE))
    globe, persian = page.locator("#language summary"), page.get_by_role("button", name="فارسی")
    for dismiss in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(80, 20)):
        globe.click()
        expect(persian).to_be_in_viewport(ratio=1)
        dismiss()
        expect(persian).to_be_hidden()
    globe.click()
    assert_accessible(page)
    persian.click()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")

    def lefts(selector):
        return [each.bounding_box()["x"] for each in page.locator(selector).all()]

    expect(page.locator(".tray .die")).to_have_count(5)
    assert lefts(".tray .die") == sorted(lefts(".tray .die"))
    assert lefts(".player") == sorted(lefts(".player"), reverse=True)

    # With no script, the page of someone who waits reloads itself, but not while the list is open.
    plain = sit_down(new_page, site, bo, SHORT_PHONE, java_script_enabled=False)
    plain.locator("#language summary").click()
    expect(plain.get_by_role("button", name="فارسی")).to_be_visible()
    assert "http-equiv" not in plain.content()
    plain.get_by_role("button", name="فارسی").click()
    expect(plain.locator("html")).to_have_attribute("dir", "rtl")
    expect(plain).to_have_url(f"{site.browser_url}/r/{bo.code}/")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_short_phone_has_room_for_all_of_dicezee_over_days(site, new_page, language):
    ann, _ = started_room(site.url, "dicezee", ("Alexandra", "Bo"), clock=86400, over_days="on")
    ann.move("roll")
    page = connected(sit_down(new_page, site, ann, SHORT_PHONE, locale=language))
    expect(page.locator("#first-turn")).to_be_visible()
    parts = ("#first-turn", ".turn", "#card", "#board .rail")
    pictures, turn, card, rail = (page.locator(part).bounding_box() for part in parts)
    assert pictures["y"] + pictures["height"] <= turn["y"]
    assert card["y"] + card["height"] <= rail["y"]
    assert page.evaluate(CUT_SHORT) == []


def test_the_first_turns_pictures_leave_the_die_clear_after_a_sum(site, new_page):
    ann, _ = started_room(site.url, "together", ("Ann", "Bo"), maths="on")
    site.python(f"from tests.support.stage import thrown; thrown('{ann.code}', 7, 9)")
    page = connected(sit_down(new_page, site, ann, SHORT_PHONE))
    expect(page.locator(".sum-line")).to_contain_text("+ 9")
    expect(page.locator("#first-turn")).to_be_hidden()
    # The server may have made the game's first throw before ours.
    terms = re.findall(r"\d+", page.locator(".sum-line").inner_text())
    page.locator(".sum-answer").fill(str(sum(map(int, terms))))
    page.keyboard.press("Enter")
    expect(page.locator("#first-turn")).to_be_visible()
    tip, die = (page.locator(part).bounding_box() for part in ("#first-turn", ".shared-die"))
    assert tip["y"] + tip["height"] <= die["y"]
