"""A tap does what it was aimed at, and typing is kept."""

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, assert_accessible
from tests.support.classes import Member
from tests.support.clients import Visitor, started_room
from tests.support.pages import connected, script_on, shows_move, sit_down, whose_turn

# However slow the machine, the second tap must come before the guard's timers run out.
HOLD_TIMERS = """
    const later = setTimeout;
    window.setTimeout = (act, ms, ...rest) =>
        later(act, ["uncover", "stopWatching"].includes(act.name) ? 60000 : ms, ...rest);
"""
SAFARI_15 = """
    delete HTMLFormElement.prototype.requestSubmit;
    delete SubmitEvent.prototype.submitter;
    delete AbortSignal.timeout;
"""


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def open_with(script, new_page, server, visitor, **options):
    def prepare(page):
        page.add_init_script(script)

    return connected(sit_down(new_page, server, visitor, before_opening=prepare, **options))


def waiting_room(server, *guests):
    ann = Visitor(server.url)
    ann.make_room()
    for name in guests:
        Visitor(server.url).join(ann.code, name)
    return ann


def posts_of(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    return posts


def test_roll_takes_quick_taps_but_play_again_in_its_place_does_not(server, new_page):
    ann, _ = started_room(server.url, "dicezee")
    page = open_with(HOLD_TIMERS, new_page, server, ann, has_touch=True)
    posts = posts_of(page)
    x, y = middle_of(page.locator("#do-roll"))
    page.touchscreen.tap(x, y)
    shows_move(page, 1)
    x, y = middle_of(page.locator("#do-roll"))
    page.mouse.click(x, y)
    shows_move(page, 2)
    page.mouse.click(x, y)
    shows_move(page, 3)
    ann.do("stop")
    again = page.get_by_role("button", name="Play again")
    expect(again).to_be_visible()
    box = again.bounding_box()
    assert box["y"] < y < box["y"] + box["height"]
    page.touchscreen.tap(x, y)
    page.reload()
    connected(page).mouse.click(x, y)
    assert (posts, ann.state()["phase"]) == ([], "over")
    page.mouse.click(x + 80 if x < box["width"] / 2 else x - 80, y)
    expect(whose_turn(page)).to_contain_text("Bo")


def test_a_second_tap_on_remove_spares_the_next_player(server, new_page):
    ann = waiting_room(server, "Bo", "Cy", "Di")
    page = open_with(HOLD_TIMERS, new_page, server, ann)
    posts = posts_of(page)
    page.get_by_text("Players and seats").click()
    remove = page.get_by_role("button", name="Remove")
    x, y = middle_of(remove.first)
    page.mouse.click(x, y)
    expect(remove).to_have_count(2)
    page.mouse.click(x, y)
    expect(page.locator(".tap-cover")).to_be_attached()
    assert (len(posts), ann.state()["players"]) == (1, ["Ann", "Cy", "Di"])


def test_a_second_tap_on_lock_in_does_not_answer_the_sum(server, new_page):
    teacher = Member(server.url).host(maths="on")
    pupils = [Member(server.url).enter(teacher.class_code, name) for name in ("Maya", "Leo")]
    script_on(server, teacher.tell("start")["tables"][0], "rolls(8, 5)")
    mover = min(pupils, key=lambda pupil: pupil.sit().state()["you"])
    page = open_with(HOLD_TIMERS, new_page, server, mover, size=SMALL_PHONE)
    x, y = middle_of(page.locator("#do-bank"))
    page.mouse.click(x, y)
    answer = page.locator("#answer")
    expect(answer).to_be_visible()
    expect(page.locator("#sum .tap-cover")).to_be_attached()
    page.mouse.click(x, y)
    page.get_by_role("button", name="1", exact=True).dblclick()
    expect(answer).to_have_value("11")


def test_the_cover_lies_in_a_score_card_only_while_that_is_open_over_the_page(server, new_page):
    ann, _ = started_room(server.url, "dicezee")
    ann.move("roll")
    page = open_with(HOLD_TIMERS, new_page, server, ann)
    page.mouse.click(*middle_of(page.locator("#box-chance")))
    ann.move("score", box="chance")
    expect(page.locator("html > .tap-cover")).to_be_attached()
    page.mouse.click(*middle_of(page.locator("#all-cards")))
    expect(page.locator("#card > .tap-cover")).to_be_attached()


def test_a_form_is_not_sent_again_unchanged_while_its_answer_is_on_the_way(server, new_page):
    page = new_page()
    page.goto(server.browser_url)
    page.get_by_label("Type your name").fill("Ann")
    stopped = page.get_by_role("button", name="Make a room").evaluate("""(button) => {
        const stopped = [];
        addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
        button.click();
        button.click();
        button.form.querySelector('[value="here"]').click();
        return stopped;
    }""")
    assert stopped == [False, True, False]
    expect(page.get_by_text("Who is playing on this device?")).to_be_visible()


def test_start_drops_nothing_typed_even_on_safari_15(server, new_page):
    ann = waiting_room(server, "Bo")
    page = open_with(SAFARI_15, new_page, server, ann)
    start = page.get_by_role("button", name="Start the game")
    target, name = page.get_by_label("Points to"), page.get_by_label("Name of player 1")
    for fold in ("#house-rules", "#other-game", "#seats"):
        page.locator(f"{fold} > summary").click()
    target.fill("150")
    page.get_by_label("No wipes").check()
    expect(page.locator(".in-force")).to_contain_text("No wipes")
    page.get_by_role("button", name="Polydi 2000", exact=True).click()
    page.locator("#house-rules > summary").click()
    start.click()
    expect(target).to_be_focused()
    expect(target).to_have_value("150")
    expect(page.get_by_role("alert")).to_contain_text("from 20 to 100")
    target.fill("50")
    name.fill("bo")
    start.click()
    expect(name).to_be_focused()
    expect(page.get_by_role("alert")).to_contain_text("already called")
    name.fill("Annie")
    page.get_by_label("One more player").fill("Cy")
    start.click()
    expect(whose_turn(page)).to_have_text("Your turn, Annie")
    state = ann.state()
    assert state["players"] == ["Annie", "Bo", "Cy"]
    assert (state["rules"]["target"], state["rules"]["no_wipes"]) == (50, True)


def test_a_preset_replaces_a_bad_target_and_the_host_role_goes_there_and_back(server, new_page):
    ann, bo = waiting_room(server), Visitor(server.url)
    bo.join(ann.code, "Bo")
    host, guest = (connected(sit_down(new_page, server, who)) for who in (ann, bo))
    host.locator("#house-rules > summary").click()
    host.get_by_label("Points to").fill("150")
    host.get_by_role("button", name="Quick").click()
    expect(host.get_by_label("Points to")).not_to_have_value("150")
    target = ann.state()["rules"]["target"]
    guest.locator("#rules-drawer > summary").click()
    expect(guest.locator(".guide-aim")).to_contain_text(f"{target} points")
    assert_accessible(guest)
    guest.keyboard.press("Escape")
    for giver, taker, name in ((host, guest, "Bo"), (guest, host, "Ann")):
        giver.get_by_text("Players and seats").click()
        giver.get_by_role("button", name="Make host").click()
        expect(taker.get_by_role("alert")).to_have_text("You are the host now.")
        expect(giver.get_by_role("alert")).to_contain_text(name)
    host.get_by_role("button", name="Start the game").click()
    expect(whose_turn(host)).to_have_text("Your turn, Ann")
    assert ann.state()["rules"]["target"] == target != 75
